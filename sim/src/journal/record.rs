//! What a journal holds.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use itertools::Itertools;
use rangemap::RangeSet;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use trouble_engine::Key;

use super::version_1::{self, OldCall};
use crate::matchup::PreparedBot;
use crate::{Experiment, Shard};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) experiment: Experiment,
    pub(super) shard: Option<Shard>,
    /// Whether it has played all that it can.
    pub(super) is_finished: bool,
    /// How many settings there were when it began.
    #[serde(default = "settings_of_version_2")]
    pub(super) settings: usize,
    pub(super) notes: Notes,
    /// A digest of each of the weights and tables that it began with.
    pub(super) files: BTreeMap<PathBuf, u32>,
    /// By key, so that a later release finds its calls even if it makes others too.
    pub(super) calls: BTreeMap<String, Vec<Entry>>,
    /// They move to `calls` as the run comes to them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) calls_of_version_1: Vec<OldCall>,
    /// How far work has come that is not games, such as learning.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) checkpoint: Option<Box<RawValue>>,
    /// Single games that the results show, since a merge has no bots to play them again.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) transcripts: BTreeMap<String, Transcript>,
}

/// For each pop, the mover's bot, and the pop and the option in notation.
pub(crate) type Transcript = Vec<[String; 3]>;

fn settings_of_version_2() -> usize {
    Key::Opening as usize + 1
}

/// Sentences about the bots of a run, in an order that does not depend on when they were said.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// What the bots say of how they play.
    pub(crate) of_bots: BTreeSet<String>,
    /// Which bots were changed in the middle of the run.
    pub(crate) corrections: BTreeSet<String>,
}

/// What one process did of a call.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) bots: BotVersions,
    /// The games of each job.
    pub(crate) played: Vec<RangeSet<u64>>,
    pub(crate) sums: Box<RawValue>,
}

/// All that a journal has of a call.
#[derive(Default)]
pub(crate) struct SavedCall {
    pub(crate) entries: Vec<Entry>,
    /// Each with the jobs that it was for.
    pub(crate) of_version_1: Vec<(Range<usize>, OldCall)>,
}

/// Stands for the games that a call asks for, and their kind of tally.
pub(crate) struct CallKey {
    pub(super) name: String,
    pub(super) of_version_1: Vec<(Range<usize>, u32)>,
}

/// Tells apart bots of one name that may play differently.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BotVersions {
    /// A digest of what they play from, such as their files.
    pub(super) data: u32,
    /// By name, for those that have a revision.
    pub(super) revisions: BTreeMap<String, u64>,
}

impl Record {
    pub(super) fn new(experiment: Experiment, shard: Option<Shard>) -> Self {
        Self {
            experiment,
            shard,
            is_finished: false,
            settings: Key::ALL.len(),
            notes: Notes::default(),
            files: BTreeMap::new(),
            calls: BTreeMap::new(),
            calls_of_version_1: Vec::new(),
            checkpoint: None,
            transcripts: BTreeMap::new(),
        }
    }

    pub(super) fn is_of_first_release(&self) -> bool {
        self.settings == Key::FIRST_RELEASE.len()
    }

    pub(super) fn games(&self) -> u64 {
        let new = self.calls.values().flatten().flat_map(|entry| &entry.played);
        let old = self.calls_of_version_1.iter().flat_map(|call| call.entries.values());
        let runs = new.chain(old.map(|entry| &entry.games)).flat_map(RangeSet::iter);
        runs.map(|games| games.end - games.start).sum()
    }

    pub(super) fn saved(&self, key: &CallKey) -> SavedCall {
        let entries = self.calls.get(&key.name).cloned().unwrap_or_default();
        let pairs = key.of_version_1.iter().cartesian_product(&self.calls_of_version_1);
        let old = pairs.filter(|((_, digest), call)| call.jobs == *digest);
        let of_version_1 = old.map(|((jobs, _), call)| (jobs.clone(), call.clone())).collect();
        SavedCall { entries, of_version_1 }
    }

    /// Has one entry stand for all that was saved of its call.
    pub(super) fn replace(&mut self, key: &CallKey, entry: Entry) {
        let digests = || key.of_version_1.iter().map(|(_, digest)| digest);
        self.calls_of_version_1.retain(|call| !digests().contains(&call.jobs));
        self.calls.insert(key.name.clone(), vec![entry]);
    }

    /// The first way in which the two are of different runs, as each of them has it.
    pub(super) fn difference(&self, other: &Self) -> Option<[String; 2]> {
        let facts = self.experiment.facts().into_iter().zip_longest(other.experiment.facts());
        let facts = facts.map(|pair| pair.or_else(nothing_more, nothing_more));
        facts.map(<[String; 2]>::from).find(|[mine, theirs]| mine != theirs)
    }
}

fn nothing_more() -> String {
    "nothing more".to_owned()
}

impl Notes {
    pub(crate) fn all(&self) -> Vec<String> {
        self.of_bots.iter().chain(&self.corrections).cloned().collect()
    }

    pub(crate) fn corrections(&self) -> Vec<String> {
        self.corrections.iter().cloned().collect()
    }
}

impl CallKey {
    /// For a `tally` of this name, of jobs that have these descriptions.
    pub(crate) fn new(tally: &str, jobs: &[String]) -> Self {
        let name = format!("{tally} {} {:08x}", jobs.len(), digest(jobs));
        Self { name, of_version_1: version_1::digests(jobs) }
    }
}

pub(super) fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.into_iter().for_each(|part| hasher.update(part.as_ref()));
    hasher.finalize()
}

impl BotVersions {
    pub(crate) fn of<'a>(bots: impl Iterator<Item = &'a PreparedBot> + Clone) -> Self {
        let revised = bots.clone().filter(|bot| bot.factory.revision() != 0);
        Self {
            data: digest(bots.map(|bot| bot.factory.fingerprint().to_le_bytes())),
            revisions: revised.map(|bot| (bot.name.clone(), bot.factory.revision())).collect(),
        }
    }

    /// A note for each bot that was corrected between the two. None at all, if no correction
    /// explains why they play from other data.
    pub(super) fn corrections(&self, other: &Self) -> Option<Vec<String>> {
        let bots = self.revisions.keys().chain(other.revisions.keys()).unique();
        let corrected = bots.filter(|&bot| self.revisions.get(bot) != other.revisions.get(bot));
        let note = |bot| {
            format!(
                "The bot {bot} was changed after this run began, so these results mix the games \
                 of two versions of it."
            )
        };
        Some(corrected.map(note).collect_vec())
            .filter(|notes| !notes.is_empty() || self.data == other.data)
    }
}
