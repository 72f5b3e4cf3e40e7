//! Long names on a page.

use maud::{Markup, Render, html};

/// A word of up to so many letters fits wherever a label goes.
const SHORT: usize = 14;
const JOINTS: [char; 4] = [':', '=', ',', '/'];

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
