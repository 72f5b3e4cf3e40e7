//! Plays jobs on many threads, and keeps their journal.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use trouble_engine::Backend;
use trouble_reports::MatchResult;

use super::crew::{Crew, Report};
use super::ledger::Ledger;
use super::tally::Tally;
use super::wins::Wins;
use super::{CallKey, Journal, Matchup, Shard, Stop};
use crate::Error;

/// How often a run looks for a request to stop, however slow its games.
const TICK: Duration = Duration::from_millis(50);
/// How long a run that must stop waits for the shares in hand.
const GRACE: Duration = Duration::from_millis(300);

type Count = Arc<dyn Fn(u64) + Send + Sync>;

/// Plays games in parallel. Nothing that is set here changes their results.
#[derive(Clone)]
pub struct Runner {
    threads: usize,
    backend: Backend,
    progress: Count,
    skipped: Count,
    journal: Option<Arc<Mutex<dyn Journal>>>,
    shard: Shard,
    stop: Stop,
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
        Self {
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            backend: Backend::best(),
            progress: Arc::new(|_| ()),
            skipped: Arc::new(|_| ()),
            journal: None,
            shard: Shard::WHOLE,
            stop: Stop::default(),
        }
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

    /// Calls `skipped` with numbers of games that are in the journal, or are another shard's.
    pub(crate) fn with_skipped(self, skipped: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { skipped: Arc::new(skipped), ..self }
    }

    /// Plays no game that `journal` has, and adds the others to it.
    pub(crate) fn with_journal(self, journal: Arc<Mutex<dyn Journal>>) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// Plays only this part of every job.
    pub(crate) fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Ends early when `stop` is requested.
    pub(crate) fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Whether it has left games unplayed on request.
    pub(crate) fn was_stopped(&self) -> bool {
        self.stop.was_obeyed()
    }

    /// Plays the first `games` of a match-up.
    pub fn play_match(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        Ok(self.play::<Wins<false>>(&[Job { matchup, games: 0..games }])?[0].result(matchup))
    }

    /// As [`play_match`](Self::play_match), and tells each entrant's seats apart.
    pub fn play_match_by_seat(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        Ok(self.play::<Wins<true>>(&[Job { matchup, games: 0..games }])?[0].result(matchup))
    }

    /// Plays every job, and gives a tally for each. Being stopped is an error.
    pub(crate) fn play<T: Tally>(&self, jobs: &[Job]) -> Result<Vec<T>, Error> {
        self.unless_stopped(self.play_until_stopped(jobs)?)
    }

    /// For results that are of no use unless they are whole.
    pub(crate) fn unless_stopped<T>(&self, results: T) -> Result<T, Error> {
        if self.was_stopped() { Err(Error::interrupted("Interrupted.")) } else { Ok(results) }
    }

