//! Shares games out among threads.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use trouble_engine::Backend;
use trouble_reports::MatchResult;

use super::Matchup;
use super::table::Table;
use super::tally::Tally;
use super::wins::Wins;
use crate::Error;

/// A thread's share grows until it takes this long: long enough to keep the lanes full, and short
/// enough for a smooth progress bar. Tallies are exact, so timing never reaches the results.
const SHARE_TIME: Duration = Duration::from_millis(100);
/// The most games in a share, which bounds the memory of a run.
const LARGEST_SHARE: u64 = 1 << 16;

/// Plays games in parallel. Nothing that is set here changes their results.
#[derive(Clone)]
pub struct Runner {
    threads: usize,
    backend: Backend,
    progress: Arc<dyn Fn(u64) + Send + Sync>,
}

/// Some games of a match-up, of which the first begins a block.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub(crate) matchup: &'a Matchup,
    pub(crate) games: Range<u64>,
}

impl Default for Runner {
    /// Uses every core and the best backend.
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { threads, backend: Backend::best(), progress: Arc::new(|_| ()) }
    }
}

impl Runner {
    /// Uses this many threads.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// Uses this instruction set.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Calls `progress`, from any thread, with the number of games that have just been played.
    pub fn with_progress(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Plays the first `games` of a match-up.
    pub fn play_match(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        Ok(self.play::<Wins<false>>(&[Job { matchup, games: 0..games }])?[0].result(matchup))
    }

    /// As [`play_match`](Self::play_match), and tells each entrant's seats apart.
    pub fn play_match_by_seat(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        Ok(self.play::<Wins<true>>(&[Job { matchup, games: 0..games }])?[0].result(matchup))
    }

    /// Plays every job, and gives a tally for each.
    pub(crate) fn play<T: Tally>(&self, jobs: &[Job]) -> Result<Vec<T>, Error> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().map_err(|e| {
                Error::failed(format!(
                    "cannot start {} threads ({e}); lower --threads",
                    self.threads
                ))
            })?;
        let queue = Mutex::new(Queue { jobs: jobs.to_vec(), current: 0, threads: self.threads });
        let tallies: Vec<_> = jobs.iter().map(|job| Mutex::new(T::new(job.matchup))).collect();
        let outcomes = pool.broadcast(|_| {
            let _stop_others = CloseOnDrop(&queue);
            self.work(&queue, &tallies)
        });
        outcomes.into_iter().collect::<Result<(), Error>>()?;
        let unlocked = |tally: Mutex<T>| tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(tallies.into_iter().map(unlocked).collect())
    }

    fn work<T: Tally>(&self, queue: &Mutex<Queue>, tallies: &[Mutex<T>]) -> Result<(), Error> {
        loop {
            let Some((index, matchup)) = lock(queue).next_job() else { return Ok(()) };
            let mut table = Table::new(matchup, self.backend)?;
            let mut wanted = 1;
            loop {
                let Some(games) = lock(queue).claim(index, wanted) else { break };
                let (count, started) = (games.end - games.start, Instant::now());
                let tally = table.tally(games)?;
                lock(&tallies[index]).merge(tally);
                (self.progress)(count);
                let speed_up = SHARE_TIME.div_duration_f64(started.elapsed()).min(8.0);
                wanted = ((count as f64 * speed_up) as u64).clamp(1, LARGEST_SHARE);
            }
        }
    }
}

/// The games that no thread has claimed yet.
struct Queue<'a> {
    jobs: Vec<Job<'a>>,
    current: usize,
    threads: usize,
}

impl<'a> Queue<'a> {
    fn next_job(&mut self) -> Option<(usize, &'a Matchup)> {
        while self.jobs.get(self.current)?.games.is_empty() {
            self.current += 1;
        }
        Some((self.current, self.jobs[self.current].matchup))
    }

    /// About `wanted` games in whole blocks, and fewer near the end so that threads end together.
    fn claim(&mut self, index: usize, wanted: u64) -> Option<Range<u64>> {
        const WORTH_SPLITTING: u64 = 1024;
        let Job { matchup, games } =
            self.jobs.get_mut(index).filter(|job| !job.games.is_empty())?;
        let fair_share = (games.end - games.start).div_ceil(self.threads as u64);
        let count = wanted.min(fair_share.max(WORTH_SPLITTING));
        let count = count.next_multiple_of(matchup.schedule.block_size() as u64);
        let claimed = games.start..games.end.min(games.start + count);
        games.start = claimed.end;
        Some(claimed)
    }
}

/// A thread that stops has found the queue empty, or has failed: either way nothing is left to do.
struct CloseOnDrop<'a, 'b>(&'a Mutex<Queue<'b>>);

impl Drop for CloseOnDrop<'_, '_> {
    fn drop(&mut self) {
        lock(self.0).jobs.clear();
    }
}

/// A panic is passed on by the thread pool, so a poisoned lock adds nothing to know.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
