//! What one setting does across the rule sets of a sweep, and how that depends on another.

use std::cmp::Ordering;

use itertools::Itertools;
use trouble_engine::Key;

use super::{Comparison, Trial, Variant, differ_in_size};
use crate::Metric;
use crate::charts::Unit;
use crate::stats::{CONFIDENCE, Estimate, Jackknife};

/// A change of one setting, with every pair of rule sets that differ by that alone.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) key: Key,
    pub(super) values: [String; 2],
    /// Variants, before and after.
    pairs: Vec<[usize; 2]>,
}

/// What a step does to a metric, on average over its pairs.
pub(super) struct Effect {
    metric: Metric,
    /// Of the logarithm, for a length.
    change: Jackknife<f64>,
    /// The larger of the metric's means before and after.
    level: f64,
    /// The [size](Self::size) that it may have for no reason of the rules.
    allowance: f64,
}

impl Comparison {
    /// Each step of a sweep, or each single change to the first rule set.
    pub(super) fn steps(&self) -> Vec<Step> {
        let variants = &self.setup.variants;
        if !self.setup.is_of_single_changes {
            return self.setup.varied.iter().flat_map(|&key| self.steps_of(key)).collect();
        }
        let step = |variant: usize| {
            let values = |key| [0, variant].map(|index| variants[index].value(key));
            let key = Key::ALL.iter().copied().find(|&key| !values(key).iter().all_equal())?;
            Some(Step { key, values: values(key), pairs: vec![[0, variant]] })
        };
        (1..variants.len()).filter_map(step).collect()
    }

    /// From the value of the first rule set, unless that lies outside the grid.
    fn steps_of(&self, key: Key) -> Vec<Step> {
        let variants = &self.setup.variants;
        let values = variants.iter().map(|variant| variant.value(key)).collect_vec();
        let counts = values.iter().counts();
        let from = values.iter().rev().max_by_key(|value| counts[value]).unwrap_or(&values[0]);
        let others = self.setup.varied.iter().filter(|&&other| other != key);
        let rest =
            |v: &Variant| (v.base.clone(), others.clone().map(|&k| v.value(k)).collect_vec());
        let rests = variants.iter().map(rest).collect_vec();
        let with = |value| values.iter().positions(move |it| it == value);
        let step = |to| {
            let pairs = with(from).cartesian_product(with(to)).map(<[usize; 2]>::from);
            let pairs = pairs.filter(|&[before, after]| rests[before] == rests[after]).collect();
            Step { key, values: [from.clone(), String::clone(to)], pairs }
        };
        let steps = values.iter().unique().filter(|&to| to != from).map(step);
        steps.filter(|step| !step.pairs.is_empty()).collect()
    }
}

impl Step {
    /// The same step where another setting has this value.
    pub(super) fn given(&self, variants: &[Variant], key: Key, value: &str) -> Self {
        let pairs = self.pairs.iter().filter(|pair| variants[pair[0]].value(key) == value);
        Self { pairs: pairs.copied().collect(), ..self.clone() }
    }

    /// Nothing, if the trial did not measure the metric in every pair.
    pub(super) fn effect(&self, trial: &Trial, metric: Metric) -> Option<Effect> {
        let mean = |side: usize, scale: fn(f64) -> f64| {
            let share = 1.0 / self.pairs.len() as f64;
            let part = |pair: &[usize; 2]| {
                Some(trial.profiles[pair[side]].figure(metric)?.map(|&it| share * scale(it)))
            };
            let parts: Vec<_> = self.pairs.iter().map(part).collect::<Option<_>>()?;
            parts.into_iter().reduce(|sum, part| sum.zip(&part, |a, b| a + b))
        };
        // Rules multiply a length, so that on a plain scale nearly all would seem to interact.
        let scale = if metric == Metric::MeanMinutes { f64::ln } else { f64::from };
        let level = mean(0, f64::abs)?.value().max(*mean(1, f64::abs)?.value());
        let change = mean(1, scale)?.minus(&mean(0, scale)?);
        change.value().is_finite().then_some(Effect {
            metric,
            change,
            level,
            allowance: trial.allowance,
        })
    }
}

impl Effect {
    /// How much more this is than `other`.
    pub(super) fn beyond(&self, other: &Self) -> Self {
        Self {
            change: self.change.minus(&other.change),
            level: self.level.max(other.level),
            ..*self
        }
    }

    /// Its direction, or `Equal` unless it stands out among so many `claims` (Bonferroni).
    pub(super) fn shift(&self, claims: usize) -> Ordering {
        let stands_out = self.change.p_value() * (claims as f64) < 1.0 - CONFIDENCE
            && self.size() > self.allowance;
        if stands_out { self.change.value().total_cmp(&0.0) } else { Ordering::Equal }
    }

    /// Whether it has the [`shift`](Self::shift) of `other`, and something like its size.
    pub(super) fn agrees_with(&self, other: &Self, claims: usize) -> bool {
        let shift = self.shift(claims);
        let changes = self.change.estimate(CONFIDENCE).zip(other.change.estimate(CONFIDENCE));
        shift == other.shift(claims)
            && (shift == Ordering::Equal || !changes.is_some_and(|(a, b)| differ_in_size(a, b)))
    }

    /// As a share of the larger figure, so that metrics can be weighed against each other.
    pub(super) fn size(&self) -> f64 {
        let change = self.change.value().abs();
        if self.is_relative() { 1.0 - (-change).exp() } else { change / self.level }
    }

    pub(super) fn is_nil(&self) -> bool {
        *self.change.value() == 0.0
    }

    /// As in `+12.0% ±0.3`.
    pub(super) fn words(&self) -> String {
        let change = self.change.estimate(CONFIDENCE);
        let sign = if *self.change.value() > 0.0 { "+" } else { "" };
        let relative = |change: Estimate| change.map(f64::exp_m1);
        sign.to_owned()
            + &match self.is_relative() {
                true => Unit::Percent.roughly(change.map(relative)),
                false => self.metric.roughly(change),
            }
    }

    fn is_relative(&self) -> bool {
        self.metric == Metric::MeanMinutes
    }
}
