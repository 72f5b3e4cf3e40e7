//! What every kind of experiment supplies, and what comes of one.

use std::fmt::Debug;
use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use trouble_engine::Preset;

use crate::runner::Run;
use crate::{Error, Runner};

/// A kind of experiment.
pub trait Kind: Clone + Debug + PartialEq + Serialize + DeserializeOwned {
    /// What it finds. Folders and state files store this, so it holds no NaN and no infinity.
    type Findings: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
}

/// How a kind of experiment is played.
pub(super) trait Plan: Kind {
    /// The rule sets that it plays if it is given none.
    fn usual_rules(&self) -> &'static [Preset] {
        &[Preset::Classic]
    }

    /// The name of every bot.
    fn bots(&mut self) -> Vec<&mut String>;

    /// Puts its other fields in their one form, where several mean the same.
    fn normalise(&mut self, _runner: &Runner) -> Result<(), Error> {
        Ok(())
    }

    /// Plays, and gives what findings there are. It may fail instead where they are partial.
    fn play(&self, run: &Run) -> Result<Option<Self::Findings>, Error>;
}

/// The results of one kind of experiment. It dereferences to its findings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Answer<K: Kind> {
    /// What was asked, [normalised](super::Experiment::normalised).
    pub experiment: K,
    /// The name of the program that ran it, which may be someone's own build.
    pub program: String,
    /// The version of this library in that program.
    pub version: String,
    /// What the bots said of how they play, such as that they had to learn the rules first.
    pub notes: Vec<String>,
    pub findings: K::Findings,
}

impl<K: Kind> Deref for Answer<K> {
    type Target = K::Findings;

    fn deref(&self) -> &K::Findings {
        &self.findings
    }
}

/// Plays an experiment, unless there is nothing to show for it.
pub(super) fn answer<K: Plan>(experiment: &K, run: &Run) -> Result<Option<Answer<K>>, Error> {
    Ok(experiment.play(run)?.map(|findings| Answer {
        experiment: experiment.clone(),
        program: run.runner.program().to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        notes: run.notes(),
        findings,
    }))
}
