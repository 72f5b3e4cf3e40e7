//! The text of a heading, a paragraph or a cell.

use std::fmt::Display;
use std::ops::Add;

use maud::{Markup, Render, html};

/// A word of up to so many letters fits wherever a label goes.
const SHORT: usize = 14;
const JOINTS: [char; 4] = [':', '=', ',', '/'];

/// Runs of text, each in a style. None of it is ever taken for markup.
#[derive(Clone, Debug)]
pub(crate) struct Phrase(pub(super) Vec<(Style, String)>);

#[derive(Clone, Debug)]
pub(super) enum Style {
    Plain,
    Strong,
    Aside,
    Range,
    Link(String),
    Term(String),
}

impl Phrase {
    pub(crate) fn strong(text: impl Display) -> Self {
        Self::of(Style::Strong, text)
    }

    /// A file that is saved beside the page, which links to it.
    pub(crate) fn file_name(name: &str) -> Self {
        Self::of(Style::Link(name.to_owned()), name)
    }

    /// Words that lead, on a page, to the [part](super::anchored) with this `id`.
    pub(crate) fn link(text: impl Display, id: &str) -> Self {
        Self::of(Style::Link(format!("#{id}")), text)
    }

    /// A name whose `meaning` a page shows under the pointer.
    pub(crate) fn term(name: &str, meaning: &str) -> Self {
        Self::of(Style::Term(meaning.to_owned()), name)
    }

    /// Adds any `aside`: in small print on a page, and elsewhere in brackets.
    pub(crate) fn aside(mut self, aside: Option<String>) -> Self {
        self.0.extend(aside.map(|aside| (Style::Aside, aside)));
        self
    }

    /// Adds any `interval` as an aside, which a page shortens for a narrow column.
    pub(crate) fn range(mut self, interval: Option<String>) -> Self {
        self.0.extend(interval.map(|interval| (Style::Range, interval)));
        self
    }

    /// Its text, with the strong runs written by `strong` and all others by `plain`.
    pub(super) fn spelled(&self, strong: fn(&str) -> String, plain: fn(&str) -> String) -> String {
        let run = |(style, text): &(Style, String)| match style {
            Style::Strong => strong(text),
            Style::Aside | Style::Range => format!(" ({})", plain(text)),
            Style::Plain | Style::Link(_) | Style::Term(_) => plain(text),
        };
        self.0.iter().map(run).collect()
    }

    fn of(style: Style, text: impl Display) -> Self {
        Self(vec![(style, text.to_string())])
    }
}

impl<T: Display> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self::of(Style::Plain, text)
    }
}

impl<T: Into<Self>> Add<T> for Phrase {
    type Output = Self;

    fn add(mut self, next: T) -> Self {
        self.0.extend(next.into().0);
        self
    }
}

/// Text in which a long word, such as a bot with its parameters, may break at its joints. Left to
/// itself, a browser would break it between any two letters, or not at all.
pub(crate) struct Name<'a>(pub(crate) &'a str);

impl Render for Name<'_> {
    fn render(&self) -> Markup {
        html! { @for word in self.0.split_inclusive(' ') {
            @if word.trim_end().chars().count() > SHORT {
                @for part in word.split_inclusive(JOINTS) { (part) @if part.ends_with(JOINTS) { wbr; } }
            } @else {
                (word)
            }
        } }
    }
}
