//! Plays the games of an experiment on many threads.
//!
//! A [`Runner`] says how, and a [`Run`] is one experiment in progress. Each of its calls gives
//! jobs to the [`workers`], and adds the shares that they finish to a [`ledger`].

mod call;
mod job;
mod ledger;
mod queue;
mod run;
mod stop;
mod store;
#[cfg(test)]
mod tests;
mod threads;
mod workers;

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use trouble_bots::Registry;
use trouble_engine::Backend;

use crate::Error;
pub use call::{Call, Description};
pub(crate) use job::{Games, Job, Play};
pub(crate) use run::Run;
pub use stop::Stop;
pub use store::{Keeper, OpenJournal, Store};
pub use threads::Threads;
use threads::{ThreadWork, ThreadWrapper};

/// How experiments are run: with which bots, on which threads, and who hears of their progress.
/// The threads, the backend and interruptions never change their results.
#[derive(Clone)]
pub struct Runner {
    /// With none, it plays on the thread that calls it.
    threads: usize,
    pub(crate) backend: Backend,
    pub(crate) registry: Registry,
    program: String,
    pub(crate) journal: Option<Arc<dyn Store>>,
    stop: Stop,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
    thread_wrapper: ThreadWrapper,
    clock: Clock,
}

/// Tells the time since some fixed moment. It only sizes the shares of games that are played at once.
pub type Clock = fn() -> Duration;

/// What a run tells its [listener](Runner::with_listener).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage begins, whose games are counted from 0.
    Stage(&'a str),
    /// The games of this stage. Those that a journal has, or another shard, are in neither count.
    Games {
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
    /// How much of a training or a solve is done, from 0 to 1.
    Learned(f64),
    /// Something that the user should read.
    Note(&'a str),
    /// Something that went wrong, but does not end the run.
    Warning(&'a str),
}

impl Default for Runner {
    /// Uses every core, the best backend and the built-in bots.
    fn default() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self {
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            backend: Backend::best(),
            registry: Registry::standard(),
            program: "sim".to_owned(),
            journal: None,
            stop: Stop::default(),
            listener: Arc::new(|_| ()),
            thread_wrapper: Arc::new(|work| work()),
            clock: || START.elapsed(),
        }
    }
}

impl Runner {
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// Starts no thread, as a browser needs. A run then stops only between shares of games.
    pub fn inline(self) -> Self {
        Self { threads: 0, ..self }
    }

    /// Reads the time from `clock`, where the system has none.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Finds the bots that experiments name in this registry.
    pub fn with_registry(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// Names this program in the commands of reports, in place of `sim`: one that has your bots.
    pub fn with_program(self, program: impl Into<String>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Plays no game of an experiment that `journal` has, and adds the others to it.
    pub fn with_journal(self, journal: impl Store + 'static) -> Self {
        Self { journal: Some(Arc::new(journal)), ..self }
    }

    /// Ends early when `stop` is requested.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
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

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Whether its [`Stop`] has been requested.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_requested()
    }

    /// The name of the program that has those bots.
    pub fn program(&self) -> &str {
        &self.program
    }

    /// Passes an event on to the listener.
    pub fn tell(&self, event: Event) {
        (self.listener)(event);
    }

    /// Starts its threads, for work that is no experiment.
    pub fn threads(&self) -> Result<Threads, Error> {
        Threads::start(self.threads, &self.thread_wrapper)
    }
}
