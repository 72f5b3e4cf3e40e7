//! The kinds of setting. A kind gives the check of a value, its choices and its description.

use super::{Slide, Value};
use crate::{Face, MAX_NUMBER, MAX_SIDES};

/// The kind of value that a setting takes.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are the ends of ranges")]
pub enum Takes {
    /// Yes or no.
    Switch,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Any of these words.
    Words(&'static [&'static str]),
    /// A number in a range.
    Number { from: u8, to: u8, step: u8 },
    /// A number, or a word that stands for none.
    NumberOr { from: u8, to: u8, word: &'static str },
    /// A set of numbers that a pop may give.
    Rolls { may_be_empty: bool },
    /// A number for each side of the die.
    Die,
    /// Slides that repeat on every side of the track.
    Slides,
    /// Spaces that repeat on every side of the track.
    Offsets { from: u8 },
    /// A face for each side of the Power Die.
    Faces,
    /// A position with no fields.
    Pegs,
}

impl Takes {
    /// Whether an item that is listed twice counts twice.
    pub(super) fn keeps_repeats(self) -> bool {
        matches!(self, Self::Die | Self::Faces | Self::Slides)
    }

    /// The value that stands for no number.
    pub(super) fn no_number(self) -> Value {
        Value::Word(if let Self::NumberOr { word, .. } = self { word } else { "none" })
    }

    pub(super) fn choices(self) -> Vec<Value> {
        match self {
            Self::Switch => vec![Value::Switch(true), Value::Switch(false)],
            Self::Word(words) => words.iter().map(|word| Value::Word(word)).collect(),
            Self::Number { from, to, step } => {
                (from..=to).step_by(step.into()).map(Value::Number).collect()
            }
            Self::NumberOr { from, to, .. } => {
                (from..=to).map(Value::Number).chain([self.no_number()]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether a value of the right type is within range.
    pub(super) fn allows(self, value: &Value) -> bool {
        let all_from = |from| value.numbers().all(|number| (from..=MAX_NUMBER).contains(&number));
        let items = value.items();
        match self {
            Self::Number { .. } | Self::NumberOr { .. } => self.choices().contains(value),
            Self::Rolls { may_be_empty } => (may_be_empty || !items.is_empty()) && all_from(1),
            Self::Die => (1..=MAX_SIDES).contains(&items.len()) && all_from(0),
            Self::Slides => {
                items.len() <= Slide::MOST
                    && items.iter().all(|item| Slide::read(&item.compact()).is_some())
            }
            Self::Offsets { from } => value.numbers().all(|offset| offset >= from),
            Self::Faces => items.len() <= MAX_SIDES,
            _ => true,
        }
    }

    /// All the values, with single ones as `write` gives them.
    pub(super) fn in_words(self, write: fn(&Value) -> String) -> String {
        let listed = |values: Vec<Value>, last_word| {
            let mut words: Vec<String> = values.iter().map(write).collect();
            let last = words.pop().unwrap_or_default();
            format!("{} {last_word} {last}", words.join(", "))
        };
        match self {
            Self::Switch | Self::Word(_) => listed(self.choices(), "or"),
            Self::Words(words) => {
                format!("a list of any of {}", listed(Self::Word(words).choices(), "and"))
            }
            Self::Pegs => {
                let example = write(&Value::Text("h,h,0,f4/h,h,h,h".to_owned()));
                format!(
                    "the pegs of an unfinished position and nothing else, as in {example}: \
                     h is home, 0 the start, f4 the last finish slot, and / the next player"
                )
            }
            Self::Number { from, to, step: 1 } => format!("{from} to {to}"),
            Self::Number { from, to, step } => format!("{from} to {to}, a multiple of {step}"),
            Self::NumberOr { from, to, .. } => {
                format!("{from} to {to}, or {}", write(&self.no_number()))
            }
            Self::Rolls { may_be_empty: false } => {
                format!("a list of one or more numbers from 1 to {MAX_NUMBER}")
            }
            Self::Rolls { .. } => format!("a list of numbers from 1 to {MAX_NUMBER}; [] for none"),
            Self::Die => format!("a list of 1 to {MAX_SIDES} numbers from 0 to {MAX_NUMBER}"),
            Self::Slides => {
                let [on, back] = ["2+3", "5-1"].map(|slide| write(&Value::Text(slide.to_owned())));
                format!(
                    "a list of up to {} slides such as {on} or {back}: an offset within a side, \
                     from 1, then 1 to {MAX_NUMBER} steps on or back; [] for none",
                    Slide::MOST
                )
            }
            Self::Offsets { from } => {
                let note = if from == 0 { " (the start)" } else { " (just past the start)" };
                format!("a list of offsets within a side, from {from}{note}; [] for none")
            }
            Self::Faces => {
                let faces = listed(Self::Word(Face::NAMES).choices(), "and");
                format!("a list of up to {MAX_SIDES} of {faces}")
            }
        }
    }
}
