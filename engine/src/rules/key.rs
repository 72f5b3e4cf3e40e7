//! The settings by name: what each one takes, and which of them differ.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::declaration::Declaration;
use super::settings::Row;
use super::takes::Takes;
use super::{RulesError, Scope, Settings, Value};
use crate::{Face, UnknownName};

/// The name of a setting: for the whole table, as `finish` is, or for some players, as
/// `seat1.finish` is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(super) scope: Option<Scope>,
    pub(super) row: Row,
}

impl Key {
    /// The settings that the first release had.
    pub const FIRST_RELEASE: &[Self] = Self::ALL.split_at(Row::BackwardPastStart as usize + 1).0;

    /// Every key: those for the whole table, and then those of each scope.
    pub fn every() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().chain(Scope::ALL.iter().flat_map(|&scope| Self::all_in(scope)))
    }

    /// The keys that a scope takes.
    pub fn all_in(scope: Scope) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().filter_map(move |key| key.in_scope(scope))
    }

    /// This setting for the players of `scope`, if it may be given for them.
    pub fn in_scope(self, scope: Scope) -> Option<Self> {
        self.scopes().contains(&scope).then_some(Self { scope: Some(scope), ..self })
    }

    /// This setting for the whole table.
    pub fn unscoped(self) -> Self {
        Self { scope: None, ..self }
    }

    /// The players that it is for, unless that is the whole table.
    pub fn scope(self) -> Option<Scope> {
        self.scope
    }

    /// The scopes that the setting may be given in.
    pub fn scopes(self) -> &'static [Scope] {
        self.declaration().scopes
    }

    /// How it is written, with its scope.
    pub fn name(self) -> &'static str {
        static SCOPED: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
            let names = |scope| Row::ALL.iter().map(|row| format!("{scope}.{row}")).collect();
            Scope::ALL.iter().map(names).collect()
        });
        self.scope.map_or(self.row.name(), |scope| &SCOPED[scope as usize][self.row as usize])
    }

    fn declaration(self) -> Declaration {
        self.row.declaration()
    }

    /// The kind of its values.
    pub fn takes(self) -> Takes {
        self.declaration().takes
    }

    /// What the setting does, in a sentence.
    pub fn meaning(self) -> &'static str {
        self.declaration().meaning
    }

    /// The values that the setting takes, in words, with the quotes that TOML needs.
    pub fn values(self) -> &'static str {
        static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
            Key::ALL.iter().map(|key| key.takes().in_words(Value::to_toml)).collect()
        });
        &TEXTS[self.row as usize]
    }

    /// The values that the setting takes, in words, with no quotes.
    pub fn plain_values(self) -> String {
        self.takes().in_words(Value::to_string)
    }

    /// Every value that the setting takes, or none where they are too many to list.
    pub fn choices(self) -> Vec<Value> {
        self.takes().choices()
    }

    /// The face of the Power Die without which the setting does nothing.
    pub fn needs_face(self) -> Option<Face> {
        self.declaration().needs_face
    }

    /// The values that a search for house rules should try, for [`Settings::set`]. Only with
    /// `beyond_box` may they need another board or die, or a rule that no edition has. A search has
    /// no reason to favour one seat, so the keys of a seat have none.
    pub fn search_values(self, beyond_box: bool) -> Vec<String> {
        match self.scope {
            Some(scope) if scope.seat().is_some() || !beyond_box => return Vec::new(),
            Some(_) => {
                return [vec![Value::UNSET.to_string()], self.unscoped().search_values(true)]
                    .concat();
            }
            None => (),
        }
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

impl FromStr for Key {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let Some((scope, name)) = text.split_once('.') else {
            return Ok(Self { scope: None, row: text.parse()? });
        };
        let known = Self::all_in(scope.parse()?).map(|key| (key.row.name(), key));
        UnknownName::look_up(&format!("`{}` setting", scope.trim()), name, known)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({self})")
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
    /// A setting's value. A scoped one that is not given has [`Value::UNSET`].
    pub fn value(&self, key: Key) -> Value {
        match key.scope {
            Some(_) => self.scoped.get(&key).cloned().unwrap_or(Value::UNSET),
            None => self.field(key.row),
        }
    }

    /// Changes a setting to a TOML value, in which words need no quotes.
    pub fn set(&mut self, key: Key, value: &str) -> Result<(), RulesError> {
        if key.scope.is_none() {
            self.set_field(key, value)?;
        } else if Value::UNSET.is_typed_as(value) {
            self.scoped.remove(&key);
        } else {
            let mut scratch = Self::default();
            scratch.set_field(key, value)?;
            scratch.sort_lists();
            self.scoped.insert(key, scratch.field(key.row));
        }
        Ok(())
    }

    /// The scoped keys that are given, in the order of [`Key::every`].
    pub fn scoped_keys(&self) -> impl Iterator<Item = Key> + Clone {
        self.scoped.keys().copied()
    }

    /// The settings of a player for whom some scopes hold, as plain fields with no scopes left.
    pub fn within(&self, holds: impl Fn(Scope) -> bool) -> Self {
        let mut settings = self.clone();
        // The first scope decides, so it is applied last.
        for (key, value) in std::mem::take(&mut settings.scoped).into_iter().rev() {
            if key.scope.is_some_and(&holds) {
                settings.set_field(key, &value.compact()).expect("it was read as this field");
            }
        }
        settings
    }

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
        let all = Key::every().map(|key| self.setting(key));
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
