//! A rule set inside an experiment.

use serde::{Deserialize, Serialize};
use trouble_reports::StoredRules;

use super::RuleSet;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    name: String,
    #[serde(default)]
    source: Option<String>,
    #[serde(default)]
    settings: StoredRules,
}

impl From<RuleSet> for Stored {
    fn from(RuleSet { name, rules, source }: RuleSet) -> Self {
        Self { name, source, settings: StoredRules(rules) }
    }
}

impl From<Stored> for RuleSet {
    fn from(Stored { name, source, settings }: Stored) -> Self {
        Self { name, rules: settings.0, source }
    }
}
