//! The state files of all the shards of a run, as one journal with nothing left to play.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Experiment;
use super::record::Record;
use crate::Error;
use crate::play::{CallKey, Entries, Journal, Shard};

/// The most missing shards that an error lists.
const LISTED: usize = 20;

pub(crate) struct Shards {
    /// At least one.
    records: Vec<Record>,
    calls: usize,
}

struct Part<'a> {
    path: &'a Path,
    shard: Shard,
    record: Record,
}

impl Shards {
    /// Reads the files, which must be every shard of one run, each once and finished.
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let parts: Vec<Part> = paths.iter().map(|path| Part::read(path)).try_collect()?;
        // Where one file is the odd one out, that is the one to blame.
        let company = parts.iter().counts_by(Part::family);
        let usual = parts.iter().rev().max_by_key(|part| company[&part.family()]);
        let usual = usual.ok_or_else(|| Error::input("give the state file of every shard"))?;
        parts.iter().try_for_each(|part| part.check_belongs_with(usual))?;

        let faults = faults(&parts, usual.shard.count);
        if !faults.is_empty() {
            return Err(Error::input(faults.join("\n")));
        }
        Ok(Self { records: parts.into_iter().map(|part| part.record).collect(), calls: 0 })
    }

    pub(crate) fn experiment(&self) -> &Experiment {
        &self.records[0].experiment
    }
}

impl<'a> Part<'a> {
    fn read(path: &'a Path) -> Result<Self, Error> {
        let refusal = |reason: &str| Error::input(format!("{} {reason}", path.display()));
        let file =
            File::open(path).map_err(|e| refusal(&format!("cannot be read: {}", e.kind())))?;
        let record = Record::read(file, path)?;
        let record = record.ok_or_else(|| refusal("is empty; run its shard again"))?;
        let shard = record.shard.ok_or_else(|| {
            refusal(
                "is no shard: it was played without --shard, so its own command gives its results",
            )
        })?;
        Ok(Self { path, shard, record })
    }

    fn family(&self) -> (String, u32) {
        let bots = self.record.calls.first().map(|call| call.key);
        (format!("{:?} {bots:?}", self.record.experiment), self.shard.count)
    }

    fn check_belongs_with(&self, other: &Self) -> Result<(), Error> {
        let pair = [self, other];
        let other_count = (self.shard.count != other.shard.count)
            .then(|| pair.map(|part| format!("--shard {}", part.shard)));
        let keys = self.record.calls.iter().zip(&other.record.calls).map(|(a, b)| [a.key, b.key]);
        let other_bots = keys.into_iter().find(|[a, b]| a != b).map(|keys| {
            keys.map(|CallKey { jobs, bots }| {
                format!("bots and their files with digest {jobs:08x}{bots:08x}")
            })
        });
        let difference = self.record.experiment.difference(&other.record.experiment);
        let Some([mine, theirs]) = difference.or(other_count).or(other_bots) else { return Ok(()) };
        let [path, usual] = pair.map(|part| part.path.display());
        Err(Error::input(format!(
            "{path} belongs to another experiment than {usual}.\n  {path} has: {mine}\n  \
             {usual} has: {theirs}\nMerge the shards of one command only."
        )))
    }
}

/// A sentence for each shard that is repeated or unfinished, and one for those that are missing.
fn faults(parts: &[Part], count: u32) -> Vec<String> {
    let mut faults = Vec::new();
    let mut seen = BTreeMap::new();
    for Part { path, shard, record } in parts {
        let path = path.display();
        if let Some(earlier) = seen.insert(shard.number, path.to_string()) {
            faults.push(format!(
                "shard {shard} is repeated, in {earlier} and in {path}; give it once"
            ));
        } else if !record.finished {
            faults.push(format!("shard {shard} in {path} is unfinished; run its command again"));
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

impl Journal for Shards {
    fn next_call(&mut self, key: CallKey) -> Result<Vec<Entries>, Error> {
        let index = self.calls;
        self.calls += 1;
        // No bot plays in a merge, so it does not matter what its files hold now.
        let entries = |record: &mut Record| {
            let call = record.calls.get_mut(index).filter(|call| call.key.jobs == key.jobs)?;
            Some(std::mem::take(&mut call.entries))
        };
        self.records.iter_mut().map(entries).collect::<Option<_>>().ok_or_else(|| {
            Error::input("another build of sim played these shards; merge them with that build")
        })
    }

    fn is_due(&self) -> bool {
        false
    }

    fn record(&mut self, _: Entries) {}

    fn save(&mut self) -> Result<(), Error> {
        Ok(())
    }
}
