//! What one setting does across the rule sets of a sweep.

use itertools::Itertools;
use trouble_engine::Key;

use super::findings::{Effect, Shift, Step, Variant};
use super::trial::Trial;
use crate::metric::Metric;
use crate::stats::{CONFIDENCE, Estimate, Jackknife};

/// The steps of a grid. They begin at the first variant's value, unless that is outside the grid.
/// Where no settings are `varied`, a step leads from the first variant to each other.
pub(super) fn steps(variants: &[Variant], varied: &[Key]) -> Vec<Step> {
    if varied.is_empty() {
        return (1..variants.len()).map(|variant| Step { pairs: vec![[0, variant]] }).collect();
    }
    let of_setting = |&key: &Key| {
        let values = variants.iter().map(|variant| variant.value(key)).collect_vec();
        let counts = values.iter().counts();
        let from = values.iter().rev().max_by_key(|value| counts[value]).unwrap_or(&values[0]);
        let others = varied.iter().filter(|&&other| other != key);
        let rest =
            |v: &Variant| (v.base.clone(), others.clone().map(|&k| v.value(k)).collect_vec());
        let rests = variants.iter().map(rest).collect_vec();
        let with = |value| values.iter().positions(move |it| it == value);
        let step = |to| {
            let pairs = with(from).cartesian_product(with(to)).map(<[usize; 2]>::from);
            let pairs = pairs.filter(|&[before, after]| rests[before] == rests[after]).collect();
            Step { pairs }
        };
        values.iter().unique().filter(|&to| to != from).map(step).collect_vec()
    };
    varied.iter().flat_map(of_setting).filter(|step| !step.pairs.is_empty()).collect()
}

/// The mean change of a metric over some pairs of variants, in one trial.
pub(super) struct MeanChange {
    /// Rules multiply a length, so its logarithm is used: on a plain scale, nearly all steps would
    /// seem to interact.
    is_logarithmic: bool,
    change: Jackknife<f64>,
    /// The larger of the metric's means before and after.
    level: f64,
    /// The [size](Self::size) that it may have for no reason of the rules.
    allowance: f64,
}

impl MeanChange {
    /// Nothing, if the trial did not measure the metric in every pair.
    pub(super) fn over(pairs: &[[usize; 2]], trial: &Trial, metric: Metric) -> Option<Self> {
        let mean = |side: usize, scale: fn(f64) -> f64| {
            let share = 1.0 / pairs.len() as f64;
            let part = |pair: &[usize; 2]| {
                Some(trial.profiles[pair[side]].figure(metric)?.map(|&it| share * scale(it)))
            };
            let parts: Vec<_> = pairs.iter().map(part).collect::<Option<_>>()?;
            parts.into_iter().reduce(|sum, part| sum.zip(&part, |a, b| a + b))
        };
        let (is_logarithmic, allowance) = (metric == Metric::MeanMinutes, trial.allowance());
        let scale = if is_logarithmic { f64::ln } else { f64::from };
        let level = mean(0, f64::abs)?.value().max(*mean(1, f64::abs)?.value());
        let change = mean(1, scale)?.minus(&mean(0, scale)?);
        change.value().is_finite().then_some(Self { is_logarithmic, change, level, allowance })
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        let (change, level) = (self.change.minus(&other.change), self.level.max(other.level));
        Self { change, level, ..*self }
    }

    /// For a length, this is a share of the length before.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        let change = self.change.estimate(CONFIDENCE)?;
        Some(if self.is_logarithmic { change.map(f64::exp_m1) } else { change })
    }

    /// Its direction, if it stands out among so many `claims` (Bonferroni).
    pub(super) fn shift(&self, claims: usize) -> Shift {
        let is_detected = self.change.p_value() * (claims as f64) < 1.0 - CONFIDENCE;
        Shift::of(*self.change.value(), is_detected && self.size() > self.allowance)
    }

    /// As the effect on `metric` for `bot`, which is one of so many `claims`.
    pub(super) fn effect(&self, metric: Metric, bot: String, claims: usize) -> Option<Effect> {
        let level = if self.is_logarithmic { 1.0 } else { self.level };
        Some(Effect { metric, bot, change: self.estimate()?, shift: self.shift(claims), level })
    }

    /// As a share of the larger figure, so that metrics can be weighed against each other.
    pub(super) fn size(&self) -> f64 {
        let change = self.change.value().abs();
        if self.is_logarithmic { 1.0 - (-change).exp() } else { change / self.level }
    }
}
