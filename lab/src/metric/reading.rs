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
    /// If scorecards were kept, of some or all of the games.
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
    /// Its sums, if it is a share.
    share: Option<Jackknife<Ratio>>,
    /// Nothing for the gap, since a jackknife cannot follow it from one pair of seats to another.
    pub(super) figure: Option<Jackknife<f64>>,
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
        let outcomes = &self.outcomes;
        let games = match metric.needs_scorecards() {
            true => self.scores?.value().outcomes.games,
            false => outcomes.value().games,
        };
        let reading = |estimate, figure| Reading { estimate, games, share: None, figure };
        let figure = |figure: Jackknife<f64>| reading(figure.amount(CONFIDENCE), Some(figure));
        let share = |sums: Jackknife<Ratio>| {
            let (estimate, figure) = (sums.rate(CONFIDENCE), Some(sums.map(Ratio::quotient)));
            Reading { estimate, games, share: Some(sums), figure }
        };
        let first_bot = || outcomes.map(|o| Ratio::new(o.first_bot_wins, o.finished));
        let counted = || Some(self.scores?.map(|scores| scores.counts.0[metric as usize]));
        Some(match metric.source() {
            Source::Pops(length) => figure(self.pops(length)?),
            Source::Minutes(length) => {
                figure(self.pops(length)?.map(|pops| pops * self.seconds_per_pop / 60.0))
            }
            Source::SeatWins(seat) | Source::OfSeat(seat, _) if seat >= self.players => {
                return None;
            }
            Source::SeatWins(seat) => share(self.seats[seat % self.seats.len()].clone()),
            Source::WidestGap => reading(widest_gap(&self.seats, CONFIDENCE), None),
            Source::FirstBotWins => share(first_bot()),
            Source::FirstBotLead => {
                let [fair, alone] = [self.seats.len(), self.players].map(|it| 1.0 / it as f64);
                let wins = share(first_bot());
                let estimate = wins.estimate.map(|rate| rate.map(|share| share - fair));
                // A partner's wins are no skill, so they must not show as a change from solo play.
                match fair == alone {
                    true => Reading { estimate, ..wins },
                    false => reading(
                        estimate,
                        Some(first_bot().map(|it| it.quotient() - (fair - alone))),
                    ),
                }
            }
            Source::Capped => share(outcomes.map(|o| Ratio::new(o.games - o.finished, o.games))),
            Source::OfSeat(..) if !self.is_by_seat => return None,
            _ if metric.is_share() => share(counted()?),
            _ => figure(counted()?.map(Ratio::quotient)),
        })
    }

    fn pops(&self, length: Length) -> Option<Jackknife<f64>> {
        Some(match length {
            Length::Mean => self.outcomes.map(|o| Ratio::new(o.pops, o.finished).quotient()),
            Length::Percentile(share) => self.scores?.map(|s| s.lengths.clone()).percentile(share),
        })
    }
}

impl Reading {
    /// The change from `old`, which was played on the same dice.
    pub(crate) fn change_from(&self, old: &Self) -> Option<Change> {
        let ends = [self.estimate?, old.estimate?];
        let paired = self.figure.as_ref().zip(old.figure.as_ref()).map(|(new, old)| new.minus(old));
        // What never happened has no spread, unlike a percentile of too few games.
        let is_bounded = ends.iter().all(|end| end.interval.is_some() || end.value == 0.0);
        let estimate = match (&self.share, &old.share) {
            (Some(new), Some(old)) => new.rate_minus(old, CONFIDENCE),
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
