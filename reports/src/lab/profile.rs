//! From counts to metrics, and from two metrics to a change.

use std::collections::BTreeMap;

use statrs::distribution::{ContinuousCDF, Normal};

use super::{Endings, Events, Metric};
use crate::stats::{
    CONFIDENCE, Estimate, Grouped, Histogram, Jackknife, Ratio, normal_critical, widest_gap,
};

/// The metrics that some games give of a rule set.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    readings: BTreeMap<Metric, Reading>,
    pub(super) lengths: Histogram,
}

/// A metric, in the form that lets it be paired with another's on the same dice.
#[derive(Clone, Debug)]
struct Reading {
    estimate: Option<Estimate>,
    games: u64,
    pairing: Pairing,
}

#[derive(Clone, Debug)]
enum Pairing {
    Share(Jackknife<Ratio>),
    Figure(Jackknife<f64>),
    /// A jackknife cannot follow a figure that jumps from one pair of seats to another.
    None,
}

/// A metric less the same metric under other rules.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) estimate: Estimate,
    pub(super) p_value: f64,
}

impl Profile {
    /// Mean length, fairness and unfinished games, from games between equal bots.
    pub fn of_endings(endings: &Grouped<Endings>, players: usize, seconds_per_pop: f64) -> Self {
        Self::of_ending_sums(&endings.jackknife(), players, seconds_per_pop)
    }

    /// Every metric but skill, from games between equal bots.
    pub fn of_events(events: &Grouped<Events>, players: usize, seconds_per_pop: f64) -> Self {
        let sums = events.jackknife();
        let mut profile = Self::of_ending_sums(&sums.map(|e| e.endings), players, seconds_per_pop);
        let games = sums.value().endings.games;
        let lengths = sums.map(|e| e.lengths.clone());
        let median = lengths.percentile(0.5);
        profile.add_length(
            [Metric::MedianPops, Metric::MedianMinutes],
            median,
            games,
            seconds_per_pop,
        );
        let p90 = lengths.percentile(0.9);
        profile.add_length([Metric::P90Pops, Metric::P90Minutes], p90, games, seconds_per_pop);

        let share = |part: fn(&Events) -> Ratio| Reading::share(sums.map(part), games);
        let mean = |part: fn(&Events) -> u64, among: usize| {
            let each = sums.map(|e| part(e) as f64 / (e.endings.finished as f64 * among as f64));
            Reading::figure(each, games)
        };
        profile.readings.extend([
            (Metric::RealChoices, share(|e| Ratio::new(e.real_choices, e.endings.pops))),
            (Metric::NoMoves, share(|e| Ratio::new(e.no_moves, e.endings.pops))),
            (Metric::LongestWait, mean(|e| e.longest_waits, 1)),
            (Metric::CapturesSuffered, mean(|e| e.captures, players)),
            (Metric::LeadChanges, mean(|e| e.lead_changes, 1)),
            (Metric::Comebacks, share(|e| e.comebacks)),
        ]);
        Self { lengths: lengths.value().clone(), ..profile }
    }

    /// Skill, from games between a strong bot, listed first, and random ones.
    pub fn of_skill(endings: &Grouped<Endings>, players: usize) -> Self {
        let wins = endings.jackknife().map(|e| Ratio::new(e.first_bot_wins, e.finished));
        let mut skill = Reading::share(wins, endings.total().games);
        let fair = 1.0 / players as f64;
        skill.estimate = skill.estimate.map(|share| share.map(|figure| figure - fair));
        Self { readings: [(Metric::Skill, skill)].into(), ..Self::default() }
    }

    fn of_ending_sums(sums: &Jackknife<Endings>, players: usize, seconds_per_pop: f64) -> Self {
        let (mut profile, games) = (Self::default(), sums.value().games);
        let mean = sums.map(|e| e.pops as f64 / e.finished as f64);
        profile.add_length([Metric::MeanPops, Metric::MeanMinutes], mean, games, seconds_per_pop);

        let wins_of = |seat: usize| sums.map(|e| Ratio::new(e.seat_wins[seat], e.finished));
        let seats: Vec<_> = (0..players).map(wins_of).collect();
        let estimate = widest_gap(&seats, CONFIDENCE);
        let unfinished = sums.map(|e| Ratio::new(e.unfinished(), e.games));
        profile.readings.extend([
            (Metric::SeatGap, Reading { estimate, games, pairing: Pairing::None }),
            (Metric::Unfinished, Reading::share(unfinished, games)),
        ]);
        let shares = seats.into_iter().map(|wins| Reading::share(wins, games));
        profile.readings.extend(Metric::SEAT_WINS.into_iter().zip(shares));
        profile
    }

