//! The tallies of one call so far, and the games that they cover.

use std::collections::BTreeSet;
use std::ops::Range;

use super::crew::Share;
use super::tally::Tally;
use super::{Entries, Entry, GameSet, Job};
use crate::Error;

pub(super) struct Ledger<T> {
    jobs: Vec<(GameSet, T)>,
    /// The jobs that the journal is behind on.
    changed: BTreeSet<usize>,
}

impl<T: Tally> Ledger<T> {
    pub(super) fn new(jobs: &[Job]) -> Self {
        let jobs = jobs.iter().map(|job| (GameSet::default(), T::new(job.matchup))).collect();
        Self { jobs, changed: BTreeSet::new() }
    }

    /// Adds the work of an earlier process.
    pub(super) fn restore(&mut self, entries: Entries) -> Result<(), Error> {
        let misfit = || Error::input("the saved tallies are not those of this build of sim");
        for (job, entry) in entries {
            let (games, tally) = self.jobs.get_mut(job).ok_or_else(misfit)?;
            tally.merge(serde_json::from_str(entry.tally.get()).map_err(|_| misfit())?);
            entry.games.runs().for_each(|run| games.add(run));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, share: Share<T>) {
        let (games, tally) = &mut self.jobs[share.job];
        games.add(share.games);
        tally.merge(share.tally);
        self.changed.insert(share.job);
    }

    /// The runs of these games of a job that are still to be played.
    pub(super) fn missing(&self, job: usize, games: &Range<u64>) -> Vec<Range<u64>> {
        self.jobs[job].0.missing_from(games)
    }

    /// The entries that have changed since this was last called.
    pub(super) fn take_changes(&mut self) -> Entries {
        let entry = |job: usize| {
            let (games, tally) = &self.jobs[job];
            let tally = serde_json::value::to_raw_value(tally).expect("a tally is only integers");
            (job, Entry { games: games.clone(), tally })
        };
        std::mem::take(&mut self.changed).into_iter().map(entry).collect()
    }

    pub(super) fn into_tallies(self) -> Vec<T> {
        self.jobs.into_iter().map(|(_, tally)| tally).collect()
    }
}
