//! Two of the lab's values, with what only a front end can add to them: files, and commands.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use trouble_lab as lab;
use trouble_reports::command::command_of;

use crate::{Error, Runner, rule_file};

/// [Rules with a name](lab::RuleSet), which can be read from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSet(lab::RuleSet);

impl RuleSet {
    /// Finds the preset of this name, or else reads the rule file at this path.
    pub fn load(text: &str) -> Result<Self, Error> {
        rule_file::load(text).map(Self)
    }
}

impl Deref for RuleSet {
    type Target = lab::RuleSet;

    fn deref(&self) -> &lab::RuleSet {
        &self.0
    }
}

impl From<RuleSet> for lab::RuleSet {
    fn from(rules: RuleSet) -> Self {
        rules.0
    }
}

/// [An experiment of any kind](lab::Experiment), which has a command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Experiment(lab::Experiment);

impl Experiment {
    /// The command that repeats it, quoted for a POSIX shell. Rules that were not
    /// [loaded](RuleSet::load) stand in it as a rule file of their name.
    pub fn command(&self, runner: &Runner) -> String {
        let experiment = self.normalised(runner).unwrap_or_else(|_| self.0.clone());
        command_of(&experiment, runner.program()).to_string()
    }
}

impl Deref for Experiment {
    type Target = lab::Experiment;

    fn deref(&self) -> &lab::Experiment {
        &self.0
    }
}

impl<Kind: Into<lab::Experiment>> From<Kind> for Experiment {
    fn from(kind: Kind) -> Self {
        Self(kind.into())
    }
}
