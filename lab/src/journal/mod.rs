//! The memory of a run: the tallies of its games so far, and in the end its results.

mod shard;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub use shard::Shard;

/// A run is refused beforehand if its journal is expected to need more bytes.
pub const LARGEST_JOURNAL: u64 = 1 << 30;

/// All that a run needs to go on, besides its experiment.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Its part of the games, unless it has them all.
    pub shard: Option<Shard>,
    /// Whether it has played all that it can, so that no bot has to be got ready.
    pub is_finished: bool,
    /// What the bots said of how they play.
    pub notes: BTreeSet<String>,
    /// The games of each call, under a digest of its jobs.
    pub calls: BTreeMap<String, Vec<Entry>>,
    /// How far work has come that is not games, such as learning.
    pub checkpoint: Option<Box<RawValue>>,
    /// Single games that the results show, since a merge has no bots to play them again.
    pub transcripts: BTreeMap<String, Transcript>,
    /// The results of a whole run, which open however the experiment's code changes.
    pub results: Option<Box<RawValue>>,
}

/// For each pop of a game: the mover's bot, and the pop and the option in notation.
pub type Transcript = Vec<[String; 3]>;

/// Some games of a call, which are kept or played again together.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry<Sums = Box<RawValue>> {
    /// The versions of those of its bots that can change.
    pub versions: BTreeSet<u32>,
    /// The games, by the index of their job.
    pub played: BTreeMap<usize, RangeSet<u64>>,
    /// What they add up to.
    pub sums: Sums,
}

impl Progress {
    pub fn games(&self) -> u64 {
        let played = self.calls.values().flatten().flat_map(|entry| entry.played.values());
        played.flat_map(RangeSet::iter).map(|games| games.end - games.start).sum()
    }

    /// Has the next run get the bots ready, and play again the games of any that has changed.
    pub fn reopen(&mut self) {
        (self.is_finished, self.results) = (false, None);
    }

    /// Whether no match-up of the two was played by different versions of a bot.
    pub fn has_bots_of(&self, other: &Self) -> bool {
        self.calls.iter().all(|(key, mine)| {
            let theirs = other.calls.get(key).into_iter().flatten();
            itertools::iproduct!(theirs, mine).all(|(theirs, mine)| mine.agrees_with(theirs))
        })
    }

    /// Adds the games of another shard of the same run.
    pub fn absorb(&mut self, shard: Self) {
        self.notes.extend(shard.notes);
        self.checkpoint = self.checkpoint.take().or(shard.checkpoint);
        self.transcripts.extend(shard.transcripts);
        for (key, mut entries) in shard.calls {
            let known = self.calls.entry(key).or_default();
            // Shards that were divided from a merged journal all have its games.
            entries.retain(|entry| known.iter().all(|old| old.played != entry.played));
            known.extend(entries);
        }
    }
}

impl Entry {
    /// An entry may cover more jobs than another, and so have more bots.
    fn agrees_with(&self, other: &Self) -> bool {
        self.versions.is_subset(&other.versions)
            || self.versions.is_superset(&other.versions)
            || self.played.keys().all(|job| !other.played.contains_key(job))
    }
}
