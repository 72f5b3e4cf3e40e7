//! One experiment in progress.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::call::{OWN_TYPE, Pool};
use super::ledger::Ledger;
use super::queue::Queue;
use super::workers::{Share, Workers};
use super::{Call, Event, Games, Job, OpenJournal, Runner, Threads};
use crate::journal::{LARGEST_JOURNAL, Shard};
use crate::matchup::PreparedBot;
use crate::stats::Sums;
use crate::tally::{Saved, Wins};
use crate::words::{in_bytes, listed};
use crate::{Error, Matchup};

/// An experiment is a sequence of calls to [`play`](Self::play) that follows from its fields and
/// from the tallies so far. Decisions are taken between calls, never on arrival or by the clock. So
/// a journal of each call's tallies brings any experiment back to where it was, when it runs again.
pub(crate) struct Run<'a> {
    pub(crate) runner: &'a Runner,
    pub(crate) threads: Threads,
    pub(super) journal: RefCell<Option<OpenJournal>>,
    notes: RefCell<BTreeSet<String>>,
    played: Cell<u64>,
    expected: Cell<Option<u64>>,
    was_stopped: Cell<bool>,
    is_partial: Cell<bool>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(runner: &'a Runner, journal: Option<OpenJournal>) -> Result<Self, Error> {
        let notes = journal.as_ref().map(|journal| journal.progress.notes.clone());
        Ok(Self {
            runner,
            threads: runner.threads()?,
            notes: notes.unwrap_or_default().into(),
            journal: journal.into(),
            played: Cell::default(),
            expected: Cell::default(),
            was_stopped: Cell::default(),
            is_partial: Cell::default(),
        })
    }

    /// Finds what would end the run later: a bot that cannot play one of the `matchups`, or a
    /// journal that cannot take about so many `bytes`. Every experiment does this first.
    pub(crate) fn begin(&self, matchups: Vec<Matchup>, bytes: u64) -> Result<(), Error> {
        let games = |matchup| Job::<Wins<false>>::new(matchup, 0..0).source;
        self.begin_with(matchups.into_iter().map(games).collect(), bytes)
    }

    /// [`begin`](Self::begin), for games that are no match-ups.
    pub(crate) fn begin_with(&self, games: Vec<Arc<dyn Games>>, bytes: u64) -> Result<(), Error> {
        if self.is_finished() {
            return Ok(());
        }
        if bytes > LARGEST_JOURNAL && self.journal.borrow().is_some() {
            return Err(Error::input(format!(
                "its state would grow to about {}, and the limit is {}; divide the rule sets or \
                 the bots among several runs, or keep no state",
                in_bytes(bytes),
                in_bytes(LARGEST_JOURNAL),
            ))
            .with_fields(&["journal"]));
        }
        let bots = self.prepare(games)??;
        self.wait_for(move || bots.iter().flatten().try_for_each(PreparedBot::try_out))??;
        // A first save finds out whether the journal can be written.
        self.keep(|_| ());
        self.save()
    }

    /// Gets the bots of each of `all` ready on all threads, and tells how their learning goes. The
    /// outer error is that of being stopped meanwhile, and the inner that of the first game to fail.
    fn prepare(
        &self,
        all: Vec<Arc<dyn Games>>,
    ) -> Result<Result<Vec<Vec<PreparedBot>>, Error>, Error> {
        // One task prepares all the bots of a game, so that no game is learned twice, and no thread
        // waits for a bot that it has itself begun to prepare.
        let game = |&at: &usize| {
            all[at].matchup().map(|it| (it.game.rules().without_opening(), it.game.players()))
        };
        let by_game = (0..all.len()).into_group_map_by(game).into_values().sorted().collect_vec();
        let (ready, rule_sets) = (Arc::new(AtomicUsize::new(0)), by_game.len());
        let (registry, count) = (&self.runner.registry, ready.clone());
        let stop = self.runner.stop.clone();
        let work = move || {
            let failure = by_game.par_iter().with_max_len(1).find_map_first(|indices| {
                if stop.is_requested() {
                    return Some(Error::interrupted("Interrupted."));
                }
                let failure = indices.iter().find_map(|&at| all[at].prepare().err());
                count.fetch_add(1, Ordering::Relaxed);
                failure
            });
            failure.map_or_else(|| all.iter().map(|games| games.prepare()).collect(), Err)
        };
        let earlier = registry.pops_learned();
        let tell = || {
            let (ready, pops) = (ready.load(Ordering::Relaxed), registry.pops_learned() - earlier);
            if pops > 0 {
                self.tell(Event::Learning { ready, rule_sets, pops });
            }
        };
        let tick = || self.heed_stop().map(|()| tell());
        self.threads.watch(work, &tick).and_then(|bots| tick().map(|()| bots))
    }

    /// Does `work` on the run's threads. Being stopped meanwhile is an error.
    pub(crate) fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.threads.watch(work, &|| self.heed_stop())
    }

    /// For work that is not games: an error if it has to stop now.
    pub(crate) fn heed_stop(&self) -> Result<(), Error> {
        if !self.runner.stop.is_requested() {
            return Ok(());
        }
        self.was_stopped.set(true);
        self.is_partial.set(true);
        self.require_whole()
    }

    /// Whether it has left games unplayed on request. One that comes after the last leaves none.
    pub(crate) fn was_stopped(&self) -> bool {
        self.was_stopped.get()
    }

    /// Whether some tally lacks games, for that reason or because they are another shard's.
    pub(crate) fn is_partial(&self) -> bool {
        self.is_partial.get()
    }

    /// For work that can make no use of partial tallies: an error if there have been any.
    pub(crate) fn require_whole(&self) -> Result<(), Error> {
        if self.is_partial() { Err(Error::interrupted("Interrupted.")) } else { Ok(()) }
    }

    pub(crate) fn tell(&self, event: Event) {
        self.runner.tell(event);
    }

    /// Says what comes next, and how many games it has.
    pub(crate) fn begin_stage(&self, stage: &str, games: u64) {
        self.tell(Event::Stage(stage));
        self.played.set(0);
        self.expect(games);
    }

    /// Says about how many games of this stage are still to come.
    pub(crate) fn expect(&self, games: u64) {
        self.expected.set(Some(self.played.get().saturating_add(games)));
    }

    fn count(&self, played: u64, skipped: u64) {
        self.played.update(|earlier| earlier + played);
        self.expected.update(|all| all.map(|all| all.saturating_sub(skipped)));
        self.tell(Event::Games { played: self.played.get(), expected: self.expected.get() });
    }

    /// What the bots have said so far of how they play.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.notes.borrow().iter().cloned().collect()
    }

    /// Plays every job, and gives a tally for each, which may be [partial](Self::is_partial).
    pub(crate) fn play<T: Saved>(&self, jobs: &[Job<T>]) -> Result<Vec<T>, Error> {
        let keep_apart = |all: &mut Vec<Option<T>>, job: usize, tally: &T| {
            all.resize(jobs.len(), None);
            all[job].get_or_insert_default().merge(tally);
        };
        let mut tallies = vec![T::default(); jobs.len()];
        for part in self.play_call(&Call::new(jobs, &Pool(&keep_apart)))? {
            let part: &Vec<Option<T>> = part.downcast_ref().expect(OWN_TYPE);
            for (all, tally) in tallies.iter_mut().zip(part) {
                tally.iter().for_each(|tally| all.merge(tally));
            }
        }
        Ok(tallies)
    }

    /// Plays every job, and has `pool` add each share's tally to the sums, with its job's index.
    /// Only the sums are kept, so many jobs can take little room.
    pub(crate) fn play_pooled<T: Saved, P: Sums + Serialize + DeserializeOwned + 'static>(
        &self,
        jobs: &[Job<T>],
        pool: &dyn Fn(&mut P, usize, &T),
    ) -> Result<P, Error> {
        let parts = self.play_call(&Call::new(jobs, &Pool(pool)))?;
        let mut parts = parts.into_iter().map(|sums| *sums.downcast::<P>().expect(OWN_TYPE));
        let mut sums = parts.next().unwrap_or_default();
        parts.for_each(|part| sums.merge(&part));
        Ok(sums)
    }

    fn play_call(&self, call: &Call) -> Result<Vec<Box<dyn Any>>, Error> {
        let (key, saved) = self.entries(call);
        let shard = self.kept(|progress| progress.shard).unwrap_or(Shard::WHOLE);
        let mut ledger = Ledger::new(call, saved)?;
        let lacks = |ledger: &Ledger, shard| ledger.missing(shard).iter().any(|it| !it.is_empty());
        let all_games = count(call.jobs.iter().map(|job| &job.1));

        if (!self.is_finished() || lacks(&ledger, shard))
            && !self.runner.stop.is_requested()
            && let Ok(bots) = self.prepare(call.jobs.iter().map(|job| job.0.clone()).collect())
        {
            let bots = bots?;
            self.welcome(&bots, &mut ledger)?;
            let missing = ledger.missing(shard);
            self.count(0, all_games - count(missing.iter().flatten()));
            let workers = Workers {
                jobs: call.jobs.iter().map(|job| job.0.clone()).zip(bots).collect(),
                queue: Queue::new(missing, self.threads.count()),
                backend: self.runner.backend,
                clock: self.runner.clock,
            };
            self.follow(workers, &mut ledger, &key)?;
        } else {
            self.count(0, all_games);
        }
        self.was_stopped.update(|earlier| earlier || lacks(&ledger, shard));
        self.is_partial.update(|earlier| earlier || lacks(&ledger, Shard::WHOLE));
        Ok(ledger.into_sums())
    }

    /// Takes note of the `bots` of each job, and drops the games that other versions of them played.
    fn welcome(&self, bots: &[Vec<PreparedBot>], ledger: &mut Ledger) -> Result<(), Error> {
        for note in bots.iter().flatten().filter_map(|bot| bot.factory.note()) {
            if self.notes.borrow_mut().insert(note.to_owned()) {
                self.keep(|progress| _ = progress.notes.insert(note.to_owned()));
            }
        }
        let changed = ledger.drop_outdated(bots);
        if !changed.is_empty() {
            let backup = self.back_up()?.map(|name| format!(" The earlier ones are in {name}."));
            let (bots, backup) = (listed(changed, "and"), backup.unwrap_or_default());
            self.tell(Event::Note(&format!(
                "Playing the games of {bots} again, since another version played them.{backup}"
            )));
        }
        // Only a journal needs the games of different bots apart.
        let has_journal = self.journal.borrow().is_some();
        let versions = |bots: &Vec<PreparedBot>| {
            bots.iter().filter(|_| has_journal).filter_map(|bot| bot.version).collect()
        };
        ledger.open_accounts(bots.iter().map(versions).collect());
        Ok(())
    }

    /// Adds the shares of the `workers` to the `ledger` of the call with this `key`.
    fn follow(&self, workers: Workers, ledger: &mut Ledger, key: &str) -> Result<(), Error> {
        let record = |ledger: &mut Ledger| {
            self.keep(|it| it.calls.extend(ledger.take_news().map(|all| (key.to_owned(), all))));
        };
        let (stop, mut saved) = (&self.runner.stop, Ok(()));
        let played = workers.play(&self.threads, &mut |share: Option<Share>| {
            if let Some(share) = share {
                self.count(share.games.end - share.games.start, 0);
                ledger.add(share);
            }
            saved = saved.clone().and_then(|()| self.save_if_due(|| record(ledger)));
            saved.is_ok() && !stop.is_requested()
        });
        record(ledger);
        // A signal may reach a bot's process too, and its end is then no fault of its own.
        if stop.is_requested() { Ok(()) } else { saved.and(played) }
    }
}

fn count<'a>(runs: impl Iterator<Item = &'a Range<u64>>) -> u64 {
    runs.map(|games| games.end - games.start).sum()
}
