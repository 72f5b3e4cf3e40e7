//! The kinds of setting. A kind gives the check of a value, its choices and its description.

use super::Value;
use super::value::UNLIMITED;
use crate::Face;

#[derive(Clone, Copy)]
pub(super) enum Takes {
    Switch,
    Word(&'static [&'static str]),
    Words(&'static [&'static str]),
    Number {
        from: u8,
        to: u8,
        step: u8,
    },
    Limit {
        to: u8,
    },
    NumbersOfDie,
    /// Spaces that repeat on every side of the track.
    Offsets {
        from: u8,
    },
    Faces {
        most: usize,
    },
    /// A position with no fields.
    Pegs,
}

impl Takes {
    pub(super) fn choices(self) -> Vec<Value> {
        match self {
            Self::Switch => vec![Value::Switch(true), Value::Switch(false)],
            Self::Word(words) => words.iter().map(|word| Value::Word(word)).collect(),
            Self::Number { from, to, step } => {
                (from..=to).step_by(step.into()).map(Value::Number).collect()
            }
            Self::Limit { to } => (0..=to).map(Value::Number).chain([UNLIMITED]).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether a value of the right type is within range.
    pub(super) fn allows(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Number { .. } | Self::Limit { .. }, _) => self.choices().contains(value),
            (Self::NumbersOfDie, Value::List(items)) => {
                !items.is_empty() && value.numbers().all(|number| (1..=6).contains(&number))
            }
            (Self::Offsets { from }, _) => value.numbers().all(|offset| offset >= from),
            (Self::Faces { most }, Value::List(faces)) => faces.len() <= most,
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
            Self::Limit { to } => format!("0 to {to}, or {}", write(&UNLIMITED)),
            Self::NumbersOfDie => "a list of one or more numbers from 1 to 6".to_owned(),
            Self::Offsets { from } => {
                let note = if from == 0 { " (the start)" } else { " (just past the start)" };
                format!("a list of offsets within a side, from {from}{note}; [] for none")
            }
            Self::Faces { most } => {
                let faces = listed(Self::Word(Face::NAMES).choices(), "and");
                format!("a list of up to {most} of {faces}")
            }
        }
    }
}
