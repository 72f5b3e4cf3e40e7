//! What a comparison finds.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Key;

use crate::RuleSet;
use crate::experiment::party::teams;
use crate::metric::Metric;
use crate::stats::{Estimate, Histogram};

/// Two effects differ by enough to matter if their gap is this share of the metric, and this share
/// of the larger effect.
pub(super) const LEAST_SIZE: f64 = 0.05;
pub(super) const LEAST_PART_OF_EFFECT: f64 = 0.5;

/// Rule sets side by side, each against the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub variants: Vec<Variant>,
    /// In order of players, variant, metric and style of play.
    pub measurements: Vec<Measurement>,
    /// For each number of players, unless there are over [`MOST_IN_FULL`](Self::MOST_IN_FULL)
    /// variants.
    pub lengths: Vec<Lengths>,
    /// For each number of players, if there is more than one variant.
    pub conclusions: Vec<Conclusions>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub rules: RuleSet,
    /// The name of the rule set that was varied to make it, or else its own.
    pub base: String,
}

/// One metric of one variant, in one style of play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    pub players: usize,
    pub variant: usize,
    pub bot: String,
    pub metric: Metric,
    pub games: u64,
    pub estimate: Option<Estimate>,
    /// The first variant's estimate.
    pub before: Option<Estimate>,
    pub change: Option<Estimate>,
    pub shift: Shift,
}

/// The direction of a change, if it stands out among all those that were looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shift {
    Lower,
    Unclear,
    Higher,
}

/// The pops of each variant's games, in the first style of play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lengths {
    pub players: usize,
    pub by_variant: Vec<Histogram>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conclusions {
    pub players: usize,
    /// The steps that made any difference, the largest first, with their effects in each style.
    pub ranking: Vec<(Step, Vec<Effect>)>,
    /// The steps that never came into play.
    pub idle: Vec<Step>,
    /// Those that are clear and large, the largest first, if several settings were varied.
    pub interactions: Option<Vec<Interaction>>,
    pub trade_off: TradeOff,
}

/// A change to the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Every two variants that differ by it alone: the one before the step, and the one after.
    pub pairs: Vec<[usize; 2]>,
}

/// What a step does to a metric in one style, on average over the other settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub metric: Metric,
    pub bot: String,
    /// For the length, it is a share of the length before.
    pub change: Estimate,
    pub shift: Shift,
    /// The size of the metric itself, in the unit of the change.
    pub level: f64,
}

/// A step whose effect in the first style depends on another step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interaction {
    pub step: Step,
    pub other: Step,
    pub metric: Metric,
    /// The [change](Effect::change) that `step` makes before `other` is taken, and after.
    pub changes: [Estimate; 2],
    pub styles_agree: bool,
}

/// Length against what a player can make of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TradeOff {
    pub gain: Metric,
    /// The variants whose games all finished, the shortest first.
    pub variants: Vec<usize>,
    /// Those of them that each gain detectably more than the one before.
    pub best: Vec<usize>,
}

impl Comparison {
    /// So many variants can each be shown in full.
    pub const MOST_IN_FULL: usize = 4;
    /// A bot takes seconds to learn a rule set, for each number of players. With more than so many
    /// to learn, the defaults leave out good play and skill.
    pub const MOST_TO_LEARN: usize = 40;

    /// A metric of a variant, in each style that measured it.
    pub fn rows(&self, players: usize, variant: usize, metric: Metric) -> &[Measurement] {
        let (key, all) = ((players, variant, metric), &self.measurements);
        let rest = &all[all.partition_point(|row| row.key() < key)..];
        &rest[..rest.partition_point(|row| row.key() == key)]
    }

    /// A metric of a variant, in the first style that measured it.
    pub fn estimate(&self, players: usize, variant: usize, metric: Metric) -> Option<Estimate> {
        self.rows(players, variant, metric).first()?.estimate
    }

    /// The largest share of a variant's games that any style left unfinished, if one left any.
    pub fn unfinished(&self, players: usize, variant: usize) -> Option<f64> {
        let rows = self.rows(players, variant, Metric::Unfinished).iter();
        rows.filter_map(|row| Some(row.estimate?.value)).filter(|&it| it > 0.0).reduce(f64::max)
    }

    pub fn player_counts(&self) -> Vec<usize> {
        self.measurements.iter().map(|row| row.players).dedup().collect()
    }
}

impl Variant {
    pub(in crate::experiment) fn new(rules: RuleSet, base: &str) -> Self {
        Self { rules, base: base.to_owned() }
    }

    /// The value of a setting, as it is typed.
    pub fn value(&self, key: Key) -> String {
        self.rules.rules().settings().value(key).compact()
    }

    /// How many compete for the win, among so many `players`.
    pub fn teams(&self, players: usize) -> usize {
        teams(&self.rules, players)
    }
}

impl Measurement {
    pub(super) fn key(&self) -> (usize, usize, Metric) {
        (self.players, self.variant, self.metric)
    }

    /// Its change from the first variant, if it has one.
    pub fn effect(&self) -> Option<Effect> {
        let (before, after) = (self.before?.value, self.estimate?.value);
        let (change, level) = match self.metric {
            Metric::MeanMinutes => (self.change?.map(|it| it / before), 1.0),
            _ => (self.change?, before.abs().max(after.abs())),
        };
        Some(Effect {
            metric: self.metric,
            bot: self.bot.clone(),
            change,
            shift: self.shift,
            level,
        })
    }
}

impl Effect {
    /// Whether the two are clearly far enough apart to matter. An effect that is only too small to
    /// detect does not differ from one that is just large enough.
    pub fn differs_from(&self, other: &Self) -> bool {
        let larger = self.change.value.abs().max(other.change.value.abs());
        let least = (LEAST_PART_OF_EFFECT * larger).max(LEAST_SIZE * self.level.max(other.level));
        let gap = self.change.minus(other.change).interval;
        gap.is_some_and(|(low, high)| low > least || high < -least)
    }

    /// As a share of the metric, so that metrics can be weighed against each other. It is 0 unless
    /// the effect is clear.
    pub fn size(&self) -> f64 {
        let change = self.change.value;
        match self.metric {
            _ if self.shift == Shift::Unclear => 0.0,
            Metric::MeanMinutes => change.abs() / (1.0 + change).max(1.0),
            _ => change.abs() / self.level,
        }
    }
}

impl Shift {
    pub(super) fn of(change: f64, stands_out: bool) -> Self {
        match change {
            _ if !stands_out || change == 0.0 => Self::Unclear,
            ..0.0 => Self::Lower,
            _ => Self::Higher,
        }
    }
}

#[cfg(test)]
mod tests;
