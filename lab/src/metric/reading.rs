//! From sums to a metric's estimate, and from two estimates to a change.

use statrs::distribution::{ContinuousCDF, Normal};

use super::{Length, Metric, Outcomes, Scores, Source};
use crate::stats::{CONFIDENCE, Estimate, Jackknife, Ratio, normal_critical, widest_gap};

/// Some games, of which metrics can be read.
pub(crate) struct Sample<'a> {
    pub(crate) outcomes: Jackknife<Outcomes>,
    pub(crate) players: usize,
    /// The wins from each seat, or under `teams` from each team's first seat.
    pub(crate) seats: Vec<Jackknife<Ratio>>,
    /// If scorecards were kept.
    pub(crate) scores: Option<&'a Jackknife<Scores>>,
    pub(crate) seconds_per_pop: f64,
    /// Whether each player's own figures are wanted, beside the table's.
    pub(crate) is_by_seat: bool,
}

/// A metric, in the form that lets it be paired with another's on the same dice.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) estimate: Option<Estimate>,
    /// The games that were played for it.
    pub(crate) games: u64,
    pub(super) pairing: Pairing,
}

#[derive(Clone, Debug)]
pub(super) enum Pairing {
    Share(Jackknife<Ratio>),
    Figure(Jackknife<f64>),
    /// A jackknife cannot follow a figure that jumps from one pair of seats to another.
    None,
}

/// A metric less the same metric under other rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) estimate: Estimate,
    pub(crate) p_value: f64,
}

impl Sample<'_> {
    /// Nothing, if these games were not watched for it, or lack its seat.
    pub(crate) fn read(&self, metric: Metric) -> Option<Reading> {
        let (outcomes, games) = (&self.outcomes, self.outcomes.value().games);
        let share = |sums: Jackknife<Ratio>| (sums.rate(CONFIDENCE), Pairing::Share(sums));
        let figure = |figure: Jackknife<f64>| (figure.amount(CONFIDENCE), Pairing::Figure(figure));
        let first_bot = || outcomes.map(|o| Ratio::new(o.first_bot_wins, o.finished));
        let counted = || Some(self.scores?.map(|scores| scores.counts.0[metric as usize]));
        let (estimate, pairing) = match metric.source() {
            Source::Pops(length) => figure(self.pops(length)?),
            Source::Minutes(length) => {
                figure(self.pops(length)?.map(|pops| pops * self.seconds_per_pop / 60.0))
            }
            Source::SeatWins(seat) | Source::OfSeat(seat, _) if seat >= self.players => {
                return None;
            }
            Source::SeatWins(seat) => share(self.seats[seat % self.seats.len()].clone()),
            Source::WidestGap => (widest_gap(&self.seats, CONFIDENCE), Pairing::None),
            Source::FirstBotWins => share(first_bot()),
            Source::FirstBotLead => {
                let [fair, alone] = [self.seats.len(), self.players].map(|it| 1.0 / it as f64);
                let (rate, mut pairing) = share(first_bot());
                // A partner's wins are no skill, so they must not show as a change from solo play.
                if fair != alone {
                    pairing = Pairing::Figure(first_bot().map(|it| it.quotient() - (fair - alone)));
                }
                (rate.map(|rate| rate.map(|share| share - fair)), pairing)
            }
            Source::Capped => share(outcomes.map(|o| Ratio::new(o.games - o.finished, o.games))),
            Source::OfSeat(..) if !self.is_by_seat => return None,
            _ if metric.is_share() => share(counted()?),
            _ => figure(counted()?.map(Ratio::quotient)),
        };
        Some(Reading { estimate, games, pairing })
    }

    fn pops(&self, length: Length) -> Option<Jackknife<f64>> {
        Some(match length {
            Length::Mean => self.outcomes.map(|o| Ratio::new(o.pops, o.finished).quotient()),
            Length::Percentile(share) => self.scores?.map(|s| s.lengths.clone()).percentile(share),
        })
    }
}

impl Reading {
    /// Its figure, in the form that can be combined with others on the same dice.
    pub(crate) fn figure(&self) -> Option<Jackknife<f64>> {
        match &self.pairing {
            Pairing::Share(sums) => Some(sums.map(Ratio::quotient)),
            Pairing::Figure(figure) => Some(figure.clone()),
            Pairing::None => None,
        }
    }

    /// The change from `old`, which was played on the same dice.
    pub(crate) fn change_from(&self, old: &Self) -> Option<Change> {
        let ends = [self.estimate?, old.estimate?];
        let paired = self.figure().zip(old.figure()).map(|(new, old)| new.minus(&old));
        // What never happened has no spread, unlike a percentile of too few games.
        let is_bounded = ends.iter().all(|end| end.interval.is_some() || end.value == 0.0);
        let estimate = match (&self.pairing, &old.pairing) {
            (Pairing::Share(new), Pairing::Share(old)) => new.rate_minus(old, CONFIDENCE),
            _ => paired.as_ref().and_then(|it| it.estimate(CONFIDENCE)).filter(|_| is_bounded),
        };
        let estimate = estimate.filter(|change| change.interval.is_some());
        let estimate = estimate.unwrap_or(ends[0].minus(ends[1]));
        let paired = paired.filter(|paired| paired.standard_error().is_some());
        let p_value = p_value_of(estimate).max(paired.map_or(0.0, |paired| paired.p_value()));
        Some(Change { estimate, p_value })
    }
}

impl Change {
    /// Allows for an error of up to `slack` that more games would not lessen.
    pub(crate) fn widened(self, slack: f64) -> Self {
        let Estimate { value, interval } = self.estimate;
        let beyond = self.estimate.map(|end| end - value.clamp(-slack, slack));
        Self {
            estimate: Estimate::new(value, interval.map(|(low, high)| (low - slack, high + slack))),
            p_value: self.p_value.max(p_value_of(beyond)),
        }
    }
}

/// The p-value that an interval implies, taking its side toward zero as normal.
fn p_value_of(change: Estimate) -> f64 {
    let Some((low, high)) = change.interval.filter(|_| change.value != 0.0) else { return 1.0 };
    let margin = if change.value > 0.0 { change.value - low } else { high - change.value };
    2.0 * Normal::standard().sf(normal_critical(CONFIDENCE) * change.value.abs() / margin)
}
