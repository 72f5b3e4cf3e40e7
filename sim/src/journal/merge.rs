//! Joins the journals of a run's shards.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{BotVersions, Journal, Record};
use crate::{Error, Shard};

/// The most missing shards that an error lists.
const LISTED: usize = 20;

struct Part {
    name: String,
    shard: Shard,
    record: Record,
}

impl Journal {
    /// One journal, in memory, with the games of every shard of a run. Each must be there once,
    /// and have played all that it can. A run with no shards is its own only one.
    ///
    /// Where later games depend on earlier ones, as in a test or a tuning, the shards can only
    /// play up to the next decision. Divide the merged journal again until a run of it is whole.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut parts: Vec<Part> = shards.into_iter().map(Part::of).try_collect()?;
        if parts.iter().any(|part| part.record.is_of_first_release()) {
            for Part { record, .. } in &mut parts {
                record.experiment = record.experiment.as_first_released();
            }
        }
        // Where one is the odd one out, that is the one to blame.
        let company = parts.iter().counts_by(Part::family);
        let usual = parts.iter().rev().max_by_key(|part| company[&part.family()]);
        let usual = usual.ok_or_else(|| Error::input("give the journal of every shard"))?;

        let mut whole = Record::new(usual.record.experiment.clone(), None);
        whole.settings = usual.record.settings;
        for part in &parts {
            whole.notes.corrections.extend(part.compare_with(usual)?);
        }
        let faults = faults(&parts, usual.shard.count);
        if !faults.is_empty() {
            return Err(Error::input(faults.join("\n")));
        }
        parts.into_iter().for_each(|part| whole.absorb(part.record));
        Ok(Self::of(Record { is_finished: true, ..whole }))
    }
}

impl Record {
    fn absorb(&mut self, shard: Self) {
        self.notes.of_bots.extend(shard.notes.of_bots);
        self.notes.corrections.extend(shard.notes.corrections);
        self.calls_of_version_1.extend(shard.calls_of_version_1);
        self.checkpoint = self.checkpoint.take().or(shard.checkpoint);
        self.transcripts.extend(shard.transcripts);
        for (key, entries) in shard.calls {
            let known = self.calls.entry(key).or_default();
            // Shards that were divided from a merged journal all have its games.
            let is_new = |entry: &super::Entry| known.iter().all(|old| old.played != entry.played);
            known.extend(entries.into_iter().filter(is_new).collect_vec());
        }
    }

    /// The bots of each call, by a key of any version.
    fn bots(&self) -> BTreeMap<String, &BotVersions> {
        let new = self.calls.iter().filter_map(|(key, all)| Some((key.clone(), &all.last()?.bots)));
        let old = self.calls_of_version_1.iter().map(|call| (call.jobs.to_string(), &call.bots));
        new.chain(old).collect()
    }
}

impl Part {
    fn of(journal: Journal) -> Result<Self, Error> {
        let journal = match journal.path.as_deref().filter(|_| journal.is_kept_on_disk) {
            Some(path) => Journal::read(path)?,
            None => journal,
        };
        let (name, record) = (journal.name(), journal.contents().record.clone());
        let record =
            record.ok_or_else(|| Error::input(format!("{name} is empty; play its shard")))?;
        Ok(Self { name, shard: record.shard.unwrap_or(Shard::WHOLE), record })
    }

    fn family(&self) -> (Vec<String>, u32) {
        (self.record.experiment.facts(), self.shard.count)
    }

    /// Checks that the two are of one run, and gives a note for each bot that differs.
    fn compare_with(&self, other: &Self) -> Result<Vec<String>, Error> {
        let refusal = |[mine, theirs]: [String; 2]| {
            let (name, usual) = (&self.name, &other.name);
            Error::input(format!(
                "{name} belongs to another experiment than {usual}.\n  {name} has: {mine}\n  \
                 {usual} has: {theirs}\nMerge the shards of one run only."
            ))
        };
        let other_count = (self.shard.count != other.shard.count)
            .then(|| [self, other].map(|part| format!("shard {}", part.shard)));
        if let Some(difference) = self.record.difference(&other.record).or(other_count) {
            return Err(refusal(difference));
        }
        let theirs = other.record.bots();
        let pairs = self.record.bots().into_iter().filter_map(|(k, b)| Some([b, *theirs.get(&k)?]));
        let notes = pairs.map(|pair| {
            let digests = || pair.map(|bots| format!("bots' files with digest {:08x}", bots.data));
            pair[0].corrections(pair[1]).ok_or_else(|| refusal(digests()))
        });
        notes.flatten_ok().collect()
    }
}

/// A sentence for each shard that is repeated or unfinished, and one for those that are missing.
fn faults(parts: &[Part], count: u32) -> Vec<String> {
    let mut faults = Vec::new();
    let mut seen = BTreeMap::new();
    for Part { name, shard, record } in parts {
        if let Some(earlier) = seen.insert(shard.number, name) {
            faults.push(format!(
                "shard {shard} is repeated, in {earlier} and in {name}; give it once"
            ));
        } else if !record.is_finished {
            faults.push(format!("shard {shard} in {name} is unfinished; run its command again"));
        }
    }
    let missing = (1..=count).filter(|number| !seen.contains_key(number));
    let missing = missing.map(|number| Shard { number, count }).collect_vec();
    let listed = missing.iter().take(LISTED).join(", ");
    faults.extend(match missing.len() {
        0 => None,
        1 => Some(format!("shard {listed} is missing; play it, and give its state file too")),
        2..=LISTED => Some(format!("shards {listed} are missing; play them, and give every file")),
        all => Some(format!("{all} shards are missing, beginning with {listed}; give every file")),
    });
    faults
}
