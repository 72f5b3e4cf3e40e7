//! Finds the games of a call in an old state file, which knew its jobs by digests of their text.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::Path;

use itertools::Itertools;
use rangemap::RangeSet;
use serde::Deserialize;
use serde_json::value::RawValue;
use trouble_engine::Key;
use trouble_lab::journal::Entry;
use trouble_lab::runner::{Call, Description};

use super::{OldState, tallies};

/// The most jobs that a tournament of the first release gave to one call.
const MATCHUPS_IN_A_CALL: usize = 32;

/// A call of version 1, as that had it, or as version 2 kept it until a run came to it.
#[derive(Clone, Deserialize)]
pub(super) struct FirstCall {
    key: Option<FirstKey>,
    #[serde(default)]
    jobs: u32,
    #[serde(default)]
    bots: Bots,
    /// By the index of their job.
    entries: BTreeMap<usize, FirstEntry>,
}

#[derive(Clone, Copy, Deserialize)]
struct FirstKey {
    jobs: u32,
    bots: u32,
}

#[derive(Clone, Deserialize)]
struct FirstEntry {
    games: RangeSet<u64>,
    tally: Box<RawValue>,
}

#[derive(Clone, Deserialize)]
pub(super) struct SecondEntry {
    bots: Bots,
    /// For each job.
    played: Vec<RangeSet<u64>>,
    /// A tournament's pooled sums, or else a list with a tally for each job.
    sums: Box<RawValue>,
}

#[derive(Clone, Default, Deserialize)]
struct Bots {
    /// A digest of the fingerprint of every bot of every job.
    data: u32,
    /// By name, for those that had a revision.
    revisions: BTreeMap<String, u64>,
}

impl OldState {
    pub(crate) fn games(&self) -> u64 {
        let second = self.calls.values().flatten().flat_map(|entry| &entry.played);
        let first =
            self.first_calls.iter().flat_map(|call| call.entries.values()).map(|it| &it.games);
        second.chain(first).flat_map(RangeSet::iter).map(|games| games.end - games.start).sum()
    }

    /// Whether no program is known to have changed since it played.
    pub(super) fn has_its_programs(&self) -> bool {
        let mut revisions = self.calls.values().flatten().flat_map(|it| &it.bots.revisions);
        revisions.all(|(bot, &then)| self.revision(bot).is_none_or(|now| now == then || now == 0))
    }

    pub(super) fn entries(&self, call: &Call) -> Vec<Entry> {
        let jobs = call.jobs().iter().map(describe).collect_vec();
        let key = format!("{} {} {:08x}", call.tally, jobs.len(), digest(&jobs));
        let second = self.calls.get(&key).into_iter().flatten().filter_map(|entry| {
            let sums = match serde_json::from_str::<Vec<&RawValue>>(entry.sums.get()) {
                Ok(each) => call.pool(&each.iter().map(|it| it.get()).enumerate().collect_vec())?,
                Err(_) => entry.sums.clone(),
            };
            let played = (0..).zip(entry.played.clone()).filter(|job| !job.1.is_empty()).collect();
            Some(Entry { versions: self.versions(call, 0..jobs.len(), &entry.bots), played, sums })
        });
        let starts = (0..jobs.len()).step_by(MATCHUPS_IN_A_CALL);
        let parts = starts.map(|start| start..jobs.len().min(start + MATCHUPS_IN_A_CALL));
        let first = parts.chain(Some(0..jobs.len())).unique().filter_map(|part| {
            // A search may have made the same call twice, and so have its games twice.
            let digest = digest(&jobs[part.clone()]);
            let mut found =
                self.first_calls.iter().filter(|it| it.key.map_or(it.jobs, |k| k.jobs) == digest);
            found.find_map(|old| self.first_entry(call, part.clone(), old))
        });
        second.chain(first).collect()
    }

    /// Nothing, unless `old` has tallies of the call's kind.
    fn first_entry(&self, call: &Call, jobs: Range<usize>, old: &FirstCall) -> Option<Entry> {
        let players = call.jobs()[jobs.start].0.as_ref()?.bots.len() as u64;
        let entries = old.entries.iter().map(|(job, entry)| (jobs.start + job, entry));
        let upgraded = |(job, it): (usize, &FirstEntry)| {
            Some((job, tallies::upgraded(call.tally, it.tally.get(), players)?))
        };
        let tallies: Vec<_> = entries.clone().map(upgraded).collect::<Option<_>>()?;
        let sums = call.pool(&tallies.iter().map(|(job, json)| (*job, &**json)).collect_vec())?;
        let played = entries.map(|(job, entry)| (job, entry.games.clone())).collect();
        let bots = Bots { data: old.key.map_or(old.bots.data, |it| it.bots), ..old.bots.clone() };
        (!tallies.is_empty()).then(|| Entry {
            versions: self.versions(call, jobs, &bots),
            played,
            sums,
        })
    }

    /// Today's versions if the bots of these `jobs` are as they were. Otherwise versions that no
    /// bot has, but that are equal for old shards with equal bots.
    fn versions(&self, call: &Call, jobs: Range<usize>, then: &Bots) -> BTreeSet<u32> {
        let today = self.check_of_bots.then(|| call.bots(jobs)).flatten().filter(|(bots, _)| {
            let revisions = bots.iter().filter(|bot| bot.2 != 0);
            digest(bots.iter().map(|bot| bot.1.to_le_bytes())) == then.data
                && revisions.into_iter().all(|(bot, _, now)| match self.revision(bot) {
                    // Version 1 knew nothing of programs, so they are taken to be as they are now.
                    Some(now) => then.revisions.get(bot).is_none_or(|&then| then == now),
                    None => then.revisions.get(bot) == Some(now),
                })
        });
        let unknown =
            then.revisions.iter().map(|it| digest([format!("{it:?}")])).chain([then.data]);
        today.map_or_else(|| unknown.collect(), |(_, versions)| versions)
    }

    /// If `bot` is a program: version 2's digest of its first file that is not an interpreter.
    fn revision(&self, bot: &str) -> Option<u64> {
        let program = self.programs.iter().find(|it| bot.split(':').next() == Some(it.name()))?;
        let has_interpreter = Path::new(&program.file).is_absolute() && program.files().count() > 1;
        let script = program.files().nth(has_interpreter.into());
        let script = script.filter(|it| fs::metadata(it).is_ok_and(|it| it.len() <= 64 << 20));
        Some(script.and_then(|it| fs::read(it).ok()).map_or(0, |bytes| digest([bytes]).into()))
    }
}

/// The text of a job. Only the games that grade bots have no match-up.
fn describe((matchup, games): &(Option<Description>, Range<u64>)) -> String {
    let text = matchup.as_ref().map_or("regret".to_owned(), |it| {
        let settings = it.rules.0.settings().to_store().into_iter().map(|setting| {
            let is_first = Key::FIRST_RELEASE.contains(&setting.key);
            if is_first { setting.value.to_toml() } else { setting.to_string() }
        });
        let seats = if it.fixed_seats { " fixed" } else { "" };
        let judge =
            it.judge.iter().map(|(bot, noted)| format!(" judged by {bot}, {noted:?}")).join("");
        let (settings, bots) = (settings.collect_vec().join(" "), it.bots.join(","));
        format!("{settings} {bots} {} {}{seats}{judge}", it.seed, it.max_pops)
    });
    format!("{text} {}..{}\n", games.start, games.end)
}

fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.into_iter().for_each(|part| hasher.update(part.as_ref()));
    hasher.finalize()
}
