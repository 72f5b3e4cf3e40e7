//! Joins the journals of a run's shards.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use trouble_bots::Registry;
use trouble_lab::journal::{Progress, Shard};

use super::state::difference;
use super::{Journal, State};
use crate::Error;

/// The most missing shards that an error lists.
const LISTED: usize = 20;

struct Part {
    name: String,
    shard: Shard,
    state: State,
}

impl Journal {
    /// One journal, in memory, with the games of every shard of a run. Each must be there once,
    /// and have played all that it can. A run with no shards is its own only one.
    ///
    /// Where later games depend on earlier ones, as in a test or a tuning, the shards can only
    /// play up to the next decision. Divide the merged journal again until a run of it is whole.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let parts = upgraded(shards.into_iter().map(Part::of).try_collect()?)?;
        // The odd ones out are to blame. Of two that disagree, that is the older or the later.
        let usual = |is_alike: fn(&Part, &Part) -> bool| {
            let sample = &parts[..parts.len().min(LISTED)];
            let company = |it: &&Part| sample.iter().filter(|other| is_alike(it, other)).count();
            sample.iter().min_by_key(|part| Reverse(company(part))).unwrap_or(&parts[0])
        };
        let first = usual(|one, other| one.difference(other).is_none());
        if let Some((part, [mine, theirs])) =
            parts.iter().find_map(|part| Some((part, part.difference(first)?)))
        {
            let (name, usual) = (&part.name, &first.name);
            return Err(Error::input(format!(
                "{name} belongs to another experiment than {usual}.\n  {name} has: {mine}\n  \
                 {usual} has: {theirs}\nMerge the shards of one run only."
            )));
        }
        let faults = faults(&parts, usual(Part::has_bots_of));
        if !faults.is_empty() {
            return Err(Error::input(faults.join("\n")));
        }

        let experiment = first.state.experiment.clone();
        let mut progress = Progress { is_finished: true, ..Progress::default() };
        for Part { state, .. } in parts {
            progress.results = state.progress.results.clone();
            progress.absorb(state.progress);
        }
        Ok(Self::of(State::new(experiment, progress)))
    }
}

/// The parts as runs of what their command meant to the oldest of them, with the newest first.
fn upgraded(mut parts: Vec<Part>) -> Result<Vec<Part>, Error> {
    parts.sort_by_key(|part| Reverse(part.state.release()));
    let oldest = parts.last().ok_or(Error::input("give the journal of every shard"))?.state.clone();
    let is_mixed = oldest.release() != parts[0].state.release();
    let upgraded = |part: Part| {
        let experiment = oldest.meaning_of(&part.state.experiment);
        Part { state: part.state.upgraded(experiment, is_mixed), ..part }
    };
    Ok(parts.into_iter().map(upgraded).collect())
}

impl Part {
    fn of(journal: Journal) -> Result<Self, Error> {
        let on_disk = journal.file().map(|path| Journal::read(path, &Registry::standard()));
        let (name, journal) = (journal.name(), on_disk.unwrap_or(Ok(journal))?);
        let state = journal.contents().saved.clone();
        let state =
            state.ok_or_else(|| Error::input(format!("{name} is empty; play its shard")))?;
        Ok(Self { name, shard: state.progress.shard.unwrap_or(Shard::WHOLE), state })
    }

    fn difference(&self, other: &Self) -> Option<[String; 2]> {
        let other_count = (self.shard.count() != other.shard.count())
            .then(|| [self, other].map(|part| format!("shard {}", part.shard)));
        difference([self, other].map(|part| &part.state.experiment)).or(other_count)
    }

    fn has_bots_of(&self, other: &Self) -> bool {
        self.state.progress.has_bots_of(&other.state.progress)
    }
}

/// A sentence for each shard that cannot join the `usual` one, and one for those that are missing.
fn faults(parts: &[Part], usual: &Part) -> Vec<String> {
    let (mut faults, mut seen, count) = (Vec::new(), BTreeMap::new(), usual.shard.count());
    for part @ Part { name, shard, state } in parts {
        if let Some(earlier) = seen.insert(shard.to_string(), name) {
            faults.push(format!(
                "shard {shard} is repeated, in {earlier} and in {name}; give it once"
            ));
        } else if !state.progress.is_finished && count == 1 {
            faults.push(format!(
                "{name} lacks games that this sim asks for; run its command again to play them"
            ));
        } else if !state.progress.is_finished {
            faults.push(format!("shard {shard} in {name} is unfinished; run its command again"));
        } else if !part.has_bots_of(usual) {
            faults.push(format!(
                "shard {shard} in {name} was played by another version of a bot than {}, or with \
                 other files; run its command again, or that of the others if they are the old ones",
                usual.name
            ));
        }
    }
    let all = (1..=count).map(|number| format!("{number}/{count}"));
    let missing = all.filter(|shard| !seen.contains_key(shard)).collect_vec();
    let listed = missing.iter().take(LISTED).join(", ");
    faults.extend(match missing.len() {
        0 => None,
        1 => Some(format!("shard {listed} is missing; play it, and give its state file too")),
        2..=LISTED => Some(format!("shards {listed} are missing; play them, and give every file")),
        all => Some(format!("{all} shards are missing, beginning with {listed}; give every file")),
    });
    faults
}
