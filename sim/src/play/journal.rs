//! The memory of a run that outlasts its process.
//!
//! An experiment is a sequence of calls to [`Runner::play`](super::Runner::play) that follows
//! from its flags and from the tallies so far. So whatever remembers each call's tallies can bring
//! any experiment back to where it was, by having it run again from the beginning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{GameSet, Job};
use crate::Error;

/// The tally of some games of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) games: GameSet,
    pub(super) tally: Box<RawValue>,
}

/// Entries by the index of their job.
pub(crate) type Entries = BTreeMap<usize, Entry>;

/// Digests of what one call asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CallKey {
    /// The rules, the names of the bots, the dice and the games.
    pub(crate) jobs: u32,
    /// What the bots play from, such as their files.
    pub(crate) bots: u32,
}

impl CallKey {
    pub(super) fn of(jobs: &[Job]) -> Self {
        let [mut asked, mut data] = [(); 2].map(|()| crc32fast::Hasher::new());
        for Job { matchup, games } in jobs {
            asked.update(
                format!("{} {}..{}\n", matchup.describe(), games.start, games.end).as_bytes(),
            );
            for (_, factory) in &matchup.factories {
                data.update(&factory.fingerprint().to_le_bytes());
            }
        }
        Self { jobs: asked.finalize(), bots: data.finalize() }
    }
}

pub(crate) trait Journal: Send {
    /// Turns to the next call, and gives what each earlier process did of it.
    fn next_call(&mut self, key: CallKey) -> Result<Vec<Entries>, Error>;

    /// Whether it is time to [`record`](Self::record) and [`save`](Self::save).
    fn is_due(&self) -> bool;

    /// Replaces the entries of some jobs of the present call.
    fn record(&mut self, entries: Entries);

    /// Makes all that has been recorded last.
    fn save(&mut self) -> Result<(), Error>;
}
