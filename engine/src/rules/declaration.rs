//! What is declared of a setting, and the types that are made from the declarations.

use super::takes::Takes;
use crate::Face;

pub(super) struct Declaration {
    pub(super) meaning: &'static str,
    pub(super) takes: Takes,
    /// The face of the Power Die without which the setting does nothing.
    pub(super) needs_face: Option<Face>,
    /// The values for a search to try that need only an agreement, or a piece left in the box.
    /// `None` is every one of its choices.
    pub(super) in_box: Option<&'static [&'static str]>,
    /// Those that need another board or another die.
    pub(super) beyond_box: &'static [&'static str],
}

impl Declaration {
    pub(super) const fn new(meaning: &'static str, takes: Takes) -> Self {
        Self { meaning, takes, needs_face: None, in_box: None, beyond_box: &[] }
    }
}

macro_rules! settings {
    ($(
        $key:ident, $field:ident: $kind:ty = $default:expr, $meaning:literal, $takes:expr
        $(, $part:ident: $value:expr)*;
    )+) => {
        use super::value::Field;

        crate::spelling::named_enum! {
            /// The name of a setting.
            pub Key, "setting" { $(#[doc = $meaning] $key = stringify!($field),)+ }
        }

        /// A rule set that has not been checked yet. Start from a [`Preset`](crate::Preset), change
        /// what you like, and pass the result to [`Rules::new`](crate::Rules::new).
        ///
        /// [`Key::values`] says what each setting takes. A limit of `None` is no limit.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Settings { $(#[doc = $meaning] pub $field: $kind,)+ }

        /// The settings of `classic`, which are also those that a stored file leaves out.
        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl Key {
            pub(super) fn declaration(self) -> Declaration {
                match self {
                    $(Self::$key => Declaration {
                        $($part: $value,)*
                        ..Declaration::new($meaning, $takes)
                    },)+
                }
            }
        }

        impl Settings {
            /// A setting's value.
            pub fn value(&self, key: Key) -> super::Value {
                match key { $(Key::$key => self.$field.value(),)+ }
            }

            /// Changes a setting to a TOML value, in which words need no quotes.
            pub fn set(&mut self, key: Key, value: &str) -> Result<(), super::RulesError> {
                match key { $(Key::$key => self.$field = Field::read(key, value)?,)+ }
                Ok(())
            }

            pub(super) fn sort_lists(&mut self) {
                $(Field::sort(&mut self.$field);)+
            }
        }
    };
}
pub(super) use settings;
