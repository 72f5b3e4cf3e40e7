//! What is declared of a setting, and the types that are made from the declarations.

use super::Scope;
use super::takes::Takes;
use crate::Face;

pub(super) struct Declaration {
    pub(super) meaning: &'static str,
    pub(super) takes: Takes,
    /// The scopes that it may be given in.
    pub(super) scopes: &'static [Scope],
    /// The face of the Power Die without which the setting does nothing.
    pub(super) needs_face: Option<Face>,
    /// The values for a search to try that need only an agreement, or a piece left in the box.
    /// `None` is every one of its choices.
    pub(super) in_box: Option<&'static [&'static str]>,
    /// The values for a search to try that go beyond the game in the box.
    pub(super) beyond_box: &'static [&'static str],
}

impl Declaration {
    pub(super) const fn new(meaning: &'static str, takes: Takes) -> Self {
        Self { meaning, takes, scopes: &[], needs_face: None, in_box: None, beyond_box: &[] }
    }
}

macro_rules! settings {
    ($(
        $key:ident, $field:ident: $kind:ty = $default:expr, $meaning:literal, $takes:expr
        $(, $part:ident: $value:expr)*;
    )+) => {
        use super::RulesError;
        use super::value::Field;

        crate::spelling::named_enum! {
            /// A row of the declarations.
            pub(super) Row, "setting" { $($key = stringify!($field),)+ }
        }

        impl Row {
            pub(super) fn declaration(self) -> Declaration {
                match self {
                    $(Self::$key => Declaration {
                        $($part: $value,)*
                        ..Declaration::new($meaning, $takes)
                    },)+
                }
            }
        }

        #[allow(non_upper_case_globals, reason = "they are used as the variants of an enum are")]
        impl Key {
            $(#[doc = $meaning] pub const $key: Self = Self { scope: None, row: Row::$key };)+

            /// Every setting for the whole table, in order. [`Key::every`] adds the scoped ones.
            pub const ALL: &[Self] = &[$(Self::$key),+];
        }

        /// A rule set that has not been checked yet. Start from a [`Preset`](crate::Preset), change
        /// what you like, and pass the result to [`Rules::new`](crate::Rules::new).
        ///
        /// The fields hold for the whole table; [`set`](Self::set) also gives a setting for some
        /// players. [`Key::values`] says what each one takes, and `None` stands for the word there.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct Settings {
            $(#[doc = $meaning] pub $field: $kind,)+
            pub(super) scoped: std::collections::BTreeMap<Key, super::Value>,
        }

        /// The settings of `classic`, which are also those that a stored file leaves out.
        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)+ scoped: Default::default() }
            }
        }

        impl Settings {
            pub(super) fn field(&self, row: Row) -> super::Value {
                match row {
                    $(Row::$key => self.$field.value($takes),)+
                }
            }

            /// Reads `text` into the field of `key`, whatever its scope.
            pub(super) fn set_field(&mut self, key: Key, text: &str) -> Result<(), RulesError> {
                match key.row {
                    $(Row::$key => self.$field = Field::read(key, text)?,)+
                }
                Ok(())
            }

            pub(super) fn sort_lists(&mut self) {
                $(Field::sort(&mut self.$field, $takes);)+
            }
        }
    };
}
pub(super) use settings;
