//! The size of type at which a document fills one printed sheet.
//!
//! A page has no script to measure its text with, so this counts lines. The figures follow the
//! rules for `.sheet` in `style.css`.

use super::{Block, Document, Frame, Medium, Phrase};

/// The room on both A4 and Letter, inside the margins, in points.
const WIDTH: f64 = 525.0;
const HEIGHT: f64 = 715.0;
/// The mean width of a letter, with its share of the room that ragged lines leave, in ems.
const LETTER: f64 = 0.545;
const LINE: f64 = 1.3;
/// The picture of the set-up, which the text flows round, in square ems.
const PICTURE: f64 = 17.0 * 21.0;

/// A box that is printed on a sheet of its own, in the largest type at which it fits.
pub(crate) fn sheet(body: Document) -> Document {
    let mut sizes = (24..=72).rev().map(|quarters| f64::from(quarters) / 4.0);
    let size = sizes.find(|&size| height(&body, size) <= HEIGHT).unwrap_or(6.0);
    Document::of(Block::Framed(Frame::Sheet(size), body))
}

/// In points, at this `size` of type.
fn height(document: &Document, size: f64) -> f64 {
    let lines = |letters: usize, size: f64| {
        size * (LINE * (letters as f64 * LETTER * size / WIDTH).ceil() + 0.25)
    };
    let letters = |text: &Phrase| text.spelled(str::to_owned, str::to_owned).chars().count();
    let of_block = |block: &Block| match block {
        Block::Heading(_, text) => lines(letters(text), 1.7 * size),
        Block::Paragraph(_, text) => lines(letters(text), size),
        Block::List(items) => items.iter().map(|it| lines(it.chars().count() + 3, size)).sum(),
        Block::Table(columns) => (1 + columns[0].cells.len()) as f64 * 1.7 * size,
        Block::Chart(_) => PICTURE * size * size / WIDTH,
        Block::Framed(Frame::Styled("part"), body) => 0.6 * size + height(body, size),
        Block::Framed(Frame::Styled("part fine"), body) => 0.6 * size + height(body, 0.75 * size),
        // Bold letters are wider.
        Block::Framed(Frame::Styled("changes"), body) => height(body, 1.1 * size),
        Block::Framed(_, body) => height(body, size),
        Block::Verbatim(_) | Block::Gap => 0.0,
    };
    document.shown(Medium::Page).map(of_block).sum()
}
