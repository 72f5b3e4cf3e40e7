//! States each field of an experiment once. Front ends make their flags and forms from the list.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use trouble_engine::Key;

/// An experiment whose fields are listed.
pub trait HasFields: Default + Serialize + DeserializeOwned {
    /// The name of its type, which in lower case is that of its kind.
    const NAME: &str;
    /// Its fields, besides the setup.
    const FIELDS: &[Field];
}

/// A field of an experiment, besides its [`Setup`](super::Setup).
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name, in Rust and in JSON.
    pub name: &'static str,
    /// What it means: the lines of its documentation, each with a space before it.
    pub meaning: &'static str,
    pub form: Form,
    pub is_list: bool,
}

/// The kinds of value that fields hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Switch,
    /// A whole number.
    Count,
    Amount,
    Text,
}

/// A type that a field can have.
pub(super) trait HasForm {
    const FORM: Form = Form::Text;
    const IS_LIST: bool = false;
}

macro_rules! forms {
    ($($kind:ty: $form:ident),+) => {
        $(impl HasForm for $kind { const FORM: Form = Form::$form; })+
    };
}
forms!(String: Text, PathBuf: Text, Key: Text, bool: Switch, u64: Count, usize: Count, f64: Amount);

impl<T: HasForm> HasForm for Option<T> {
    const FORM: Form = T::FORM;
}

impl<T: HasForm> HasForm for Vec<T> {
    const FORM: Form = T::FORM;
    const IS_LIST: bool = true;
}

/// Defines an experiment, with its `setup` and these fields, each with its default.
macro_rules! experiment {
    (
        $(#[doc = $doc:literal])+
        pub struct $name:ident {$(
            $(#[doc = $meaning:literal])+
            $(#[serde($($serde:tt)+)])?
            pub $field:ident: $kind:ty = $default:expr,
        )+}
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            /// The rules and the dice.
            pub setup: $crate::Setup,
            $($(#[doc = $meaning])+ $(#[serde($($serde)+)])? pub $field: $kind,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { setup: Default::default(), $($field: $default,)+ }
            }
        }

        impl $crate::experiment::HasFields for $name {
            const NAME: &str = stringify!($name);
            const FIELDS: &[$crate::experiment::Field] = &[$($crate::experiment::Field {
                name: stringify!($field),
                meaning: concat!($($meaning),+),
                form: <$kind as $crate::experiment::fields::HasForm>::FORM,
                is_list: <$kind as $crate::experiment::fields::HasForm>::IS_LIST,
            }),+];
        }
    };
}
pub(super) use experiment;
