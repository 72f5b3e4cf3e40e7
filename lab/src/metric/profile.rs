//! The metrics of one rule set.

use std::collections::BTreeMap;

use super::reading::{Change, Reading, Sample};
use super::{Metric, Outcomes, Scores};
use crate::stats::{Estimate, Grouped, Histogram, Jackknife, Ratio};

/// The metrics that some games give of a rule set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    readings: BTreeMap<Metric, Reading>,
    pub(crate) lengths: Histogram,
}

impl Profile {
    /// Mean length, fairness and unfinished games, from games between equal bots.
    pub(crate) fn of_outcomes(
        outcomes: &Grouped<Outcomes>,
        players: usize,
        seconds_per_pop: f64,
    ) -> Self {
        Self::of(&sample(outcomes.jackknife(), players, seconds_per_pop), |m| !m.is_of_first_bot())
    }

    /// Every metric but those of one bot among others, from scorecards.
    pub(crate) fn of_scores(
        scores: &Grouped<Scores>,
        players: usize,
        seconds_per_pop: f64,
    ) -> Self {
        let scores = scores.jackknife();
        let endings = sample(scores.map(|part| part.outcomes), players, seconds_per_pop);
        let profile =
            Self::of(&Sample { scores: Some(&scores), ..endings }, |m| !m.is_of_first_bot());
        Self { lengths: scores.value().lengths.clone(), ..profile }
    }

    /// A `metric` that is made of the wins of the first bot in the list, such as skill.
    pub(crate) fn of_first_bot(
        metric: Metric,
        outcomes: &Grouped<Outcomes>,
        players: usize,
    ) -> Self {
        Self::of(&sample(outcomes.jackknife(), players, f64::NAN), |m| m == metric)
    }

    fn of(sample: &Sample, is_wanted: impl Fn(Metric) -> bool) -> Self {
        let metrics = Metric::of_rules().filter(|&metric| is_wanted(metric));
        let readings = metrics.filter_map(|metric| Some((metric, sample.read(metric)?)));
        Self { readings: readings.collect(), lengths: Histogram::default() }
    }

    /// These metrics, and those that only `other` has.
    pub(crate) fn or(self, mut other: Self) -> Self {
        other.readings.extend(self.readings);
        let lengths = if self.lengths.games() > 0 { self.lengths } else { other.lengths };
        Self { readings: other.readings, lengths }
    }

    /// The estimates alone, which take a twentieth of the room.
    pub(crate) fn without_pairing(mut self) -> Self {
        self.readings.values_mut().for_each(Reading::drop_pairing);
        Self { lengths: Histogram::default(), ..self }
    }

    /// A metric, if these games could measure it.
    pub(crate) fn estimate(&self, metric: Metric) -> Option<Estimate> {
        self.readings.get(&metric)?.estimate
    }

    /// Whether no game was played for it.
    pub(crate) fn is_empty(&self) -> bool {
        self.metrics().all(|(_, games)| games == 0)
    }

    /// Whether any game between equal bots reached the cap on pops.
    pub(crate) fn has_unfinished(&self) -> bool {
        self.estimate(Metric::Unfinished).is_some_and(|share| share.value > 0.0)
    }

    /// Each metric that was looked for, with the games that were played for it.
    pub(crate) fn metrics(&self) -> impl Iterator<Item = (Metric, u64)> {
        self.readings.iter().map(|(&metric, reading)| (metric, reading.games))
    }

    pub(crate) fn figure(&self, metric: Metric) -> Option<Jackknife<f64>> {
        self.readings.get(&metric)?.figure()
    }

    /// The change of a metric from `before`, which was played on the same dice.
    pub(crate) fn change(&self, before: &Self, metric: Metric) -> Option<Change> {
        self.readings.get(&metric)?.change_from(before.readings.get(&metric)?)
    }
}

fn sample(outcomes: Jackknife<Outcomes>, players: usize, seconds_per_pop: f64) -> Sample<'static> {
    let wins = |seat: usize| outcomes.map(|part| Ratio::new(part.seat_wins[seat], part.finished));
    Sample { seats: (0..players).map(wins).collect(), outcomes, scores: None, seconds_per_pop }
}
