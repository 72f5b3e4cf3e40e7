//! The metrics. [`table`] states them, and [`reading`] estimates them from sums.

mod figures;
mod reading;
mod table;

use trouble_engine::{Scorecard, Seat, SeatScore};

use crate::charts::Unit;
use crate::stats::Ratio;
pub(crate) use reading::{Change, Reading, Sample};
pub use table::Metric;

struct Facts {
    name: &'static str,
    label: &'static str,
    source: Source,
    headline: Option<Headline>,
    /// Whether comparisons and tunings give it.
    is_of_rules: bool,
}

/// What a metric is estimated from, which also decides its unit and its kind of interval.
#[derive(Clone, Copy)]
enum Source {
    Pops(Length),
    Minutes(Length),
    /// The wins from the seat with this index.
    SeatWins(usize),
    WidestGap,
    FirstBotWins,
    /// The same less its fair share.
    FirstBotLead,
    Capped,
    /// A part and its whole, for one player of a finished game. Each is summed by itself.
    Share(fn(&Scorecard, Seat, &SeatScore) -> [u32; 2]),
    /// A figure for one player of a finished game, which is averaged.
    Mean(fn(&Scorecard, &SeatScore) -> u32),
}

#[derive(Clone, Copy)]
enum Length {
    Mean,
    Percentile(f64),
}

/// How findings speak of a metric.
#[derive(Clone, Copy)]
pub(crate) struct Headline {
    pub(crate) subject: &'static str,
    pub(crate) fall: &'static str,
    pub(crate) rise: &'static str,
    /// What follows a figure of it in a sentence.
    pub(crate) measure: &'static str,
}

impl Facts {
    const fn new(name: &'static str, label: &'static str, source: Source) -> Self {
        Self { name, label, source, headline: None, is_of_rules: true }
    }

    const fn headline(
        self,
        subject: &'static str,
        fall: &'static str,
        rise: &'static str,
        measure: &'static str,
    ) -> Self {
        Self { headline: Some(Headline { subject, fall, rise, measure }), ..self }
    }

    const fn of_bots_only(self) -> Self {
        Self { is_of_rules: false, ..self }
    }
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
    ($($metric:ident, $meaning:literal => $facts:expr;)+) => {
        /// One thing that can be measured of a rule set or of a bot.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Metric { $(#[doc = $meaning] $metric,)+ }

        impl Metric {
            /// Every metric.
            pub const ALL: &[Self] = &[$(Self::$metric),+];

            /// What it means, in a sentence.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$metric => $meaning,)+ }
            }

            pub(super) const fn facts(self) -> Facts {
                match self { $(Self::$metric => $facts,)+ }
            }
        }

        impl crate::Counts {
            /// Counts what one player did in a finished game.
            #[inline]
            pub fn add(&mut self, game: &trouble_engine::Scorecard, seat: trouble_engine::Seat) {
                // Written out, so that each metric compiles to two additions.
                $(const { Metric::$metric.facts().source }
                    .count(&mut self.0[Metric::$metric as usize], game, seat);)+
            }
        }
    };
}
use metrics;

impl Metric {
    /// Its name in CSV and JSON.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        self.facts().label
    }

    /// Those that comparisons and tunings give.
    pub(crate) fn of_rules() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|metric| metric.facts().is_of_rules)
    }

    /// Whether it needs games of its own, between one bot and copies of another.
    pub(crate) fn is_of_first_bot(self) -> bool {
        matches!(self.facts().source, Source::FirstBotWins | Source::FirstBotLead)
    }

    /// Those that findings speak of.
    pub(crate) fn headlines() -> impl Iterator<Item = (Self, Headline)> {
        Self::of_rules().filter_map(|metric| Some((metric, metric.facts().headline?)))
    }

    pub(crate) fn unit(self) -> Unit {
        match self.facts().source {
            Source::Pops(_) | Source::Minutes(_) | Source::Mean(_) => Unit::Plain,
            _ => Unit::Percent,
        }
    }
}
