//! Rules with the name that results call them by.

use serde::{Deserialize, Serialize};
use trouble_engine::{Key, Preset, Rules, RulesError, UnknownName};

use crate::{Error, StoredRules};

#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleSet {
    name: String,
    /// What a user typed for it: a preset, or the path of a rule file.
    #[serde(default)]
    source: Option<String>,
    #[serde(default)]
    settings: StoredRules,
}

/// Where they came from does not count.
impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.settings) == (&other.name, &other.settings)
    }
}

impl RuleSet {
    pub fn new(name: impl Into<String>, rules: Rules) -> Self {
        Self { name: name.into(), settings: StoredRules(rules), source: None }
    }

    /// Changes some settings. The name gains each one that made a difference,
    /// as in `classic finish=any`.
    pub fn with(&self, changes: &[(Key, String)]) -> Result<Self, Error> {
        self.changed(changes).map_err(|error| match error {
            RulesError::Value { .. } | RulesError::Word { .. } => Error::input(error),
            // The other settings have a part in it.
            _ => Error::input(error).context(&self.name),
        })
    }

    /// [`with`](Self::with), for those who word the error themselves.
    pub fn changed(&self, changes: &[(Key, String)]) -> Result<Self, RulesError> {
        let mut settings = self.rules().settings().clone();
        for (key, value) in changes {
            settings.set(*key, value)?;
        }
        let rules = Rules::new(settings)?;
        let mut made = rules.settings().changes_from(self.rules().settings());
        made.sort_by_key(|made| changes.iter().rposition(|change| change.0 == made.key));
        let name = made.iter().fold(self.name.clone(), |name, change| format!("{name} {change}"));
        Ok(if made.is_empty() { self.clone() } else { Self::new(name, rules) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> &Rules {
        &self.settings.0
    }

    /// Notes what a user typed for it.
    pub fn with_source(self, source: &str) -> Self {
        Self { source: Some(source.to_owned()), ..self }
    }

    /// What a command calls it.
    pub fn source(&self) -> String {
        self.source.clone().unwrap_or_else(|| format!("{}.toml", self.name))
    }

    /// The preset that a user means by `warp`, or by `preset:warp` where a file has that name.
    pub fn preset_named(typed: &str) -> Result<Preset, UnknownName> {
        typed.strip_prefix("preset:").unwrap_or(typed).parse()
    }

    /// The file that it was read from.
    pub fn file(&self) -> Option<&str> {
        self.source.as_deref().filter(|source| Self::preset_named(source).is_err())
    }
}

impl From<Preset> for RuleSet {
    fn from(preset: Preset) -> Self {
        Self::new(preset.name(), preset.rules()).with_source(preset.name())
    }
}
