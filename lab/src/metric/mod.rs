//! What can be measured of a rule set or a bot, and how it is estimated from sums.

mod profile;
mod reading;
mod sums;
mod table;

use trouble_engine::{Scorecard, Seat, SeatScore};

use crate::stats::Ratio;
pub(crate) use profile::Profile;
pub(crate) use reading::Sample;
pub use sums::{Counts, Outcomes, Scores};
pub use table::Metric;

/// What a metric is estimated from, which also decides its kind of interval.
#[derive(Clone, Copy)]
enum Source {
    Pops(Length),
    Minutes(Length),
    /// The wins from the seat with this index.
    SeatWins(usize),
    WidestGap,
    FirstBotWins,
    /// The first bot's share of the wins, less its fair share.
    FirstBotLead,
    Capped,
    /// A part and its whole, for one player of a finished game. Each is summed by itself.
    Share(fn(&Scorecard, Seat, &SeatScore) -> [u32; 2]),
    /// A figure for one player of a finished game, which is averaged.
    Mean(fn(&Scorecard, &SeatScore) -> u32),
    /// A metric of the table, for the seat with this index alone.
    OfSeat(usize, Metric),
}

#[derive(Clone, Copy)]
enum Length {
    Mean,
    Percentile(f64),
}

impl Source {
    #[inline(always)]
    fn count(self, sum: &mut Ratio, game: &Scorecard, seat: Seat) {
        let own = &game.seats[seat.index()];
        let [amount, count] = match self {
            Self::Share(parts) => parts(game, seat, own),
            Self::Mean(figure) => [figure(game, own), 1],
            _ => return,
        };
        sum.amount += u64::from(amount);
        sum.count += u64::from(count);
    }
}

macro_rules! metrics {
    ($($metric:ident = $name:literal, $meaning:literal, $source:expr;)+) => {
        /// One thing that can be measured of a rule set or of a bot.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Metric { $(#[doc = $meaning] #[serde(rename = $name)] $metric,)+ }

        impl Metric {
            pub const ALL: &[Self] = &[$(Self::$metric),+];

            /// Its name in CSV and JSON.
            pub fn name(self) -> &'static str {
                match self { $(Self::$metric => $name,)+ }
            }

            /// What it means, in a sentence.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$metric => $meaning,)+ }
            }

            pub(super) const fn source(self) -> Source {
                match self { $(Self::$metric => $source,)+ }
            }
        }

        impl super::Counts {
            /// Counts what one player did in a finished game.
            #[inline]
            pub fn add(&mut self, game: &trouble_engine::Scorecard, seat: trouble_engine::Seat) {
                // There is no loop, so that each metric compiles to two additions.
                $(const { Metric::$metric.source() }
                    .count(&mut self.0[Metric::$metric as usize], game, seat);)+
            }
        }
    };
}
use metrics;

impl Metric {
    /// Whether it is a part of a whole or a difference of such parts, and not an amount.
    pub fn is_share(self) -> bool {
        match self.source() {
            Source::OfSeat(_, metric) => metric.is_share(),
            source => !matches!(source, Source::Pops(_) | Source::Minutes(_) | Source::Mean(_)),
        }
    }

    /// This metric for the seat with this index alone. One that is not given by seat stays as it is.
    pub fn for_seat(self, seat: usize) -> Self {
        let first = Self::BY_SEAT.iter().find(|it| it.0 == self);
        first.map_or(self, |it| Self::ALL[it.1 as usize + seat])
    }

    /// The index of a seat and a metric of the table, if this is that one [for the seat](Self::for_seat).
    pub fn of_seat(self) -> Option<(usize, Self)> {
        if let Source::OfSeat(seat, metric) = self.source() { Some((seat, metric)) } else { None }
    }

    /// Whether it takes more to measure than how each game ended.
    pub(crate) fn needs_scorecards(self) -> bool {
        match self.source() {
            Source::Pops(length) | Source::Minutes(length) => !matches!(length, Length::Mean),
            source => matches!(source, Source::Share(_) | Source::Mean(_) | Source::OfSeat(..)),
        }
    }

    /// Whether it needs games of its own, between one bot and copies of another.
    pub fn is_of_first_bot(self) -> bool {
        matches!(self.source(), Source::FirstBotWins | Source::FirstBotLead)
    }
}
