//! Some jobs that are played together, and how their tallies add up.

use std::any::Any;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

use super::job::{AnyTally, Games, Job};
use crate::matchup::Noted;
use crate::tally::Saved;
use crate::{Matchup, StoredRules};

/// The name, the fingerprint and the revision of a bot.
type BotIdentity = (String, u64, u64);

/// All that decides the games of a match-up. State files depend on its JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    pub rules: StoredRules,
    pub bots: Vec<String>,
    pub seed: u64,
    pub max_pops: u32,
    pub fixed_seats: bool,
    pub judge: Option<(String, Noted)>,
}

/// What an experiment asks to have played before its next decision.
pub struct Call<'a> {
    /// The name of its kind of tally.
    pub tally: &'static str,
    pub(super) jobs: Vec<(Arc<dyn Games>, Range<u64>)>,
    pub(super) pooling: &'a dyn Pooling,
}

impl<'a> Call<'a> {
    pub(super) fn new<T: Saved>(jobs: &[Job<T>], pooling: &'a dyn Pooling) -> Self {
        let jobs = jobs.iter().map(|job| (job.source.clone(), job.games.clone())).collect();
        Self { tally: T::NAME, jobs, pooling }
    }

    /// The match-up of each job, if it has one, and the numbers of its games.
    pub fn jobs(&self) -> Vec<(Option<Description>, Range<u64>)> {
        let describe = |matchup: &Matchup| Description {
            rules: StoredRules(matchup.game.rules().clone()),
            bots: matchup.bots.iter().map(ToString::to_string).collect(),
            seed: matchup.seed,
            max_pops: matchup.max_pops,
            fixed_seats: matchup.schedule.is_fixed,
            judge: matchup.judge_name().map(|judge| (judge, matchup.noted)),
        };
        self.jobs.iter().map(|(it, games)| (it.matchup().map(describe), games.clone())).collect()
    }

    /// Gets the bots of some `jobs` ready, and gives the name, the fingerprint and the revision of
    /// each. It gives nothing if one of them cannot play.
    pub fn bots(&self, jobs: Range<usize>) -> Option<(Vec<BotIdentity>, BTreeSet<u32>)> {
        let bots = self.jobs[jobs].iter().map(|job| job.0.prepare()).flatten_ok();
        let bots: Vec<_> = bots.try_collect().ok()?;
        let versions = bots.iter().filter_map(|bot| bot.version).collect();
        let marks =
            bots.into_iter().map(|it| (it.name, it.factory.fingerprint(), it.factory.revision()));
        Some((marks.collect(), versions))
    }

    /// The sums of an [`Entry`](crate::journal::Entry), from the JSON of the tallies of some jobs.
    pub fn pool(&self, tallies: &[(usize, &str)]) -> Option<Box<RawValue>> {
        let mut sums = self.pooling.empty();
        for &(job, json) in tallies {
            self.pooling.add(&mut *sums, job, self.pooling.read_tally(json)?);
        }
        Some(self.pooling.write(&*sums))
    }

    /// What a journal keeps its games under, so that it finds them whatever other calls are made.
    pub(super) fn key(&self) -> String {
        let jobs = serde_json::to_vec(&self.jobs()).expect("its keys are all text");
        format!("{} {} {:08x}", self.tally, self.jobs.len(), crc32fast::hash(&jobs))
    }
}

/// How the tallies of a call add up to its sums, whatever the types of the two.
pub(super) trait Pooling {
    fn empty(&self) -> Box<dyn Any>;
    fn add(&self, sums: &mut dyn Any, job: usize, tally: AnyTally);
    fn write(&self, sums: &dyn Any) -> Box<RawValue>;
    fn read(&self, json: &str) -> Option<Box<dyn Any>>;
    fn read_tally(&self, json: &str) -> Option<AnyTally>;
}

/// Adds the tally `T` of the job with some index to the sums `P`.
pub(super) struct Pool<'a, T, P>(pub(super) &'a dyn Fn(&mut P, usize, &T));

pub(super) const OWN_TYPE: &str = "a call has tallies of one type, and sums of one type";

impl<T: Saved, P: Default + Serialize + DeserializeOwned + 'static> Pooling for Pool<'_, T, P> {
    fn empty(&self) -> Box<dyn Any> {
        Box::<P>::default()
    }

    fn add(&self, sums: &mut dyn Any, job: usize, tally: AnyTally) {
        self.0(sums.downcast_mut().expect(OWN_TYPE), job, tally.downcast_ref().expect(OWN_TYPE));
    }

    fn write(&self, sums: &dyn Any) -> Box<RawValue> {
        to_raw_value(sums.downcast_ref::<P>().expect(OWN_TYPE)).expect("sums are only integers")
    }

    fn read(&self, json: &str) -> Option<Box<dyn Any>> {
        Some(Box::new(serde_json::from_str::<P>(json).ok()?))
    }

    fn read_tally(&self, json: &str) -> Option<AnyTally> {
        Some(Box::new(serde_json::from_str::<T>(json).ok()?))
    }
}
