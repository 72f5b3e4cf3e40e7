//! From the text of a rule file to a rule set.

mod entries;

use std::collections::BTreeMap;

use trouble_engine::{Key, Preset, Rules, RulesError, Scope, UnknownName, typed};

use crate::words::listed;
use crate::{Error, RuleSet};
use entries::{Entry, entries, on_line};

/// The version of the format of rule files.
pub const VERSION: u64 = 1;
/// Room for a preset's name with a change to every setting.
const LONGEST_NAME: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    Version,
    Name,
    Base,
    Setting(Key),
}

impl RuleSet {
    /// Reads the text of a rule file. Rules with no `name` are called `custom`.
    ///
    /// ```
    /// use trouble_lab::RuleSet;
    ///
    /// let quick = RuleSet::from_toml("name = 'quick'\nbase = 2024\npegs = 2")?;
    /// assert_eq!((quick.name(), quick.rules().settings().pegs), ("quick", 2));
    /// # Ok::<(), trouble_lab::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let (name, rules) = parse(text)?;
        Ok(Self::new(name.unwrap_or_else(|| "custom".to_owned()), rules))
    }
}

/// The `name` in the text of a rule file, if it has one, and its rules.
pub fn parse(text: &str) -> Result<(Option<String>, Rules), Error> {
    if text.contains('\0') {
        return Err(Error::input("this is not plain text; save it as text, in UTF-8"));
    }
    let entries = entries(text)?;
    if entries.is_empty() {
        // A failed copy leaves such a file, which must not pass for the usual rules.
        return Err(Error::input(
            "this rule file is empty, or has only comments; copy it again, or write a setting \
             in it, such as `base = \"classic\"`",
        ));
    }
    // A newer file may have keys that are unknown here, and its version is the better complaint.
    let is_version = |entry: &&Entry| field_of(entry).is_ok_and(|field| field == Field::Version);
    entries.iter().filter(is_version).try_for_each(check_version)?;

    let mut fields = BTreeMap::new();
    for entry in &entries {
        if let Some(earlier) = fields.insert(field_of(entry)?, entry) {
            let Entry { key, line, .. } = earlier;
            return Err(entry.mistake(format!("`{key}` is already set on line {line}; keep one")));
        }
    }
    let name = fields.get(&Field::Name).copied().map(read_name).transpose()?;
    let base = fields.get(&Field::Base).copied().map_or(Ok(Preset::Classic), read_base)?;
    let mut settings = base.settings();
    for (field, entry) in &fields {
        if let Field::Setting(key) = field {
            settings.set(*key, &entry.value).map_err(|error| entry.mistake(error))?;
        }
    }
    let rules = Rules::new(settings).map_err(|error| {
        // Where the setting at fault is the base's, the file changed one that it depends on.
        let causes = match error {
            RulesError::OnlyShields => vec![error.key(), Key::Shield],
            RulesError::Offset { .. } => vec![error.key(), Key::Track],
            _ => vec![error.key(), Key::Die, Key::PowerDie],
        };
        let entry = causes.iter().find_map(|&key| fields.get(&Field::Setting(key)));
        on_line(entry.map_or(1, |entry| entry.line), error)
    })?;
    Ok((name, rules))
}

fn field_of(entry: &Entry) -> Result<Field, Error> {
    let unscoped = |name| {
        let about_file =
            [("name", Field::Name), ("base", Field::Base), ("version", Field::Version)];
        let settings = Key::ALL.iter().map(|&key| (key.name(), Field::Setting(key)));
        UnknownName::look_up("setting", name, about_file.into_iter().chain(settings))
    };
    let Some((scope, name)) = entry.key.split_once('.') else {
        return unscoped(&entry.key).map_err(|error| entry.mistake(error));
    };
    entry.key.parse().map(Field::Setting).map_err(|error| match scope.parse::<Scope>() {
        Ok(scope) if unscoped(name).is_ok() => entry.mistake(format!(
            "`{name}` cannot be set for `{scope}`, which takes {}; to set it for everyone, write \
             it above the first [section]",
            listed(Key::all_in(scope).map(Key::unscoped), "and")
        )),
        _ => entry.mistake(error),
    })
}

fn check_version(entry: &Entry) -> Result<(), Error> {
    match typed::whole(&entry.value) {
        Some(1..=VERSION) => Ok(()),
        Some(newer @ 1..) => Err(entry.mistake(format!(
            "this rule file has version {newer}, and this sim reads up to version {VERSION}; \
             use a newer sim, or `base` if you meant an edition of the game"
        ))),
        _ => Err(entry.mistake(format!("`version` is that of the file format; write {VERSION}"))),
    }
}

fn read_name(entry: &Entry) -> Result<String, Error> {
    let name = &entry.value;
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(
            entry.mistake(format!("`name` takes 1 to {LONGEST_NAME} characters on one line"))
        );
    }
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(
            entry.mistake("`name` has a letter that cannot be read; save the file as UTF-8")
        );
    }
    Ok(name.clone())
}

fn read_base(entry: &Entry) -> Result<Preset, Error> {
    let presets = Preset::ALL.iter().map(|&preset| (preset.name(), preset));
    UnknownName::look_up("preset", &entry.value, presets)
        .map_err(|error| entry.mistake(format!("`base` has an {error}")))
}
