//! The sums of one call so far, and the games that they cover.

use std::ops::Range;

use rangemap::RangeSet;

use super::workers::Share;
use super::{Job, Saved, Shard, Totals};
use crate::Error;
use crate::journal::{BotVersions, Entry, OldCall, SavedCall};

/// Pools the tallies `T` of all jobs into the sums `P`.
pub(super) struct Ledger<'a, T, P> {
    jobs: &'a [Job<T>],
    pool: &'a dyn Fn(&mut P, usize, &T),
    /// For each job.
    played: Vec<RangeSet<u64>>,
    pub(super) sums: P,
    /// Whether the journal is behind.
    has_news: bool,
}

impl<'a, T: Saved, P: Totals> Ledger<'a, T, P> {
    pub(super) fn new(jobs: &'a [Job<T>], pool: &'a dyn Fn(&mut P, usize, &T)) -> Self {
        let played = vec![RangeSet::new(); jobs.len()];
        Self { jobs, pool, played, sums: P::default(), has_news: false }
    }

    pub(super) fn add(&mut self, Share { job, games, tally }: Share<T>) {
        self.played[job].insert(games);
        (self.pool)(&mut self.sums, job, &tally);
        self.has_news = true;
    }

    /// Adds the work of earlier processes, and gives the bots that they had for which jobs.
    pub(super) fn restore(
        &mut self,
        saved: SavedCall,
    ) -> Result<Vec<(Range<usize>, BotVersions)>, Error> {
        let mut bots = Vec::new();
        for entry in saved.entries {
            self.sums.merge(&serde_json::from_str(entry.sums.get()).map_err(|_| misfit())?);
            entry.played.iter().enumerate().try_for_each(|(job, games)| self.note(job, games))?;
            bots.push((0..self.jobs.len(), entry.bots));
        }
        for (jobs, call) in saved.of_version_1 {
            if self.restore_old(jobs.start, &call)? {
                bots.push((jobs, call.bots));
            }
        }
        Ok(bots)
    }

    /// Adds a call of version 1 that began at job `first`, if it has tallies of this kind.
    fn restore_old(&mut self, first: usize, call: &OldCall) -> Result<bool, Error> {
        for (job, entry) in &call.entries {
            let players = self.jobs[first].source.bots().len() as u64;
            let Some(tally) = T::from_version_1(entry.tally.get(), players) else {
                return Ok(false);
            };
            // A search may have made the same call twice.
            let is_known = |played: &RangeSet<u64>| {
                entry.games.iter().all(|run| played.gaps(run).next().is_none())
            };
            if !self.played.get(first + job).is_some_and(is_known) {
                self.note(first + job, &entry.games)?;
                (self.pool)(&mut self.sums, first + job, &tally);
                self.has_news = true;
            }
        }
        Ok(true)
    }

    fn note(&mut self, job: usize, games: &RangeSet<u64>) -> Result<(), Error> {
        let is_new = |played: &&mut RangeSet<u64>| !games.iter().any(|run| played.overlaps(run));
        let played = self.played.get_mut(job).filter(is_new).ok_or_else(misfit)?;
        played.extend(games.iter().cloned());
        Ok(())
    }

    /// For each job, the runs of a shard's games that are still to be played.
    pub(super) fn missing(&self, shard: Shard) -> Vec<Vec<Range<u64>>> {
        let missing = |(index, Job { source, games }): (usize, &Job<T>)| {
            self.played[index].gaps(&shard.part(index, games, source.block_size())).collect()
        };
        self.jobs.iter().enumerate().map(missing).collect()
    }

    /// Whether anything has changed since this was last asked.
    pub(super) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    pub(super) fn entry(&self, bots: BotVersions) -> Entry {
        let sums = serde_json::value::to_raw_value(&self.sums).expect("sums are only integers");
        Entry { bots, played: self.played.clone(), sums }
    }
}

fn misfit() -> Error {
    Error::input("the saved tallies do not fit this experiment; begin it afresh").of(&["journal"])
}
