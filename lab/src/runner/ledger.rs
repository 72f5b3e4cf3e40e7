//! The sums of one call so far, and the games that they cover.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;
use rangemap::RangeSet;

use super::Call;
use super::workers::Share;
use crate::Error;
use crate::journal::{Entry, Shard};
use crate::matchup::PreparedBot;

/// A tournament's sums take 400 kB for each account. With more sets of bots, all share one.
const MOST_ACCOUNTS: usize = 256;

/// Keeps the games of different bots apart, so that a change to one bot costs only its own games.
pub(super) struct Ledger<'a> {
    call: &'a Call<'a>,
    accounts: Vec<Account>,
    /// For each job, the index of the account that its new games go to.
    account_of: Vec<usize>,
    is_ahead_of_journal: bool,
}

/// An [`Entry`] whose sums can be added to.
type Account = Entry<Box<dyn Any>>;

impl<'a> Ledger<'a> {
    /// Begins with the work of earlier runs.
    pub(super) fn new(call: &'a Call<'a>, saved: Vec<Entry>) -> Result<Self, Error> {
        let account = |Entry { versions, played, sums }: Entry| {
            Some(Account { versions, played, sums: call.pooling.read(sums.get())? })
        };
        let accounts: Option<Vec<_>> = saved.into_iter().map(account).collect();
        let accounts = accounts.filter(|all| fit(all, call.jobs.len())).ok_or_else(|| {
            Error::input("the saved tallies do not fit this experiment; begin it afresh")
                .with_fields(&["journal"])
        })?;
        Ok(Self { call, accounts, account_of: Vec::new(), is_ahead_of_journal: false })
    }

    /// Drops the games that other versions of each job's `bots` played, and names those bots.
    pub(super) fn drop_outdated(&mut self, bots: &[Vec<PreparedBot>]) -> BTreeSet<String> {
        let mut changed = BTreeSet::new();
        self.accounts.retain(|Account { versions, played, .. }| {
            let bots = played.keys().flat_map(|&job| &bots[job]);
            let others = bots.filter(|bot| bot.version.is_some_and(|it| !versions.contains(&it)));
            others.map(|bot| changed.insert(bot.name.clone())).count() == 0
        });
        self.is_ahead_of_journal |= !changed.is_empty();
        changed
    }

    /// Gets ready for new games of each job, which are played by bots of these versions.
    pub(super) fn open_accounts(&mut self, of_jobs: Vec<BTreeSet<u32>>) {
        if of_jobs.iter().unique().count() > MOST_ACCOUNTS {
            let all = of_jobs.iter().flatten().copied().collect();
            self.account_of = vec![self.account_for(all); of_jobs.len()];
        } else {
            self.account_of = of_jobs.into_iter().map(|it| self.account_for(it)).collect();
        }
    }

    fn account_for(&mut self, versions: BTreeSet<u32>) -> usize {
        self.accounts.iter().position(|it| it.versions == versions).unwrap_or_else(|| {
            let sums = self.call.pooling.empty();
            self.accounts.push(Account { versions, played: BTreeMap::new(), sums });
            self.accounts.len() - 1
        })
    }

    pub(super) fn add(&mut self, Share { job, games, tally }: Share) {
        let account = &mut self.accounts[self.account_of[job]];
        account.played.entry(job).or_default().insert(games);
        self.call.pooling.add(&mut *account.sums, job, tally);
        self.is_ahead_of_journal = true;
    }

    /// For each job, the runs of a shard's games that are still to be played.
    pub(super) fn missing(&self, shard: Shard) -> Vec<Vec<Range<u64>>> {
        let mut played = vec![RangeSet::new(); self.call.jobs.len()];
        for (&job, games) in self.accounts.iter().flat_map(|account| &account.played) {
            played[job].extend(games.iter().cloned());
        }
        let jobs = self.call.jobs.iter().zip(played).enumerate();
        jobs.map(|(index, ((source, games), played))| {
            played.gaps(&shard.part(index, games, source.block_size())).collect()
        })
        .collect()
    }

    /// All its entries, if they have changed since this was last asked.
    pub(super) fn take_news(&mut self) -> Option<Vec<Entry>> {
        let entry = |Account { versions, played, sums }: &Account| {
            let sums = self.call.pooling.write(&**sums);
            Entry { versions: versions.clone(), played: played.clone(), sums }
        };
        let used = self.accounts.iter().filter(|account| !account.played.is_empty());
        std::mem::take(&mut self.is_ahead_of_journal).then(|| used.map(entry).collect())
    }

    pub(super) fn into_sums(self) -> Vec<Box<dyn Any>> {
        self.accounts.into_iter().map(|account| account.sums).collect()
    }
}

/// Whether they are all of a call with so many `jobs`, and have no game twice.
fn fit(accounts: &[Account], jobs: usize) -> bool {
    let played = accounts.iter().flat_map(|account| &account.played);
    let runs =
        played.flat_map(|(&job, games)| games.iter().map(move |run| (job, run.start, run.end)));
    let runs = runs.sorted().collect_vec();
    runs.iter().all(|run| run.0 < jobs)
        && runs.iter().tuple_windows().all(|(one, next)| one.0 < next.0 || one.2 <= next.1)
}
