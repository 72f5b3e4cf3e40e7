//! Rules with the name that results call them by.

mod entries;
mod file;
mod json;
mod read;
mod write;

use serde::{Deserialize, Serialize};
use trouble_engine::{Key, Preset, Rules, RulesError};

use crate::Error;

/// The version of the rule-file format.
const VERSION: u64 = 1;

/// Rules with the name that results call them by.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(from = "json::Stored", into = "json::Stored")]
pub struct RuleSet {
    name: String,
    rules: Rules,
    /// The preset or the path that it was loaded by.
    source: Option<String>,
}

/// Where they came from does not count.
impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.rules) == (&other.name, &other.rules)
    }
}

impl RuleSet {
    /// Names some rules.
    pub fn new(name: impl Into<String>, rules: Rules) -> Self {
        Self { name: name.into(), rules, source: None }
    }

    /// The same rules with some settings changed. The name gains each one that made a difference,
    /// as in `classic finish=any`.
    pub fn with(&self, changes: &[(Key, String)]) -> Result<Self, Error> {
        self.changed(changes).map_err(|error| match error {
            RulesError::Value { .. } | RulesError::Word { .. } => Error::input(error),
            // The other settings have a part in it.
            _ => Error::input(error).about(&self.name),
        })
    }

    /// The same, for those who word the error themselves.
    pub(crate) fn changed(&self, changes: &[(Key, String)]) -> Result<Self, RulesError> {
        let mut settings = self.rules.settings().clone();
        for (key, value) in changes {
            settings.set(*key, value)?;
        }
        let rules = Rules::new(settings)?;
        let mut made = rules.settings().changes_from(self.rules.settings());
        made.sort_by_key(|made| changes.iter().rposition(|change| change.0 == made.key));
        let name = made.iter().fold(self.name.clone(), |name, change| format!("{name} {change}"));
        Ok(if made.is_empty() { self.clone() } else { Self::new(name, rules) })
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn with_source(self, source: &str) -> Self {
        Self { source: Some(source.to_owned()), ..self }
    }

    /// What a command calls it.
    pub(crate) fn source(&self) -> String {
        self.source.clone().unwrap_or_else(|| format!("{}.toml", self.name))
    }

    /// The file that it was read from.
    pub(crate) fn file(&self) -> Option<&str> {
        self.source.as_deref().filter(|source| source.parse::<Preset>().is_err())
    }
}

impl From<Preset> for RuleSet {
    fn from(preset: Preset) -> Self {
        Self::new(preset.name(), preset.rules()).with_source(preset.name())
    }
}
