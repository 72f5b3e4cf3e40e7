//! A document for a terminal.

use comfy_table::{CellAlignment, Table, presets};

use super::columns::{Column, rows};
use super::{Block, Document, Medium, Phrase, Tone};
use crate::text::wrapped;

impl Document {
    /// For a terminal, with escape codes for what is bold.
    pub fn to_text(&self) -> String {
        self.shown(Medium::Terminal).map(text_of).collect()
    }
}

fn text_of(block: &Block) -> String {
    match block {
        Block::Heading(..=2, text) => bold(&spelled(text)) + "\n",
        Block::Heading(_, text) | Block::Paragraph(Tone::Line, text) => spelled(text) + "\n",
        Block::Paragraph(Tone::Remark, text) => format!("  {}\n", spelled(text)),
        Block::Paragraph(Tone::Body | Tone::Note, text) => wrapped([[spelled(text)]]),
        Block::Paragraph(Tone::Inset, text) => {
            let lines = wrapped([[" ".to_owned(), spelled(text)]]);
            lines.lines().map(|line| format!("  {}\n", line.trim())).collect()
        }
        Block::List(items) => items.iter().map(|item| wrapped([["  -", item]])).collect(),
        Block::Table(columns) => table(columns),
        Block::Verbatim(text) => format!("{text}\n"),
        Block::Gap => "\n".to_owned(),
        Block::Chart(_) => String::new(),
        Block::Framed(_, body) => body.to_text(),
    }
}

fn table(columns: &[Column]) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(columns.iter().map(|column| &column.name));
    table.add_rows(rows(columns).map(|row| row.map(spelled)));
    for (drawn, column) in table.column_iter_mut().zip(columns) {
        drawn.set_padding((2, 0));
        if column.is_figure {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

fn spelled(text: &Phrase) -> String {
    text.spelled(bold, str::to_owned)
}

fn bold(text: &str) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}
