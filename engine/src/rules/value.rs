//! Reads and writes the values of settings.

use super::{BackwardPastStart, Finish, Key, RulesError, Shield, SixPopsAgain, TwoPlayerSeats};
use crate::Face;

pub(super) trait Value: Sized {
    fn read(key: Key, text: &str) -> Result<Self, RulesError>;
    fn write(&self) -> String;
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text)
}

macro_rules! plain_values {
    ($($kind:ty),+) => {$(
        impl Value for $kind {
            fn read(key: Key, text: &str) -> Result<Self, RulesError> {
                unquoted(text).to_lowercase().parse().map_err(|_| RulesError::value(key, text))
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )+};
}
plain_values!(u8, bool);

macro_rules! word_values {
    ($($kind:ty),+) => {$(
        impl Value for $kind {
            fn read(key: Key, text: &str) -> Result<Self, RulesError> {
                unquoted(text).parse().map_err(|word| RulesError::Word { key, word })
            }

            fn write(&self) -> String {
                format!("\"{self}\"")
            }
        }
    )+};
}
word_values!(TwoPlayerSeats, Finish, SixPopsAgain, Shield, BackwardPastStart, Face);

/// A limit, or none.
impl Value for Option<u8> {
    fn read(key: Key, text: &str) -> Result<Self, RulesError> {
        if unquoted(text).eq_ignore_ascii_case("unlimited") {
            return Ok(None);
        }
        u8::read(key, text).map(Some)
    }

    fn write(&self) -> String {
        self.map_or_else(|| "\"unlimited\"".to_owned(), |limit| limit.write())
    }
}

/// A list, whose brackets may be left out since shells are fond of them.
impl<T: Value> Value for Vec<T> {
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

    fn write(&self) -> String {
        format!("[{}]", self.iter().map(T::write).collect::<Vec<_>>().join(", "))
    }
}
