//! What a user wants of the rules.

use std::fmt;
use std::str::FromStr;

use trouble_engine::UnknownName;

use super::evidence::Evidence;
use super::findings::Target;
use crate::experiment::fields::HasForm;
use crate::metric::{Metric, Profile};
use crate::stats::Estimate;

/// Something that a user would like more or less of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wish {
    name: &'static str,
    pub metric: Metric,
    pub wants_more: bool,
}

impl Wish {
    pub const ALL: &[Self] = &[
        Self { name: "more-skill", metric: Metric::Skill, wants_more: true },
        Self { name: "less-skill", metric: Metric::Skill, wants_more: false },
        Self { name: "more-choices", metric: Metric::RealChoices, wants_more: true },
        Self { name: "less-waiting", metric: Metric::LongestWaitTurns, wants_more: false },
        Self { name: "fewer-idle-pops", metric: Metric::IdlePops, wants_more: false },
        Self { name: "fewer-captures", metric: Metric::CapturesSuffered, wants_more: false },
        Self { name: "more-captures", metric: Metric::CapturesSuffered, wants_more: true },
        Self { name: "more-comebacks", metric: Metric::Comebacks, wants_more: true },
    ];

    pub(super) fn is_of_skill(&self) -> bool {
        self.metric == Metric::Skill
    }
}

impl HasForm for Wish {}

impl fmt::Display for Wish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Wish {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let known = Self::ALL.iter().map(|&wish| (wish.name, wish));
        UnknownName::look_up("wish", &text.trim().replace(' ', "-"), known)
    }
}

/// A length meets the target within this share of it.
pub(super) const TOLERANCE: f64 = 0.1;
/// A player has their share of the wins within this much of it.
const SHARE_TOLERANCE: f64 = 0.02;

/// A length to meet, and what else would be welcome.
pub(super) struct Goal {
    pub(super) minutes: f64,
    pub(super) wishes: Vec<Wish>,
    /// Each player's share of the wins, or each team's, if the goal is for a table.
    pub(super) shares: Vec<f64>,
}

/// How a figure's margin of error counts, when the figure is held against the goal.
#[derive(Clone, Copy)]
pub(super) enum Leniency {
    /// It may be out by so many margins, so that no rule set is dropped by chance.
    Margins(f64),
    AsMeasured,
    /// Its whole interval must be on target, so that it still is on fresh dice.
    Strict,
}

impl Leniency {
    /// What is added to the `tolerance` of a figure. At least half of that always remains.
    fn slack(self, figure: Estimate, tolerance: f64) -> f64 {
        match self {
            Self::Margins(margins) => margins * margin(figure),
            Self::AsMeasured => 0.0,
            Self::Strict => -margin(figure).min(tolerance / 2.0),
        }
    }
}

impl Goal {
    pub(super) fn target(&self) -> Target {
        Target {
            shortest_minutes: self.minutes * (1.0 - TOLERANCE),
            longest_minutes: self.minutes * (1.0 + TOLERANCE),
            share_tolerance: SHARE_TOLERANCE,
        }
    }

    /// The minutes by which a mean length is too long, or too short if they are negative.
    pub(super) fn length_miss(&self, minutes: Estimate, leniency: Leniency) -> f64 {
        let Target { shortest_minutes: shortest, longest_minutes: longest, .. } = self.target();
        let slack = leniency.slack(minutes, (longest - shortest) / 2.0);
        minutes.value - minutes.value.clamp(shortest - slack, longest + slack)
    }

    /// The [miss](Self::length_miss) of a rule set. It is infinite if no game has finished.
    pub(super) fn minutes_off(&self, evidence: &Evidence, leniency: Leniency) -> f64 {
        evidence.minutes().map_or(f64::INFINITY, |it| self.length_miss(it, leniency))
    }

    /// The largest distance of a seat's wins from its share, if the goal is for a table.
    pub(super) fn share_error(&self, profile: &Profile) -> Option<Estimate> {
        let errors = self.shares.iter().zip(Metric::SEAT_WINS).filter_map(|(share, seat)| {
            let wins = profile.estimate(seat)?;
            let (error, margin) = ((wins.value - share).abs(), margin(wins));
            Some(Estimate::new(error, Some(((error - margin).max(0.0), error + margin))))
        });
        errors.max_by(|a, b| a.value.total_cmp(&b.value))
    }

    /// By how much that distance is more than is tolerated.
    pub(super) fn share_miss(&self, profile: &Profile, leniency: Leniency) -> f64 {
        self.share_error(profile).map_or(0.0, |error| {
            (error.value - leniency.slack(error, SHARE_TOLERANCE) - SHARE_TOLERANCE).max(0.0)
        })
    }
}

pub(super) fn margin(estimate: Estimate) -> f64 {
    estimate.extent()[2] - estimate.value
}
