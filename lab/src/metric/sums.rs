//! The sums that metrics are estimated from. All but `games` cover the finished games alone, since
//! one jammed game has more idle pops than a hundred others.

use std::array;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use trouble_engine::MAX_PLAYERS;

use super::Metric;
use crate::stats::{Histogram, Ratio, Sums, sums};

sums! {
    /// How games ended, which is free to count.
    #[derive(Copy, Hash)]
    pub struct Outcomes {
        pub games: u64,
        /// Those that had a winner.
        pub finished: u64,
        /// The pops of those.
        pub pops: u64,
        /// A team's win counts for both of its seats.
        pub seat_wins: [u64; MAX_PLAYERS],
        /// The wins of the first bot in the list.
        pub first_bot_wins: u64,
    }

    /// What happened in games, from their scorecards.
    pub struct Scores {
        pub outcomes: Outcomes,
        pub lengths: Histogram,
        /// What some or all of their players did.
        pub counts: Counts,
    }
}

/// The sums of each [`Metric`] that is counted on scorecards. They are stored by name, so a metric
/// that a file lacks has a count of 0, and no estimate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub(crate) [Ratio; Metric::ALL.len()]);

impl Sums for Counts {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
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
        let sum = |index: usize| saved.get(Metric::ALL[index].name()).copied().unwrap_or_default();
        Ok(Self(array::from_fn(sum)))
    }
}