    /// As [`play`](Self::play), but once it is stopped it gives the tallies so far.
    pub(crate) fn play_until_stopped<T: Tally>(&self, jobs: &[Job]) -> Result<Vec<T>, Error> {
        let mut ledger = Ledger::new(jobs);
        if let Some(mut journal) = self.journal() {
            let earlier = journal.next_call(CallKey::of(jobs))?;
            earlier.into_iter().try_for_each(|entries| ledger.restore(entries))?;
        }
        let missing = self.missing(jobs, &ledger);
        let to_play = count(missing.iter().flatten());
        (self.skipped)(count(jobs.iter().map(|job| &job.games)) - to_play);

        if to_play > 0 && !self.stop.is_requested() {
            let matchups = jobs.iter().map(|job| job.matchup.clone()).collect();
            let crew = Crew::start(matchups, missing, &self.pool()?, self.backend);
            let outcome = self.follow(&crew, &mut ledger);
            if let Some(mut journal) = self.journal() {
                journal.record(ledger.take_changes());
            }
            outcome?;
        }
        if self.missing(jobs, &ledger).iter().any(|games| !games.is_empty()) {
            self.stop.obey();
        }
        Ok(ledger.into_tallies())
    }

    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool, Error> {
        let threads = self.threads;
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::failed(format!("cannot start {threads} threads ({error}); lower --threads"))
        })
    }

    /// For each job, this shard's games that the ledger lacks.
    fn missing<T: Tally>(&self, jobs: &[Job], ledger: &Ledger<T>) -> Vec<Vec<Range<u64>>> {
        let missing = |(index, Job { matchup, games }): (usize, &Job)| {
            let block_size = matchup.schedule.block_size() as u64;
            ledger.missing(index, &self.shard.part(index, games, block_size))
        };
        jobs.iter().enumerate().map(missing).collect()
    }

    /// Gathers the crew's reports until it has ended, or has outstayed a request to stop.
    fn follow<T: Tally>(&self, crew: &Crew<T>, ledger: &mut Ledger<T>) -> Result<(), Error> {
        let (mut failure, mut stopped) = (None, None::<Instant>);
        while stopped.is_none_or(|since| since.elapsed() < GRACE) {
            match crew.report(TICK) {
                Ok(Report::Played(share)) => {
                    (self.progress)(share.games.end - share.games.start);
                    ledger.add(share);
                }
                Ok(Report::Failed(error)) => failure = failure.or(Some(error)),
                Ok(Report::Panicked(payload)) => panic::resume_unwind(payload),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Some(mut journal) = self.journal().filter(|journal| journal.is_due()) {
                journal.record(ledger.take_changes());
                failure = failure.or(journal.save().err());
            }
            stopped = stopped.or(self.stop.is_requested().then(Instant::now));
            if stopped.is_some() || failure.is_some() {
                crew.dismiss();
            }
        }
        // A signal may reach a bot's process too, and its end is then no fault of its own.
        failure.filter(|_| !self.stop.is_requested()).map_or(Ok(()), Err)
    }

    fn journal(&self) -> Option<MutexGuard<'_, dyn Journal + 'static>> {
        Some(self.journal.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn count<'a>(runs: impl Iterator<Item = &'a Range<u64>>) -> u64 {
    runs.map(|games| games.end - games.start).sum()
}

#[cfg(test)]
mod tests {
    use trouble_bots::Registry;
    use trouble_engine::Preset;
    use trouble_reports::stats::CONFIDENCE;

    use super::*;

    fn matchup() -> Matchup {
        let bots = ["greedy", "random"].map(|bot| Registry::standard().parse(bot).unwrap());
        Matchup::new(&Preset::Classic.into(), &bots, 1).unwrap()
    }

    fn play(matchup: &Matchup, games: Range<u64>) -> Wins<true> {
        Runner::default().play(&[Job { matchup, games }]).unwrap().remove(0)
    }

    #[test]
    fn games_past_32_bits_have_dice_of_their_own() {
        let matchup = matchup();
        let [near, far] = [0, 2 << 32].map(|first| play(&matchup, first..first + 1000));
        assert_eq!(far.result(&matchup).games(), 1000);
        assert_ne!(near, far);
    }

    #[test]
    fn counters_hold_to_a_trillion_games_also_through_json() {
        let matchup = matchup();
        let mut tally = play(&matchup, 0..1000);
        let few = tally.result(&matchup);
        for _ in 0..30 {
            tally.merge(serde_json::from_str(&serde_json::to_string(&tally).unwrap()).unwrap());
        }
        let many = tally.result(&matchup);
        assert_eq!(many.games(), 1000 << 30);
        assert_eq!(many.pops.amount(), few.pops.amount() << 30);
        assert_eq!(many.entrants[0].wins.amount(), few.entrants[0].wins.amount() << 30);
        let width = |result: &MatchResult| {
            let (low, high) = result.entrants[0].wins.rate(CONFIDENCE).unwrap().interval.unwrap();
            high - low
        };
        let narrowing = width(&few) / width(&many) / f64::from(1 << 15);
        assert!((0.99..1.01).contains(&narrowing), "{narrowing}");
    }
}
