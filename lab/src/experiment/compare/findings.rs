//! What a comparison finds.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Key;

use crate::RuleSet;
use crate::experiment::party::teams;
use crate::metric::Metric;
use crate::stats::{Estimate, Histogram};

/// Rule sets side by side, each against the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub variants: Vec<Variant>,
    /// In order of players, variant, metric and style of play.
    pub measurements: Vec<Measurement>,
    /// For each number of players, unless there are over [`MOST_IN_FULL`](Self::MOST_IN_FULL)
    /// variants.
    pub lengths: Vec<Lengths>,
    /// For each number of players, if settings were varied.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub setting: String,
    pub from: String,
    pub to: String,
}

/// What a step does to a metric in one style, on average over the other settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub metric: Metric,
    pub bot: String,
    /// For the length, it is a share of the length before.
    pub change: Estimate,
    pub shift: Shift,
    /// Whether it has the shift of the first style's effect, and something like its size.
    pub agrees: bool,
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

    pub fn player_counts(&self) -> Vec<usize> {
        self.measurements.iter().map(|row| row.players).dedup().collect()
    }
}

impl Variant {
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

    /// Whether the two changes go one way, but one is clearly over twice the other.
    pub fn differs_in_size(&self, other: &Self) -> bool {
        let changes = self.change.zip(other.change).filter(|_| self.shift == other.shift);
        self.shift != Shift::Unclear && changes.is_some_and(|(a, b)| differ_in_size(a, b))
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

    pub fn opposite(self) -> Self {
        match self {
            Self::Lower => Self::Higher,
            Self::Unclear => Self::Unclear,
            Self::Higher => Self::Lower,
        }
    }
}

/// Styles of play do not agree if one's change is clearly over twice another's.
pub(super) fn differ_in_size(one: Estimate, other: Estimate) -> bool {
    let dwarfs = |large: Estimate, small: Estimate| {
        let least = large.extent().map(f64::abs).into_iter().fold(f64::INFINITY, f64::min);
        small.extent().iter().all(|it| 2.0 * it.abs() < least)
    };
    dwarfs(one, other) || dwarfs(other, one)
}
