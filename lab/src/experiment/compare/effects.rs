//! What one setting does across the rule sets of a sweep.

use itertools::Itertools;
use trouble_engine::Key;

use super::findings::{Shift, Step, Variant, differ_in_size};
use super::trial::Trial;
use crate::metric::Metric;
use crate::stats::{CONFIDENCE, Estimate, Jackknife};

/// A step, with every pair of variants that differ by it alone.
pub(super) struct Contrast {
    pub(super) key: Key,
    pub(super) step: Step,
    /// The variant before the step, and the one after.
    pub(super) pairs: Vec<[usize; 2]>,
}

fn step(key: Key, [from, to]: [String; 2]) -> Step {
    Step { setting: key.name().to_owned(), from, to }
}

/// The step from the first variant to each other, where each changes one setting.
pub(super) fn single_changes(variants: &[Variant]) -> Vec<Contrast> {
    let contrast = |variant: usize| {
        let values = |key| [0, variant].map(|index| variants[index].value(key));
        let key = Key::every().find(|&key| !values(key).iter().all_equal())?;
        Some(Contrast { key, step: step(key, values(key)), pairs: vec![[0, variant]] })
    };
    (1..variants.len()).filter_map(contrast).collect()
}

/// The steps of a grid. They begin at the first variant's value, unless that is outside the grid.
pub(super) fn steps(variants: &[Variant], varied: &[Key]) -> Vec<Contrast> {
    let of_setting = |&key: &Key| {
        let values = variants.iter().map(|variant| variant.value(key)).collect_vec();
        let counts = values.iter().counts();
        let from = values.iter().rev().max_by_key(|value| counts[value]).unwrap_or(&values[0]);
        let others = varied.iter().filter(|&&other| other != key);
        let rest =
            |v: &Variant| (v.base.clone(), others.clone().map(|&k| v.value(k)).collect_vec());
        let rests = variants.iter().map(rest).collect_vec();
        let with = |value| values.iter().positions(move |it| it == value);
        let contrast = |to| {
            let pairs = with(from).cartesian_product(with(to)).map(<[usize; 2]>::from);
            let pairs = pairs.filter(|&[before, after]| rests[before] == rests[after]).collect();
            Contrast { key, step: step(key, [from, to].map(String::clone)), pairs }
        };
        values.iter().unique().filter(|&to| to != from).map(contrast).collect_vec()
    };
    varied.iter().flat_map(of_setting).filter(|contrast| !contrast.pairs.is_empty()).collect()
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

    /// Whether it has the [`shift`](Self::shift) of `other`, and something like its size.
    pub(super) fn agrees_with(&self, other: &Self, claims: usize) -> bool {
        let shift = self.shift(claims);
        let changes = self.change.estimate(CONFIDENCE).zip(other.change.estimate(CONFIDENCE));
        shift == other.shift(claims)
            && (shift == Shift::Unclear || !changes.is_some_and(|(a, b)| differ_in_size(a, b)))
    }

    /// As a share of the larger figure, so that metrics can be weighed against each other.
    pub(super) fn size(&self) -> f64 {
        let change = self.change.value().abs();
        if self.is_logarithmic { 1.0 - (-change).exp() } else { change / self.level }
    }
}
