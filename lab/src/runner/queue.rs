//! The games that no thread has claimed yet.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Below this, the last games of a job are not worth dividing among threads.
const WORTH_SPLITTING: u64 = 1024;

pub(super) struct Queue {
    /// For each job, runs of games that begin a block, the earliest last.
    waiting: Mutex<Vec<Vec<Range<u64>>>>,
    threads: u64,
}

impl Queue {
    pub(super) fn new(mut waiting: Vec<Vec<Range<u64>>>, threads: usize) -> Self {
        waiting.iter_mut().for_each(|games| games.reverse());
        Self { waiting: Mutex::new(waiting), threads: threads as u64 }
    }

    /// The first job with games left, going round from `first`.
    pub(super) fn next_job(&self, first: usize) -> Option<usize> {
        let waiting = self.lock();
        let mut jobs = (first..first + waiting.len()).map(|job| job % waiting.len());
        jobs.find(|&job| !waiting[job].is_empty())
    }

    /// About `wanted` games in whole blocks, and fewer near the end so that threads end together.
    pub(super) fn claim(&self, job: usize, wanted: u64, block_size: u64) -> Option<Range<u64>> {
        let mut waiting = self.lock();
        let runs = waiting.get_mut(job)?;
        let games = runs.pop()?;
        let fair_share = (games.end - games.start).div_ceil(self.threads);
        let count = wanted.min(fair_share.max(WORTH_SPLITTING)).next_multiple_of(block_size);
        let end = games.end.min(games.start + count);
        runs.extend((end < games.end).then_some(end..games.end));
        Some(games.start..end)
    }

    /// Gives out no more games.
    pub(super) fn close(&self) {
        self.lock().clear();
    }

    /// A panic is passed on to the caller, so a poisoned lock adds nothing to know.
    fn lock(&self) -> MutexGuard<'_, Vec<Vec<Range<u64>>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
