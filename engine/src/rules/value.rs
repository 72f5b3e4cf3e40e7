//! The values of settings, and how each type of field is read.

use std::fmt;

use super::takes::Takes;
use super::{BackwardPastStart, Finish, Key, PopsAgainOn, RulesError, Shield, SixPopsAgain};
use super::{Slide, TwoPlayerSeats};
use crate::{Face, typed};

/// The value of any setting. It is shown with no quotes, as in `[house, blank]`.
/// [`Settings::set`](super::Settings::set) reads each of its forms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A whole number.
    Number(u8),
    /// One of a few words.
    Word(&'static str),
    /// Some numbers or words.
    List(Vec<Value>),
    /// A slide, the pegs of a position, or nothing.
    Text(String),
}

impl Value {
    /// What a scoped setting has while it is not given, so that the next scope or the table's
    /// setting decides. Setting it to this takes it away.
    pub const UNSET: Self = Self::Word("unset");

    /// As TOML, which for these values is JSON too: `["house", "blank"]`.
    pub fn to_toml(&self) -> String {
        self.written("\"", ", ")
    }

    /// With no quotes and no spaces: `[house,blank]`.
    pub fn compact(&self) -> String {
        self.written("", ",")
    }

    fn written(&self, quote: &str, comma: &str) -> String {
        match self {
            Self::Switch(on) => on.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Word(word) => format!("{quote}{word}{quote}"),
            Self::Text(text) => format!("{quote}{text}{quote}"),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(|item| item.written(quote, comma)).collect();
                format!("[{}]", items.join(comma))
            }
        }
    }

    /// Whether `text` is this word, however it is typed.
    pub(super) fn is_typed_as(&self, text: &str) -> bool {
        unquoted(text).eq_ignore_ascii_case(&self.compact())
    }

    /// The items of a list.
    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The numbers of a list.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u8> {
        self.items()
            .iter()
            .filter_map(|item| if let Self::Number(n) = item { Some(*n) } else { None })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written("", ", "))
    }
}

/// The type of a field of [`Settings`](super::Settings).
pub(super) trait Field: Sized {
    fn read(key: Key, text: &str) -> Result<Self, RulesError>;
    fn value(&self, takes: Takes) -> Value;
    fn sort(&mut self, _: Takes) {}
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text)
}

impl Field for u8 {
    fn read(key: Key, text: &str) -> Result<Self, RulesError> {
        typed::whole(unquoted(text)).ok_or_else(|| RulesError::value(key, text))
    }

    fn value(&self, _: Takes) -> Value {
        Value::Number(*self)
    }
}

impl Field for bool {
    fn read(key: Key, text: &str) -> Result<Self, RulesError> {
        unquoted(text).to_lowercase().parse().map_err(|_| RulesError::value(key, text))
    }

    fn value(&self, _: Takes) -> Value {
        Value::Switch(*self)
    }
}

macro_rules! word_fields {
    ($($kind:ty),+) => {$(
        impl Field for $kind {
            fn read(key: Key, text: &str) -> Result<Self, RulesError> {
                unquoted(text).parse().map_err(|word| RulesError::Word { key, word })
            }

            fn value(&self, _: Takes) -> Value {
                Value::Word(self.name())
            }
        }
    )+};
}
word_fields!(TwoPlayerSeats, Finish, SixPopsAgain, Shield, BackwardPastStart, PopsAgainOn, Face);

impl Field for Slide {
    fn read(key: Key, text: &str) -> Result<Self, RulesError> {
        Self::read(unquoted(text)).ok_or_else(|| RulesError::value(key, text))
    }

    fn value(&self, _: Takes) -> Value {
        Value::Text(self.to_string())
    }
}

impl Field for String {
    fn read(_: Key, text: &str) -> Result<Self, RulesError> {
        Ok(unquoted(text).to_owned())
    }

    fn value(&self, _: Takes) -> Value {
        Value::Text(self.clone())
    }
}

/// A number, or the word that the setting has for none.
impl Field for Option<u8> {
    fn read(key: Key, text: &str) -> Result<Self, RulesError> {
        if key.takes().no_number().is_typed_as(text) {
            return Ok(None);
        }
        u8::read(key, text).map(Some)
    }

    fn value(&self, takes: Takes) -> Value {
        self.map_or(takes.no_number(), Value::Number)
    }
}

/// A list, whose brackets may be left out since shells are fond of them.
impl<T: Field + Ord> Field for Vec<T> {
    fn read(key: Key, text: &str) -> Result<Self, RulesError> {
        let text = text.trim();
        let items = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        if text.is_empty() || items.contains(['[', ']']) {
            return Err(RulesError::value(key, text));
        }
        let read_item = |item| match T::read(key, item) {
            Err(RulesError::Value { .. }) => Err(RulesError::value(key, text)),
            other => other,
        };
        items.trim().split_terminator(',').map(read_item).collect()
    }

    fn value(&self, takes: Takes) -> Value {
        Value::List(self.iter().map(|item| item.value(takes)).collect())
    }

    fn sort(&mut self, takes: Takes) {
        self.sort_unstable();
        if !takes.keeps_repeats() {
            self.dedup();
        }
    }
}
