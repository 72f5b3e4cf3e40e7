//! The sums that metrics are estimated from. All but `games` cover the finished games alone, since
//! one jammed game has more idle pops than a hundred others.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use trouble_engine::MAX_PLAYERS;

use super::Metric;
use crate::stats::{Histogram, Ratio, Sums, sums};

sums! {
    /// How games ended, which is free to count.
    #[derive(Copy, Hash)]
    pub struct Outcomes {
        /// The games.
        pub games: u64,
        /// Those that had a winner.
        pub finished: u64,
        /// The pops of those.
        pub pops: u64,
        /// The wins from each seat.
        pub seat_wins: [u64; MAX_PLAYERS],
        /// The wins of the first bot in the list.
        pub first_bot_wins: u64,
    }

    /// What happened in games, from their scorecards.
    pub struct Scores {
        /// How they ended.
        pub outcomes: Outcomes,
        /// How long they were.
        pub lengths: Histogram,
        /// What some or all of their players did.
        pub counts: Counts,
    }
}

/// The sums of each [`Metric`] that is counted on scorecards. They are stored by name, so a metric
/// that a file lacks has a count of 0, and no estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts(pub(crate) [Ratio; Metric::ALL.len()]);

impl Default for Counts {
    fn default() -> Self {
        Self([Ratio::default(); Metric::ALL.len()])
    }
}

impl Sums for Counts {
    fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

impl FromIterator<(Metric, Ratio)> for Counts {
    fn from_iter<I: IntoIterator<Item = (Metric, Ratio)>>(sums: I) -> Self {
        let mut counts = Self::default();
        sums.into_iter().for_each(|(metric, sum)| counts.0[metric as usize] = sum);
        counts
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let counted = Metric::ALL.iter().zip(&self.0).filter(|(_, sum)| sum.count > 0);
        to.collect_map(counted.map(|(metric, sum)| (metric.name(), [sum.amount, sum.count])))
    }
}

impl<'de> Deserialize<'de> for Counts {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let saved = BTreeMap::<String, Ratio>::deserialize(from)?;
        Ok(Metric::ALL
            .iter()
            .filter_map(|&metric| Some((metric, *saved.get(metric.name())?)))
            .collect())
    }
}
