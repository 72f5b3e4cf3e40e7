//! What makes two runs the same run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Error, RuleSet};

/// All that a user chose and that can change the results. The files that bots read are not known
/// until they play, so each call of the journal has a digest of those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    /// The command in its standard spelling, with the seed, and with no flag about output,
    /// machine or state.
    pub(crate) command: String,
    pub(super) seed: u64,
    /// Each `NAME=COMMAND` of `--external`.
    pub(crate) externals: Vec<String>,
    /// The text of a rule file for each name or path by which the command gives rules.
    rules: BTreeMap<String, String>,
}

impl Experiment {
    pub(crate) fn new<'a>(
        command: String,
        seed: u64,
        externals: Vec<String>,
        rules: impl IntoIterator<Item = (&'a String, &'a RuleSet)>,
    ) -> Self {
        let rules = rules.into_iter().map(|(given, rules)| (given.clone(), rules.to_toml()));
        Self { command, seed, externals, rules: rules.collect() }
    }

    /// The rule sets as they were when the run began, by the names that the command gives them.
    pub(crate) fn rule_sets(&self) -> Result<BTreeMap<String, RuleSet>, Error> {
        let read =
            |(given, text): (&String, &String)| Ok((given.clone(), RuleSet::from_toml(text)?));
        self.rules.iter().map(read).collect()
    }

    /// The first way in which the two differ, as each of them has it.
    pub(super) fn difference(&self, other: &Self) -> Option<[String; 2]> {
        let (mut mine, mut theirs) = (self.facts(), other.facts());
        loop {
            match [mine.next(), theirs.next()] {
                [None, None] => return None,
                [a, b] if a == b => {}
                pair => return Some(pair.map(|fact| fact.unwrap_or("nothing more".to_owned()))),
            }
        }
    }

    fn facts(&self) -> impl Iterator<Item = String> {
        let settings = self.rules.iter().flat_map(|(given, text)| {
            text.lines().map(move |setting| format!("{setting} in {given}"))
        });
        let externals = self.externals.iter().map(|external| format!("--external {external}"));
        [self.command.clone()].into_iter().chain(settings).chain(externals)
    }
}
