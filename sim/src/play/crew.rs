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

use super::Matchup;
use super::queue::Queue;
use super::table::Table;
use super::tally::Tally;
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

pub(super) enum Report<T> {
    Played(Share<T>),
    Failed(Error),
    Panicked(Box<dyn Any + Send>),
}

/// The threads own all that they use, so a run that is stopped need not wait for a slow bot.
pub(super) struct Crew<T> {
    work: Arc<Work>,
    reports: Receiver<Report<T>>,
}

struct Work {
    matchups: Vec<Matchup>,
    queue: Queue,
    backend: Backend,
}

impl<T: Tally> Crew<T> {
    /// Starts to play, of each match-up, the runs of `games` with the same index.
    pub(super) fn start(
        matchups: Vec<Matchup>,
        games: Vec<Vec<Range<u64>>>,
        pool: &ThreadPool,
        backend: Backend,
    ) -> Self {
        let threads = pool.current_num_threads();
        let work = Arc::new(Work { matchups, queue: Queue::new(games, threads), backend });
        let (sender, reports) = mpsc::sync_channel(4 * threads);
        for first_job in 0..threads {
            let (work, sender) = (work.clone(), sender.clone());
            pool.spawn(move || work.run(first_job, &sender));
        }
        Self { work, reports }
    }

    /// The next report. The channel is disconnected once every thread has ended.
    pub(super) fn report(&self, patience: Duration) -> Result<Report<T>, RecvTimeoutError> {
        self.reports.recv_timeout(patience)
    }

    /// Has each thread end after its share.
    pub(super) fn dismiss(&self) {
        self.work.queue.close();
    }
}

impl<T> Drop for Crew<T> {
    fn drop(&mut self) {
        self.work.queue.close();
    }
}

impl Work {
    fn run<T: Tally>(&self, first_job: usize, reports: &SyncSender<Report<T>>) {
        let take_turns = || {
            let (mut first, mut pace) = (first_job, Pace { bots: &[], games: 1 });
            while let Some(job) = self.queue.next_job(first) {
                self.take_turn(job, &mut pace, reports)?;
                first = job + 1;
            }
            Ok(())
        };
        // Nobody listens only where the run has been given up.
        _ = match panic::catch_unwind(AssertUnwindSafe(take_turns)) {
            Ok(Ok(())) => return,
            Ok(Err(error)) => reports.send(Report::Failed(error)),
            Err(payload) => reports.send(Report::Panicked(payload)),
        };
    }

    fn take_turn<'a, T: Tally>(
        &'a self,
        job: usize,
        pace: &mut Pace<'a>,
        reports: &SyncSender<Report<T>>,
    ) -> Result<(), Error> {
        let (matchup, seated) = (&self.matchups[job], Instant::now());
        let block_size = matchup.schedule.block_size() as u64;
        if pace.bots != matchup.bots {
            *pace = Pace { bots: &matchup.bots, games: 1 };
        }
        let Some(mut games) = self.queue.claim(job, pace.games, block_size) else { return Ok(()) };
        let mut table = Table::new(matchup, self.backend)?;
        let turn_time = TURN_TIME.max(seated.elapsed() * TURN_IN_STARTS);
        loop {
            let started = Instant::now();
            let tally = table.tally(games.clone())?;
            pace.learn(games.end - games.start, started.elapsed());
            _ = reports.send(Report::Played(Share { job, games, tally }));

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
