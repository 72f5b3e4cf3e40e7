//! The settings by name: what each one takes, and which of them differ.

use std::fmt;
use std::sync::LazyLock;

use super::{Key, Settings, Value};
use crate::Face;

impl Key {
    /// The settings that the first release had.
    pub const FIRST_RELEASE: &[Self] = Self::ALL.split_at(Self::BackwardPastStart as usize + 1).0;

    /// What the setting does, in a sentence.
    pub fn meaning(self) -> &'static str {
        self.declaration().meaning
    }

    /// The values that the setting takes, in words, with the quotes that TOML needs.
    pub fn values(self) -> &'static str {
        static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
            Key::ALL.iter().map(|key| key.declaration().takes.in_words(Value::to_toml)).collect()
        });
        &TEXTS[self as usize]
    }

    /// The values that the setting takes, in words, with no quotes.
    pub fn plain_values(self) -> String {
        self.declaration().takes.in_words(Value::to_string)
    }

    /// Every value that the setting takes, or none where they are too many to list.
    pub fn choices(self) -> Vec<Value> {
        self.declaration().takes.choices()
    }

    /// The face of the Power Die without which the setting does nothing.
    pub fn needs_face(self) -> Option<Face> {
        self.declaration().needs_face
    }

    /// The values that a search for house rules should try, for [`Settings::set`]. Only with
    /// `beyond_box` may they need another board or another die.
    pub fn search_values(self, beyond_box: bool) -> Vec<String> {
        let declared = self.declaration();
        let mut values: Vec<String> = match declared.in_box {
            Some(values) => values.iter().map(|&value| value.to_owned()).collect(),
            None => self.choices().iter().map(Value::to_string).collect(),
        };
        if beyond_box {
            values.extend(declared.beyond_box.iter().map(|&value| value.to_owned()));
        }
        values
    }
}

/// A setting with its value. It is shown in one word, as in `entry_rolls=[1,6]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    /// Which setting.
    pub key: Key,
    /// Its value.
    pub value: Value,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value.compact())
    }
}

impl Settings {
    /// A setting's value, as TOML.
    pub fn get(&self, key: Key) -> String {
        self.value(key).to_toml()
    }

    /// One setting with its value.
    pub fn setting(&self, key: Key) -> Setting {
        Setting { key, value: self.value(key) }
    }

    /// Those of these settings that differ from `base`.
    ///
    /// ```
    /// use trouble_engine::{Preset, Settings};
    ///
    /// let changes = Preset::Maedn.settings().changes_from(&Settings::default());
    /// let changes: Vec<_> = changes.iter().map(ToString::to_string).collect();
    /// assert_eq!(changes, ["track=40", "must_clear_start=true", "must_enter=true"]);
    /// ```
    pub fn changes_from(&self, base: &Self) -> Vec<Setting> {
        let all = Key::ALL.iter().map(|&key| self.setting(key));
        all.filter(|setting| setting.value != base.value(setting.key)).collect()
    }

    /// The settings to put in a file or a checksum. Those that came after the first release are
    /// left out while they have their default, so the same rules keep the same bytes for good.
    /// To read them back, [`set`](Self::set) them on the [default](Self::default).
    pub fn to_store(&self) -> Vec<Setting> {
        let always = Key::FIRST_RELEASE.iter().map(|&key| self.setting(key));
        let changed = self.changes_from(&Self::default()).into_iter();
        always.chain(changed.filter(|setting| !Key::FIRST_RELEASE.contains(&setting.key))).collect()
    }
}
