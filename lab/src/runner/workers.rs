//! The threads that play the games of a call, and report each share that they finish.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use trouble_engine::Backend;

use super::Clock;
use super::job::{AnyTally, Games};
use super::queue::Queue;
use super::threads::{TICK, Threads};
use crate::Error;
use crate::matchup::PreparedBot;

/// A thread's share grows until it takes this long: long enough to keep the lanes full, and short
/// enough to stop on time. Tallies are exact, so timing never reaches the results.
const SHARE_TIME: Duration = Duration::from_millis(100);
/// The most games that it grows to, which bounds the memory of a run.
const LARGEST_SHARE: u64 = 1 << 16;
/// The share of a bot that wants several batches, which shrink as the games of a share run out.
const BATCHED_SHARE: u64 = 1 << 17;
/// After this long a thread goes on to the next job, so that a stopped run has some of each.
const TURN_TIME: Duration = Duration::from_secs(1);
/// Where bots are slow to start, a turn lasts this many times as long as that took.
const TURN_IN_STARTS: u32 = 100;
/// How long a run that must end waits for the shares in hand.
const GRACE: Duration = Duration::from_millis(300);

/// Some games of a job, played.
pub(super) struct Share {
    pub(super) job: usize,
    pub(super) games: Range<u64>,
    pub(super) tally: AnyTally,
}

/// Each thread owns all that it uses, so a run that is stopped need not wait for a slow bot.
pub(super) struct Workers {
    /// Each with its bots.
    pub(super) jobs: Vec<(Arc<dyn Games>, Vec<PreparedBot>)>,
    pub(super) queue: Queue,
    pub(super) backend: Backend,
    pub(super) clock: Clock,
}

impl Workers {
    /// Plays the games of the queue. `hear` gets each share, and nothing at each tick with none.
    /// It says whether to go on.
    pub(super) fn play(
        self,
        threads: &Threads,
        hear: &mut dyn FnMut(Option<Share>) -> bool,
    ) -> Result<(), Error> {
        let Some(pool) = &threads.0 else {
            return self.work(0, &mut |share| {
                if !hear(Some(share)) {
                    self.queue.close();
                }
            });
        };
        let (workers, (sender, messages)) =
            (Arc::new(self), mpsc::sync_channel(4 * threads.count()));
        for first_job in 0..threads.count() {
            let (workers, sender) = (workers.clone(), sender.clone());
            // Nobody listens only where the run has been given up.
            pool.spawn(move || {
                let work = || workers.work(first_job, &mut |it| _ = sender.send(Ok(Ok(Some(it)))));
                let end = panic::catch_unwind(AssertUnwindSafe(work));
                _ = sender.send(end.map(|result| result.map(|()| None)));
            });
        }
        drop(sender);

        let (mut outcome, mut dismissed) = (Ok(()), None::<Instant>);
        while dismissed.is_none_or(|since| since.elapsed() < GRACE) {
            let share = match messages.recv_timeout(TICK) {
                Ok(Ok(Ok(share))) => share,
                Ok(Ok(Err(error))) => {
                    outcome = outcome.and(Err(error));
                    None
                }
                Ok(Err(payload)) => {
                    workers.queue.close();
                    panic::resume_unwind(payload)
                }
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            if !hear(share) {
                dismissed.get_or_insert_with(Instant::now);
            }
            if dismissed.is_some() || outcome.is_err() {
                workers.queue.close();
            }
        }
        outcome
    }

    /// Takes turns at the jobs, from this one on, until no games are left.
    fn work(&self, mut first_job: usize, report: &mut dyn FnMut(Share)) -> Result<(), Error> {
        let mut pace = Pace { bots: &[], games: 1 };
        while let Some(job) = self.queue.next_job(first_job) {
            self.take_turn(job, &mut pace, report)?;
            first_job = job + 1;
        }
        Ok(())
    }

    fn take_turn<'a>(
        &'a self,
        job: usize,
        pace: &mut Pace<'a>,
        report: &mut dyn FnMut(Share),
    ) -> Result<(), Error> {
        let ((source, bots), seated) = (&self.jobs[job], (self.clock)());
        let since = |moment| (self.clock)().saturating_sub(moment);
        let block_size = source.block_size();
        if !pace.bots.iter().map(|it| &it.name).eq(bots.iter().map(|it| &it.name)) {
            *pace = Pace { bots, games: 1 };
        }
        let least = u64::from(bots.iter().any(PreparedBot::wants_several_batches)) * BATCHED_SHARE;
        let claim = |pace: &Pace| self.queue.claim(job, pace.games.max(least), block_size);
        let Some(mut games) = claim(pace) else { return Ok(()) };
        let mut play = source.start(self.backend)?;
        let turn_time = TURN_TIME.max(since(seated) * TURN_IN_STARTS);
        loop {
            let started = (self.clock)();
            let tally = play(games.clone())?;
            let speed_up = SHARE_TIME.div_duration_f64(since(started)).min(8.0);
            pace.games =
                (((games.end - games.start) as f64 * speed_up) as u64).clamp(1, LARGEST_SHARE);
            report(Share { job, games, tally });
            if since(seated) > turn_time && self.queue.next_job(job + 1) != Some(job) {
                return Ok(());
            }
            let Some(next) = claim(pace) else { return Ok(()) };
            games = next;
        }
    }
}

/// The games that these bots play in about [`SHARE_TIME`].
struct Pace<'a> {
    bots: &'a [PreparedBot],
    games: u64,
}
