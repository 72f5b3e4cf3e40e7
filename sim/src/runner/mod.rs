//! Plays the games of an experiment on many threads.
//!
//! A [`Runner`] says how, and a [`Run`] is one experiment in progress. Each of its calls gives
//! jobs to the [`workers`], and adds the shares that they finish to a [`ledger`].

mod job;
mod ledger;
mod preparation;
mod queue;
mod run;
mod shard;
mod stop;
mod workers;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use trouble_bots::Registry;
use trouble_engine::Backend;
use trouble_reports::MatchResult;

use crate::tally::{MatchTally, Wins};
use crate::{Error, External, Journal, Matchup};
pub(crate) use job::{Games, Job, Play, Saved, Totals};
pub(crate) use preparation::Lineup;
pub(crate) use run::Run;
pub use shard::Shard;
pub use stop::Stop;

/// How experiments are run: with which bots, on which threads, and who hears of their progress.
/// The threads, the backend and interruptions never change their results.
#[derive(Clone)]
pub struct Runner {
    threads: usize,
    pub(crate) backend: Backend,
    pub(crate) registry: Registry,
    pub(crate) external_timeout: Duration,
    pub(crate) program: String,
    pub(crate) journal: Option<Journal>,
    stop: Stop,
    progress: Arc<dyn Fn(u64) + Send + Sync>,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
    thread_wrapper: Arc<dyn Fn(ThreadWork) + Send + Sync>,
}

/// All that one thread of a run does.
type ThreadWork = Box<dyn FnOnce() + Send>;

/// What a run tells its [listener](Runner::with_listener).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage begins, whose games are counted from 0.
    Stage(&'a str),
    /// The games of this stage. Those that a journal has, or another shard, are in neither count.
    Games {
        /// Those that have been played.
        played: u64,
        /// Those that it is expected to have in all, if that is known.
        expected: Option<u64>,
    },
    /// Bots are learning the rules that they are to play.
    #[non_exhaustive]
    Learning {
        /// The rule sets that they are ready for, each counted once for each number of players.
        ready: usize,
        /// All the rule sets, counted likewise.
        rule_sets: usize,
        /// The pops of self-play so far.
        pops: u64,
    },
    /// How much of a training is done, from 0 to 1.
    Learned(f64),
    /// Something that the user should read.
    Note(&'a str),
    /// Something that went wrong, but does not end the run.
    Warning(&'a str),
}

impl Default for Runner {
    /// Uses every core, the best backend and the built-in bots.
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            backend: Backend::best(),
            registry: Registry::standard(),
            external_timeout: External::DEFAULT_TIMEOUT,
            program: "sim".to_owned(),
            journal: None,
            stop: Stop::default(),
            progress: Arc::new(|_| ()),
            listener: Arc::new(|_| ()),
            thread_wrapper: Arc::new(|work| work()),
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

    /// Finds the bots that experiments name in this registry.
    pub fn with_registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// Gives each [`External`] bot this long to start, and for each answer.
    pub fn with_external_timeout(self, external_timeout: Duration) -> Self {
        Self { external_timeout, ..self }
    }

    /// Names this program in the commands of reports, in place of `sim`: one that has your bots.
    pub fn with_program(self, program: impl Into<String>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Plays no game of an experiment that `journal` has, and adds the others to it.
    pub fn with_journal(self, journal: Journal) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// Ends early when `stop` is requested.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Calls `progress`, from any thread, with the number of games that have just been played.
    pub fn with_progress(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Arc::new(progress), ..self }
    }

    /// Tells `listener` how a run is getting on, on the thread that began it.
    pub fn with_listener(self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Has each thread that plays call `wrapper` with all its work, which that must run. It is the
    /// place for what bots need once for each thread, such as the state of an interpreter.
    pub fn with_thread_wrapper(self, wrapper: impl Fn(ThreadWork) + Send + Sync + 'static) -> Self {
        Self { thread_wrapper: Arc::new(wrapper), ..self }
    }

    /// Plays the first `games` of a match-up, with no journal.
    pub fn play_match(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        self.play_wins::<false>(matchup, games)
    }

    /// As [`play_match`](Self::play_match), and tells each entrant's seats apart.
    pub fn play_match_by_seat(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        self.play_wins::<true>(matchup, games)
    }

    fn play_wins<const BY_SEAT: bool>(
        &self,
        matchup: &Matchup,
        games: u64,
    ) -> Result<MatchResult, Error> {
        let job = Job::new(matchup.clone(), 0..games);
        Ok(Run::new(self, None)?.play_whole::<Wins<BY_SEAT>>(&[job])?[0].result(matchup))
    }

    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool, Error> {
        let threads = self.threads;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|thread| {
            let wrapper = self.thread_wrapper.clone();
            std::thread::Builder::new().spawn(move || wrapper(Box::new(|| thread.run()))).map(drop)
        });
        pool.build().map_err(|error| {
            let message = format!("cannot start {threads} threads ({error}); use fewer");
            Error::failed(message).of(&["threads"])
        })
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use trouble_engine::Preset;
    use trouble_reports::stats::{CONFIDENCE, Sums};

    use super::*;

    fn matchup() -> Matchup {
        let bots = ["greedy", "random"].map(|bot| Registry::standard().parse(bot).unwrap());
        Matchup::new(&Preset::Classic.into(), &bots, 1).unwrap()
    }

    fn play(matchup: &Matchup, games: Range<u64>) -> Wins<true> {
        let job = Job::new(matchup.clone(), games);
        Run::new(&Runner::default(), None).unwrap().play(&[job]).unwrap().remove(0)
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
            tally.merge(&serde_json::from_str(&serde_json::to_string(&tally).unwrap()).unwrap());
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
