//! A document as a web page. `maud` escapes all the text that it is given.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::columns::{Column, rows};
use super::phrase::Style;
use super::{Block, Document, Frame, Medium, Name, Phrase, Tone};
use crate::text::short_range;

/// With more columns a row takes several lines on a phone, so each cell there says its name.
const MOST_IN_A_LINE: usize = 5;

impl Document {
    /// As a page that needs no other file, and follows the reader's choice of light or dark.
    pub fn to_html(&self) -> String {
        let title = self.shown(Medium::Page).find_map(|block| match block {
            Block::Heading(_, title) => Some(title.spelled(str::to_owned, str::to_owned)),
            _ => None,
        });
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title.as_deref().unwrap_or("Trouble")) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body { main { (blocks(self)) } }
            }
        };
        page.into_string() + "\n"
    }
}

fn blocks(document: &Document) -> Markup {
    let link = |block: &Block| match block {
        Block::Framed(Frame::Section { id, title }, _) => {
            Some(html! { a href={ "#" (id) } { (title) } })
        }
        _ => None,
    };
    let shown = || document.shown(Medium::Page);
    let first_section = shown().position(|block| link(block).is_some());
    html! { @for (index, block) in shown().enumerate() {
        @if first_section == Some(index) { nav { @for link in shown().filter_map(link) { (link) } } }
        (block)
    } }
}

impl Render for Block {
    fn render(&self) -> Markup {
        html! { @match self {
            Self::Heading(1, text) => h1 { (text) },
            Self::Heading(2, text) => h2 { (text) },
            Self::Heading(_, text) => h3 { (text) },
            Self::Paragraph(Tone::Note, text) => p.note { (text) },
            Self::Paragraph(_, text) => p { (text) },
            Self::List(items) => ul { @for item in items { li { (Name(item)) } } },
            Self::Table(columns) => (table(columns)),
            Self::Verbatim(text) => pre { (text) },
            Self::Gap => {},
            Self::Chart(chart) => (chart),
            Self::Framed(frame, body) => @match frame {
                Frame::Section { id, .. } => section #(id) { (blocks(body)) },
                Frame::Captioned(caption) => figure { figcaption { (Name(caption)) } (blocks(body)) },
                Frame::Folded(summary) => details { summary { (Name(summary)) } (blocks(body)) },
                Frame::Anchored(id) => div id=(id) { (blocks(body)) },
                Frame::Sheet(size) => div.card.sheet style={ "--type:" (size) "pt" } { (blocks(body)) },
                Frame::Styled(classes) => div class=(classes) { (blocks(body)) },
            },
        } }
    }
}

impl Render for Phrase {
    fn render(&self) -> Markup {
        html! { @for (style, text) in &self.0 { @match style {
            Style::Plain => (Name(text)),
            Style::Strong => strong { (Name(text)) },
            Style::Aside => { " " small { (text) } },
            Style::Range => { " " small { (short_range(text)) } },
            Style::Link(target) => a href=(target) { (Name(text)) },
            Style::Term(meaning) => span title=(meaning) { (text) },
        } } }
    }
}

/// A table that scrolls sideways where it does not fit.
fn table(columns: &[Column]) -> Markup {
    let class = |column: &Column| column.is_figure.then_some("number");
    let is_wide = columns.len() > MOST_IN_A_LINE;
    html! {
        div.scroll tabindex="0" { table class=[is_wide.then_some("labelled")] {
            thead { tr { @for column in columns {
                th scope="col" class=[class(column)] { (Name(&column.name)) }
            } } }
            tbody { @for row in rows(columns) { tr { @for (cell, column) in row.zip(columns) {
                td class=[class(column)] data-name=[is_wide.then_some(&column.name)] { (cell) }
            } } } }
        } }
    }
}
