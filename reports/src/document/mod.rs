//! Results for people: blocks, which are rendered for a terminal, as Markdown or as a web page.
//!
//! Each function here makes a document of one block, and `+` puts documents one after another.

mod columns;
mod html;
mod markdown;
mod phrase;
mod sheet;
mod terminal;
#[cfg(test)]
mod tests;

use std::iter::Sum;
use std::ops::Add;

use maud::{Markup, Render};

use columns::Column;
pub(crate) use columns::Columns;
pub(crate) use phrase::{Name, Phrase};
pub(crate) use sheet::sheet;

/// A result as people read it. A terminal shows it in brief, and only a page has its charts.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Each block, with the media that leave it out.
    blocks: Vec<(Block, Vec<Medium>)>,
}

/// Where a document is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Terminal,
    Markdown,
    Page,
}

#[derive(Clone, Debug)]
enum Block {
    /// A heading, with its level from 1.
    Heading(usize, Phrase),
    Paragraph(Tone, Phrase),
    List(Vec<String>),
    Table(Vec<Column>),
    Verbatim(String),
    Gap,
    Chart(Markup),
    Framed(Frame, Document),
}

/// The kinds of paragraph, each of which has its function below.
#[derive(Clone, Copy, Debug)]
enum Tone {
    Body,
    Note,
    Inset,
    Line,
    Remark,
}

/// What a page puts around some blocks.
#[derive(Clone, Debug)]
enum Frame {
    Section {
        id: &'static str,
        title: &'static str,
    },
    Captioned(String),
    Folded(String),
    Styled(&'static str),
    Anchored(String),
    /// With the size of its type in print, in points.
    Sheet(f64),
}

impl Document {
    /// Leaves its blocks out of one medium.
    pub(crate) fn except(mut self, medium: Medium) -> Self {
        self.blocks.iter_mut().for_each(|(_, left_out)| left_out.push(medium));
        self
    }

    /// Leaves its blocks out of all media but one.
    pub(crate) fn only(self, medium: Medium) -> Self {
        let all = [Medium::Terminal, Medium::Markdown, Medium::Page];
        all.into_iter().filter(|&other| other != medium).fold(self, Self::except)
    }

    fn shown(&self, medium: Medium) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| !block.1.contains(&medium)).map(|block| &block.0)
    }

    fn of(block: Block) -> Self {
        Self { blocks: vec![(block, Vec::new())] }
    }
}

impl Add for Document {
    type Output = Self;

    fn add(mut self, next: Self) -> Self {
        self.blocks.extend(next.blocks);
        self
    }
}

impl Sum for Document {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

/// A part for each of `items`, which may be an `Option`.
pub(crate) fn each<T>(
    items: impl IntoIterator<Item = T>,
    part: impl Fn(T) -> Document,
) -> Document {
    items.into_iter().map(part).sum()
}

/// The first heading, which also names the page.
pub(crate) fn title(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Heading(1, text.into()))
}

pub(crate) fn heading(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Heading(2, text.into()))
}

/// A minor heading, which a terminal does not show in bold.
pub(crate) fn subheading(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Heading(3, text.into()))
}

/// A paragraph, which a terminal breaks into lines.
pub(crate) fn paragraph(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Paragraph(Tone::Body, text.into()))
}

/// A paragraph that a page shows in grey.
pub(crate) fn note(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Paragraph(Tone::Note, text.into()))
}

/// A paragraph that a terminal indents.
pub(crate) fn inset(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Paragraph(Tone::Inset, text.into()))
}

/// A paragraph that a terminal leaves unbroken, so that a script can search for it.
pub(crate) fn line(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Paragraph(Tone::Line, text.into()))
}

/// A [`line()`] that a terminal indents.
pub(crate) fn remark(text: impl Into<Phrase>) -> Document {
    Document::of(Block::Paragraph(Tone::Remark, text.into()))
}

pub(crate) fn list(items: Vec<String>) -> Document {
    Document::of(Block::List(items))
}

/// Text whose every space matters, such as a command or a drawing.
pub(crate) fn verbatim(text: &str) -> Document {
    Document::of(Block::Verbatim(text.trim_end_matches('\n').to_owned()))
}

/// An empty line in a terminal. The other media set all blocks apart.
pub(crate) fn gap() -> Document {
    Document::of(Block::Gap)
}

/// A chart, or anything else that only a page can show.
pub(crate) fn chart(chart: impl Render) -> Document {
    Document::of(Block::Chart(chart.render()))
}

/// A part under a heading. A page lists its sections before the first, and links to each `id`.
pub(crate) fn section(id: &'static str, title: &'static str, body: Document) -> Document {
    Document::of(Block::Framed(Frame::Section { id, title }, heading(title) + body))
}

/// Charts or tables under a caption, for a page alone.
pub(crate) fn captioned(caption: impl ToString, body: Document) -> Document {
    Document::of(Block::Framed(Frame::Captioned(caption.to_string()), body)).only(Medium::Page)
}

/// Details that a page hides behind their `summary`, and a terminal leaves out.
pub(crate) fn folded(summary: impl ToString, body: Document) -> Document {
    Document::of(Block::Framed(Frame::Folded(summary.to_string()), body)).except(Medium::Terminal)
}

/// On a page, one box with these classes of `style.css`. A `card` is shaded, and in `panels` boxes
/// stand side by side.
pub(crate) fn styled(classes: &'static str, body: Document) -> Document {
    Document::of(Block::Framed(Frame::Styled(classes), body))
}

/// A part that a [link](Phrase::link) with this `id` leads to.
pub(crate) fn anchored(id: String, body: Document) -> Document {
    Document::of(Block::Framed(Frame::Anchored(id), body))
}
