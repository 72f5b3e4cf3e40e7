//! One experiment in progress.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::panic;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::ThreadPool;

use super::ledger::Ledger;
use super::preparation::{Preparation, Prepared};
use super::workers::{Message, Workers};
use super::{Event, Job, Lineup, Runner, Saved, Shard, Totals};
use crate::journal::{BotVersions, CallKey, Notes, OpenJournal};
use crate::matchup::PreparedBot;
use crate::{Error, Matchup};

/// How often a run looks for a request to stop, however slow its games.
const TICK: Duration = Duration::from_millis(50);
/// How long a run that must stop waits for the shares in hand.
const GRACE: Duration = Duration::from_millis(300);

/// An experiment is a sequence of calls to [`play`](Self::play) that follows from its fields and
/// from the tallies so far. Decisions are taken between calls, never on arrival or by the clock. So
/// a journal of each call's tallies brings any experiment back to where it was, when it runs again.
pub(crate) struct Run<'a> {
    pub(crate) runner: &'a Runner,
    pub(crate) pool: ThreadPool,
    pub(crate) journal: Option<OpenJournal<'a>>,
    notes: RefCell<Notes>,
    played: Cell<u64>,
    expected: Cell<Option<u64>>,
    was_stopped: Cell<bool>,
    is_partial: Cell<bool>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(runner: &'a Runner, journal: Option<OpenJournal<'a>>) -> Result<Self, Error> {
        Ok(Self {
            runner,
            pool: runner.pool()?,
            notes: RefCell::new(journal.as_ref().map(OpenJournal::notes).unwrap_or_default()),
            journal,
            played: Cell::default(),
            expected: Cell::default(),
            was_stopped: Cell::default(),
            is_partial: Cell::default(),
        })
    }

    /// Finds what would end the run later: a bot that cannot play one of the `matchups`, or a
    /// journal that cannot take about so many `bytes`. Every experiment does this first.
    pub(crate) fn begin(&self, matchups: Vec<Matchup>, bytes: u64) -> Result<(), Error> {
        self.begin_with(matchups.into_iter().map(|it| Arc::new(it) as _).collect(), bytes)
    }

    /// The same, for any `lineups` of bots.
    pub(crate) fn begin_with(
        &self,
        lineups: Vec<Arc<dyn Lineup>>,
        bytes: u64,
    ) -> Result<(), Error> {
        if !self.is_finished() {
            self.journal.iter().try_for_each(|journal| journal.check_room(bytes))?;
            let bots = self.prepare(lineups)??;
            self.wait_for(move || bots.iter().flatten().try_for_each(PreparedBot::try_out))??;
        }
        self.journal.iter().try_for_each(OpenJournal::begin)
    }

    /// Gets bots ready on all threads, and tells how their learning goes. The outer error is that
    /// of being stopped meanwhile.
    fn prepare(&self, lineups: Vec<Arc<dyn Lineup>>) -> Result<Prepared, Error> {
        let preparation = Arc::new(Preparation::new(lineups));
        let (shared, registry) = (preparation.clone(), &self.runner.registry);
        let earlier = registry.pops_learned();
        let tell = || {
            let (ready, rule_sets) = preparation.progress();
            let pops = registry.pops_learned() - earlier;
            if pops > 0 {
                self.tell(Event::Learning { ready, rule_sets, pops });
            }
        };
        self.watch(move || shared.finish(), tell).inspect(|_| tell())
    }

    /// Whether the journal has every game, so that no bot or file is needed.
    pub(crate) fn is_finished(&self) -> bool {
        self.journal.as_ref().is_some_and(OpenJournal::is_finished)
    }

    /// Does `work` on the run's threads. Being stopped meanwhile is an error.
    pub(crate) fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.watch(work, || ())
    }

    fn watch<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        on_tick: impl Fn(),
    ) -> Result<T, Error> {
        let (sender, result) = mpsc::channel();
        let work = panic::AssertUnwindSafe(work);
        self.pool.spawn(move || drop(sender.send(panic::catch_unwind(work))));
        loop {
            match result.recv_timeout(TICK) {
                Ok(result) => return Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause))),
                Err(_) => self.heed_stop().map(|()| on_tick())?,
            }
        }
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
        (self.runner.listener)(event);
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

    /// What there is to say of the bots so far.
    pub(crate) fn notes(&self) -> Notes {
        self.notes.borrow().clone()
    }

    /// Plays every job, and gives a tally for each, which may be [partial](Self::is_partial).
    pub(crate) fn play<T: Saved + Totals>(&self, jobs: &[Job<T>]) -> Result<Vec<T>, Error> {
        let mut tallies = self.play_pooled(jobs, &|tallies: &mut Vec<T>, job, tally| {
            tallies.resize(jobs.len(), T::default());
            tallies[job].merge(tally);
        })?;
        tallies.resize(jobs.len(), T::default());
        Ok(tallies)
    }

    /// The same, for tallies that are of no use unless they are whole.
    pub(crate) fn play_whole<T: Saved + Totals>(&self, jobs: &[Job<T>]) -> Result<Vec<T>, Error> {
        let tallies = self.play(jobs)?;
        self.require_whole().map(|()| tallies)
    }

    /// Plays every job, and has `pool` add each share's tally to the sums, with its job's index.
    /// Only the sums are kept, so many jobs can take little room.
    pub(crate) fn play_pooled<T: Saved, P: Totals>(
        &self,
        jobs: &[Job<T>],
        pool: &dyn Fn(&mut P, usize, &T),
    ) -> Result<P, Error> {
        let key = || CallKey::new(T::NAME, &jobs.iter().map(Job::describe).collect_vec());
        let call = self.journal.as_ref().map(|journal| (journal, key()));
        let mut ledger = Ledger::new(jobs, pool);
        let saved = call.as_ref().map(|(journal, key)| journal.saved(key)).unwrap_or_default();
        let earlier_bots = ledger.restore(saved)?;

        let shard = self.journal.as_ref().map_or(Shard::WHOLE, OpenJournal::shard);
        let missing = ledger.missing(shard);
        let to_play = count(missing.iter().flatten());
        self.count(0, count(jobs.iter().map(|job| &job.games)) - to_play);
        if (to_play > 0 || !self.is_finished())
            && !self.runner.stop.is_requested()
            && let Ok(bots) = self.prepare(jobs.iter().map(|job| job.source.clone() as _).collect())
        {
            let bots = self.meet_bots(&bots?, earlier_bots)?;
            let record = |ledger: &mut Ledger<T, P>| {
                if let Some((journal, key)) = call.as_ref().filter(|_| ledger.take_news()) {
                    journal.record(key, ledger.entry(bots.clone()));
                }
            };
            let sources = jobs.iter().map(|job| job.source.clone()).collect();
            let workers = Workers::start(sources, missing, &self.pool, self.runner.backend);
            let outcome = self.follow(&workers, &mut ledger, record);
            record(&mut ledger);
            outcome?;
        }
        let lacks = |shard| ledger.missing(shard).iter().any(|games| !games.is_empty());
        self.was_stopped.update(|earlier| earlier || lacks(shard));
        self.is_partial.update(|earlier| earlier || lacks(Shard::WHOLE));
        Ok(ledger.sums)
    }

    /// Does `work` that the results can do without. Where a finished run lacks its games and may
    /// play none, as when the files of an older release are merged, that gives the default.
    pub(crate) fn if_possible<P: Default>(
        &self,
        work: impl FnOnce() -> Result<P, Error>,
    ) -> Result<P, Error> {
        let (was_stopped, was_partial) = (self.was_stopped(), self.is_partial());
        let sums = work()?;
        if was_stopped || !self.was_stopped() || !self.is_finished() {
            return Ok(sums);
        }
        self.was_stopped.set(false);
        self.is_partial.set(was_partial);
        Ok(P::default())
    }

    /// Compares the `bots` of each job with those that `earlier` played some of them.
    fn meet_bots(
        &self,
        bots: &[Vec<PreparedBot>],
        earlier: Vec<(Range<usize>, BotVersions)>,
    ) -> Result<BotVersions, Error> {
        let mut notes = self.notes.borrow_mut();
        let said = bots.iter().flatten().filter_map(|bot| bot.factory.note());
        notes.of_bots.extend(said.map(str::to_owned));
        if let Some(journal) = &self.journal {
            for (jobs, saved) in earlier {
                let now = BotVersions::of(bots[jobs].iter().flatten());
                notes.corrections.extend(journal.corrections(&saved, &now)?);
            }
            journal.keep_notes(&notes);
        }
        Ok(BotVersions::of(bots.iter().flatten()))
    }

    /// Gathers the workers' shares until they have ended, or have outstayed a request to stop.
    fn follow<T: Saved, P: Totals>(
        &self,
        workers: &Workers<T>,
        ledger: &mut Ledger<T, P>,
        record: impl Fn(&mut Ledger<T, P>),
    ) -> Result<(), Error> {
        let (stop, mut stopped) = (&self.runner.stop, None::<Instant>);
        let mut failure = None;
        while stopped.is_none_or(|since| since.elapsed() < GRACE) {
            match workers.listen(TICK) {
                Ok(Message::Played(share)) => {
                    let games = share.games.end - share.games.start;
                    (self.runner.progress)(games);
                    self.count(games, 0);
                    ledger.add(share);
                }
                Ok(Message::Failed(error)) => failure = failure.or(Some(error)),
                Ok(Message::Panicked(payload)) => panic::resume_unwind(payload),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Some(journal) = &self.journal {
                failure = failure.or(journal.save_if_due(|| record(ledger)).err());
            }
            stopped = stopped.or(stop.is_requested().then(Instant::now));
            if stopped.is_some() || failure.is_some() {
                workers.dismiss();
            }
        }
        // A signal may reach a bot's process too, and its end is then no fault of its own.
        failure.filter(|_| !stop.is_requested()).map_or(Ok(()), Err)
    }
}

fn count<'a>(runs: impl Iterator<Item = &'a Range<u64>>) -> u64 {
    runs.map(|games| games.end - games.start).sum()
}
