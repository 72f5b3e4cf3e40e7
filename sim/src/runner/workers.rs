//! The threads that play the games of a queue, and report each share that they finish.

use std::any::Any;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use trouble_bots::BotSpec;
use trouble_engine::Backend;

use super::Games;
use super::queue::Queue;
use crate::Error;

/// A thread's share grows until it takes this long: long enough to keep the lanes full, and short
/// enough to stop on time. Tallies are exact, so timing never reaches the results.
const SHARE_TIME: Duration = Duration::from_millis(100);
/// The most games in a share, which bounds the memory of a run.
const LARGEST_SHARE: u64 = 1 << 16;
/// After this long a thread goes on to the next job, so that a stopped run has some of each.
const TURN_TIME: Duration = Duration::from_secs(1);
/// Where bots are slow to start, a turn lasts this many times as long as that took.
const TURN_IN_STARTS: u32 = 100;

/// Some games of a job, played.
pub(super) struct Share<T> {
    pub(super) job: usize,
    pub(super) games: Range<u64>,
    pub(super) tally: T,
}

pub(super) enum Message<T> {
    Played(Share<T>),
    Failed(Error),
    Panicked(Box<dyn Any + Send>),
}

/// The threads own all that they use, so a run that is stopped need not wait for a slow bot.
pub(super) struct Workers<T> {
    queue: Arc<Queue>,
    messages: Receiver<Message<T>>,
}

struct Worker<T> {
    jobs: Arc<[Arc<dyn Games<T>>]>,
    queue: Arc<Queue>,
    messages: SyncSender<Message<T>>,
    backend: Backend,
}

impl<T: Send + 'static> Workers<T> {
    /// Starts to play, of each job, the runs of `games` with the same index.
    pub(super) fn start(
        jobs: Arc<[Arc<dyn Games<T>>]>,
        games: Vec<Vec<Range<u64>>>,
        pool: &ThreadPool,
        backend: Backend,
    ) -> Self {
        let threads = pool.current_num_threads();
        let queue = Arc::new(Queue::new(games, threads));
        let (sender, messages) = mpsc::sync_channel(4 * threads);
        for first_job in 0..threads {
            let (jobs, queue, messages) = (jobs.clone(), queue.clone(), sender.clone());
            pool.spawn(move || Worker { jobs, queue, messages, backend }.run(first_job));
        }
        Self { queue, messages }
    }

    /// The next message. The channel is disconnected once every thread has ended.
    pub(super) fn listen(&self, patience: Duration) -> Result<Message<T>, RecvTimeoutError> {
        self.messages.recv_timeout(patience)
    }

    /// Has each thread end after its share.
    pub(super) fn dismiss(&self) {
        self.queue.close();
    }
}

impl<T> Drop for Workers<T> {
    fn drop(&mut self) {
        self.queue.close();
    }
}

impl<T> Worker<T> {
    fn run(&self, first_job: usize) {
        let take_turns = || {
            let (mut first, mut pace) = (first_job, Pace { bots: &[], games: 1 });
            while let Some(job) = self.queue.next_job(first) {
                self.take_turn(job, &mut pace)?;
                first = job + 1;
            }
            Ok(())
        };
        // Nobody listens only where the run has been given up.
        _ = match panic::catch_unwind(AssertUnwindSafe(take_turns)) {
            Ok(Ok(())) => return,
            Ok(Err(error)) => self.messages.send(Message::Failed(error)),
            Err(payload) => self.messages.send(Message::Panicked(payload)),
        };
    }

    fn take_turn<'a>(&'a self, job: usize, pace: &mut Pace<'a>) -> Result<(), Error> {
        let (source, seated) = (&self.jobs[job], Instant::now());
        let block_size = source.block_size();
        if pace.bots != source.bots() {
            *pace = Pace { bots: source.bots(), games: 1 };
        }
        let Some(mut games) = self.queue.claim(job, pace.games, block_size) else { return Ok(()) };
        let mut play = source.start(self.backend)?;
        let turn_time = TURN_TIME.max(seated.elapsed() * TURN_IN_STARTS);
        loop {
            let started = Instant::now();
            let tally = play(games.clone())?;
            pace.learn(games.end - games.start, started.elapsed());
            _ = self.messages.send(Message::Played(Share { job, games, tally }));
            if seated.elapsed() > turn_time && self.queue.next_job(job + 1) != Some(job) {
                return Ok(());
            }
            let Some(next) = self.queue.claim(job, pace.games, block_size) else { return Ok(()) };
            games = next;
        }
    }
}

/// The games that these bots play in about [`SHARE_TIME`].
struct Pace<'a> {
    bots: &'a [BotSpec],
    games: u64,
}

impl Pace<'_> {
    fn learn(&mut self, games: u64, time: Duration) {
        let speed_up = SHARE_TIME.div_duration_f64(time).min(8.0);
        self.games = ((games as f64 * speed_up) as u64).clamp(1, LARGEST_SHARE);
    }
}