    fn add_length(&mut self, metrics: [Metric; 2], pops: Jackknife<f64>, games: u64, pace: f64) {
        let minutes = pops.map(|pops| pops * pace / 60.0);
        let readings = [pops, minutes].map(|length| Reading::figure(length, games));
        self.readings.extend(metrics.into_iter().zip(readings));
    }

    /// These metrics, and those that only `other` has.
    pub fn or(self, mut other: Self) -> Self {
        other.readings.extend(self.readings);
        let lengths = if self.lengths.games() > 0 { self.lengths } else { other.lengths };
        Self { readings: other.readings, lengths }
    }

    /// The estimates alone, which take a twentieth of the room.
    pub fn without_pairing(mut self) -> Self {
        self.readings.values_mut().for_each(|reading| reading.pairing = Pairing::None);
        Self { lengths: Histogram::default(), ..self }
    }

    /// A metric, if these games could measure it.
    pub fn estimate(&self, metric: Metric) -> Option<Estimate> {
        self.readings.get(&metric)?.estimate
    }

    /// Whether no game was played for it.
    pub fn is_empty(&self) -> bool {
        self.metrics().all(|(_, games)| games == 0)
    }

    /// Whether any game between equal bots reached the cap on pops.
    pub fn has_unfinished(&self) -> bool {
        self.estimate(Metric::Unfinished).is_some_and(|share| share.value > 0.0)
    }

    /// Each metric that was looked for, with the games that were played for it.
    pub(super) fn metrics(&self) -> impl Iterator<Item = (Metric, u64)> {
        self.readings.iter().map(|(&metric, reading)| (metric, reading.games))
    }

    /// The change of a metric from `before`, which was played on the same dice.
    pub(super) fn change(&self, before: &Self, metric: Metric) -> Option<Change> {
        let (new, old) = (self.readings.get(&metric)?, before.readings.get(&metric)?);
        let ends = [new.estimate?, old.estimate?];
        let unpaired = difference(ends[0], ends[1]);
        let (estimate, paired) = match (&new.pairing, &old.pairing) {
            (Pairing::Share(new), Pairing::Share(old)) => {
                let paired = new.map(Ratio::quotient).minus(&old.map(Ratio::quotient));
                (new.rate_minus(old, CONFIDENCE), Some(paired))
            }
            (Pairing::Figure(new), Pairing::Figure(old)) => {
                let paired = new.minus(old);
                // What never happened has no spread, unlike a percentile of too few games.
                let is_bounded = ends.iter().all(|end| end.interval.is_some() || end.value == 0.0);
                (paired.estimate(CONFIDENCE).filter(|_| is_bounded), Some(paired))
            }
            _ => (None, None),
        };
        let estimate = estimate.filter(|change| change.interval.is_some()).unwrap_or(unpaired);
        let paired = paired.filter(|paired| paired.standard_error().is_some());
        let p_value = p_value_of(estimate).max(paired.map_or(0.0, |paired| paired.p_value()));
        Some(Change { estimate, p_value })
    }
}

impl Reading {
    fn share(sums: Jackknife<Ratio>, games: u64) -> Self {
        Self { estimate: sums.rate(CONFIDENCE), games, pairing: Pairing::Share(sums) }
    }

    /// Of something that cannot be negative.
    fn figure(figure: Jackknife<f64>, games: u64) -> Self {
        let estimate = figure.estimate(CONFIDENCE).map(|Estimate { value, interval }| Estimate {
            value,
            interval: interval.map(|(low, high)| (low.max(0.0), high)),
        });
        Self { estimate, games, pairing: Pairing::Figure(figure) }
    }
}

/// `new` less `old`, as if they had shared no dice (Zou and Donner's MOVER).
pub(super) fn difference(new: Estimate, old: Estimate) -> Estimate {
    let value = new.value - old.value;
    let interval = new.interval.zip(old.interval).map(|(mine, theirs)| {
        let below = (new.value - mine.0).hypot(theirs.1 - old.value);
        let above = (mine.1 - new.value).hypot(old.value - theirs.0);
        (value - below, value + above)
    });
    Estimate { value, interval }
}

/// The p-value that an interval implies, taking its side toward zero as normal.
fn p_value_of(change: Estimate) -> f64 {
    let Some((low, high)) = change.interval.filter(|_| change.value != 0.0) else { return 1.0 };
    let margin = if change.value > 0.0 { change.value - low } else { high - change.value };
    2.0 * Normal::standard().sf(normal_critical(CONFIDENCE) * change.value.abs() / margin)
}
