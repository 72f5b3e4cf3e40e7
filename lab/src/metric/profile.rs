//! The metrics of one rule set.

use std::collections::BTreeMap;

use super::Metric;
use super::reading::{Change, Reading, Sample};
use crate::stats::{Estimate, Histogram, Jackknife};

/// The metrics that some games give of a rule set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    readings: BTreeMap<Metric, Reading>,
    pub(crate) lengths: Histogram,
}

impl Profile {
    /// What a sample of games gives: `only` one metric that is made of the first bot's wins, or
    /// else all the others.
    pub(crate) fn of(sample: &Sample, only: Option<Metric>) -> Self {
        let metrics = Metric::of_rules().filter(|&it| it.is_of_first_bot().then_some(it) == only);
        let readings = metrics.filter_map(|metric| Some((metric, sample.read(metric)?)));
        let lengths = sample.scores.map(|scores| scores.value().lengths.clone());
        Self { readings: readings.collect(), lengths: lengths.unwrap_or_default() }
    }

    /// A metric, if these games could measure it.
    pub(crate) fn estimate(&self, metric: Metric) -> Option<Estimate> {
        self.readings.get(&metric)?.estimate
    }

    /// Each metric that was looked for, with the games that were played for it.
    pub(crate) fn metrics(&self) -> impl Iterator<Item = (Metric, u64)> {
        self.readings.iter().map(|(&metric, reading)| (metric, reading.games))
    }

    pub(crate) fn figure(&self, metric: Metric) -> Option<&Jackknife<f64>> {
        self.readings.get(&metric)?.figure.as_ref()
    }

    /// The change of a metric from `before`, which was played on the same dice.
    pub(crate) fn change(&self, before: &Self, metric: Metric) -> Option<Change> {
        self.readings.get(&metric)?.change_from(before.readings.get(&metric)?)
    }
}
