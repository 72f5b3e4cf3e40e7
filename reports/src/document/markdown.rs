//! A document as Markdown.

use itertools::Itertools;

use super::columns::{Column, rows};
use super::{Block, Document, Frame, Medium, Phrase};

impl Document {
    /// As Markdown, to paste into a paper or a pull request.
    pub fn to_markdown(&self) -> String {
        let parts = self.shown(Medium::Markdown).map(markdown_of).filter(|part| !part.is_empty());
        parts.map(|part| part.trim_end_matches('\n').to_owned() + "\n").join("\n")
    }
}

fn markdown_of(block: &Block) -> String {
    match block {
        Block::Heading(level, text) => format!("{} {}", "#".repeat(*level), spelled(text)),
        Block::Paragraph(_, text) => spelled(text),
        Block::List(items) => items.iter().map(|item| format!("- {}", escaped(item))).join("\n"),
        Block::Table(columns) => table(columns),
        Block::Verbatim(text) => format!("    {}", text.replace('\n', "\n    ")),
        Block::Gap | Block::Chart(_) => String::new(),
        Block::Framed(Frame::Folded(summary), body) => {
            format!("{}\n\n{}", strong(summary), body.to_markdown())
        }
        Block::Framed(_, body) => body.to_markdown(),
    }
}

fn table(columns: &[Column]) -> String {
    let header = columns.iter().map(|column| escaped(&column.name)).join(" | ");
    let rule = columns.iter().map(|column| if column.is_figure { "--:" } else { "---" }).join("|");
    let rows = rows(columns).map(|row| format!("| {} |\n", row.map(spelled).join(" | ")));
    format!("| {header} |\n|{rule}|\n{}", rows.format(""))
}

fn spelled(text: &Phrase) -> String {
    text.spelled(strong, escaped)
}

fn strong(text: &str) -> String {
    format!("**{}**", escaped(text))
}

/// Text that no Markdown reader takes for markup, wherever on a line it stands.
pub(super) fn escaped(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    // A first word such as `-` or `1.` would begin a list, so its last sign is escaped.
    let list_mark = first_word.len().checked_sub(1).filter(|&last| {
        let digits = first_word.trim_end_matches(['.', ')', '-', '+']);
        text != first_word && digits.len() == last && digits.bytes().all(|b| b.is_ascii_digit())
    });
    let escape = |(at, letter): (usize, char)| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ if "\\`*_[]|#~$".contains(letter) || list_mark == Some(at) => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.char_indices().map(escape).collect()
}
