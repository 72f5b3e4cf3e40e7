//! Rules with the name that results call them by.

mod entries;
mod file;
mod read;
mod write;

use trouble_engine::{Key, Preset, Rules};

use crate::Error;

/// The version of the rule-file format.
const VERSION: u64 = 1;

/// Rules with the name that results call them by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSet {
    name: String,
    rules: Rules,
}

impl RuleSet {
    /// Names some rules.
    pub fn new(name: impl Into<String>, rules: Rules) -> Self {
        Self { name: name.into(), rules }
    }

    /// The same rules with some settings changed. The name gains each one that made a difference,
    /// as in `classic finish=any`.
    pub fn with(&self, changes: &[(Key, String)]) -> Result<Self, Error> {
        let mut settings = self.rules.settings().clone();
        for (key, value) in changes {
            settings.set(*key, value).map_err(Error::input)?;
        }
        let rules = Rules::new(settings).map_err(|error| Error::input(error).about(&self.name))?;
        let mut made = rules.settings().changes_from(self.rules.settings());
        made.sort_by_key(|made| changes.iter().rposition(|change| change.0 == made.key));
        let name = made.iter().fold(self.name.clone(), |name, change| format!("{name} {change}"));
        Ok(Self { name, rules })
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

impl From<Preset> for RuleSet {
    fn from(preset: Preset) -> Self {
        Self::new(preset.name(), preset.rules())
    }
}
