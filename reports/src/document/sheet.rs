//! The size of type at which a document fills one printed sheet.
//!
//! A page has no script to measure its text with, so this counts lines. The figures follow the
//! rules for `.sheet` in `style.css`.

use super::{Block, Document, Frame, Medium, Phrase};

/// The room on both A4 and Letter, inside the margins, in points.
const WIDTH: f64 = 525.0;
const HEIGHT: f64 = 715.0;
/// The mean width of a letter, with its share of the room that ragged lines leave, in ems.
const LETTER: f64 = 0.53;
const LINE: f64 = 1.3;
/// The width and the height of the picture, which the text flows round, in ems.
const PICTURE: [f64; 2] = [17.0, 21.0];

/// A box that is printed on a sheet of its own, in the largest type at which it fits.
pub(crate) fn sheet(body: Document) -> Document {
    let fits = |&size: &f64| {
        let mut pen = Pen::default();
        pen.write(&body, size);
        pen.depth.max(pen.picture_foot) <= HEIGHT
    };
    let size = (60..=180).rev().map(|tenths| f64::from(tenths) / 10.0).find(fits);
    Document::of(Block::Framed(Frame::Sheet(size.unwrap_or(6.0)), body))
}

/// How far down a sheet the text has come, and where the picture is, in points.
#[derive(Default)]
struct Pen {
    depth: f64,
    picture_foot: f64,
    picture_width: f64,
}

impl Pen {
    fn write(&mut self, document: &Document, size: f64) {
        let plain = |text: &Phrase| text.spelled(str::to_owned, str::to_owned);
        for block in document.shown(Medium::Page) {
            match block {
                Block::Heading(_, text) => self.lines(&plain(text), 1.7 * size, 0.0),
                Block::Paragraph(_, text) => self.lines(&plain(text), size, 0.0),
                Block::List(items) => items.iter().for_each(|it| self.lines(it, size, 1.2 * size)),
                Block::Chart(_) => {
                    let [width, height] = PICTURE.map(|ems| ems * size);
                    (self.picture_width, self.picture_foot) = (width, self.depth + height);
                }
                Block::Framed(frame, body) => {
                    let has = |class| matches!(frame, Frame::Styled(all) if all.contains(class));
                    let size = if has("fine") { 0.75 * size } else { size };
                    self.depth += if has("part") { 0.6 * size } else { 0.0 };
                    self.write(body, size);
                }
                Block::Table(_) | Block::Verbatim(_) | Block::Gap => {}
            }
        }
    }

    fn lines(&mut self, text: &str, size: f64, indent: f64) {
        let mut left = text.chars().count() as f64 * LETTER * size;
        while left > 0.0 {
            let beside = if self.depth < self.picture_foot { self.picture_width } else { 0.0 };
            left -= WIDTH - beside - indent;
            self.depth += LINE * size;
        }
        self.depth += 0.25 * size;
    }
}
