//! The sums that metrics are estimated from. All but `games` cover the finished games alone, since
//! one jammed game has more idle pops than a hundred others.

use std::array;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use trouble_engine::{MAX_PLAYERS, Scorecard, Seat};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts(pub(crate) [Ratio; Metric::ALL.len()]);

impl Default for Counts {
    fn default() -> Self {
        Self([Ratio::default(); Metric::ALL.len()])
    }
}

impl Counts {
    /// Counts what one player did in a finished game, for the metrics of their seat alone.
    #[inline]
    pub(crate) fn add_to_seat(&mut self, game: &Scorecard, seat: Seat) {
        let own = &game.seats[seat.index()];
        let mut add = |kind: usize, amount: u32, count: u32| {
            let sum = &mut self.0[Metric::BY_SEAT[kind].1 as usize + seat.index()];
            sum.amount += u64::from(amount);
            sum.count += u64::from(count);
        };
        add(0, own.real_choices, own.pops);
        add(1, own.idle_pops, own.pops);
        add(2, own.longest_wait_turns, 1);
        add(3, own.captures_suffered, 1);
    }
}

impl Sums for Counts {
    fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(mine, theirs)| mine.merge(theirs));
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
