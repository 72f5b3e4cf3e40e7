//! What a journal holds.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Key;
use trouble_lab::journal::Progress;
use trouble_lab::{Experiment, RuleSet};
use trouble_reports::command::command_of;

use crate::upgrade::OldState;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) experiment: Experiment,
    /// A digest of each file that its bots read, so that a finished run can tell if one changes.
    pub(super) files: BTreeMap<PathBuf, u32>,
    pub(super) progress: Progress,
    /// What an earlier release saved in place of its progress. How that is upgraded depends on what
    /// it is then used for.
    #[serde(skip)]
    pub(super) old: Option<Arc<OldState>>,
}

impl State {
    pub(super) fn new(experiment: Experiment, progress: Progress) -> Self {
        Self { experiment, files: BTreeMap::new(), progress, old: None }
    }

    pub(super) fn of_old(old: OldState) -> Self {
        let progress = Progress { shard: old.shard, ..Progress::default() };
        let state = Self::new(old.experiment.clone(), progress);
        Self { old: Some(old.into()), ..state }
    }

    pub(super) fn games(&self) -> u64 {
        self.old.as_ref().map_or(self.progress.games(), |old| old.games())
    }

    /// The release that began it, counted from 1. Today's comes after them all.
    pub(super) fn release(&self) -> u32 {
        self.old.as_ref().map_or(u32::MAX, |old| old.release())
    }

    /// What the command of `experiment` meant to that release.
    pub(super) fn meaning_of(&self, experiment: &Experiment) -> Experiment {
        self.old.as_ref().map_or_else(|| experiment.clone(), |old| old.meaning_of(experiment))
    }

    /// Its games, as those of `experiment`. To be compared with games of another release, old ones
    /// need a `check_of_bots` against today's.
    pub(super) fn upgraded(self, experiment: Experiment, check_of_bots: bool) -> Self {
        let progress = self.old.map_or(self.progress, |it| it.progress(&experiment, check_of_bots));
        Self { experiment, files: self.files, progress, old: None }
    }
}

/// If the two are not the same run: the first thing in which they differ, as each of them has it.
pub(super) fn difference(both: [&Experiment; 2]) -> Option<[String; 2]> {
    let describe = |experiment: &Experiment| {
        let of_rules = |set: &RuleSet| {
            let settings = Key::ALL.iter().map(|&key| set.rules().settings().setting(key));
            let settings = settings.map(|it| format!("{} = {}", it.key, it.value.to_toml()));
            let lines = std::iter::once(format!("the name {}", set.name())).chain(settings);
            lines.map(|line| format!("{line} in {}", set.source())).collect_vec()
        };
        let settings = experiment.setup().rules.iter().flat_map(of_rules);
        std::iter::once(command_of(experiment, "sim").to_string()).chain(settings).collect_vec()
    };
    (both[0] != both[1]).then(|| {
        let [one, other] = both.map(describe);
        let first = one.iter().zip(&other).position(|(one, other)| one != other).unwrap_or(0);
        [one, other].map(|mut lines| lines.swap_remove(first))
    })
}
