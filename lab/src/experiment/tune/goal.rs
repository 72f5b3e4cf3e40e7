//! What a user wants of the rules.

use std::fmt;
use std::str::FromStr;

use trouble_engine::{MAX_PLAYERS, UnknownName};

use super::evidence::Evidence;
use super::findings::Target;
use super::requirement::Requirement;
use super::sketch::Sketch;
use crate::experiment::fields::HasForm;
use crate::metric::Metric;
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
/// How much worse than under the starting rules a player's figures may be.
const MOST_IDLE_POPS_GAINED: f64 = 0.02;
const MOST_TURNS_OF_WAITING_GAINED: f64 = 1.0;
const MOST_CHOICES_LOST: f64 = 0.02;

/// What must be met, and what else would be welcome.
#[derive(Default)]
pub(super) struct Goal {
    pub(super) minutes: Option<f64>,
    pub(super) requirements: Vec<Requirement>,
    pub(super) wishes: Vec<Wish>,
    /// Each player's share of the wins, or each team's, if the goal is for a table.
    pub(super) shares: Vec<f64>,
    /// For each seat of a table, how much help it needs. Equal players have the very same figure.
    pub(super) needs: Vec<f64>,
    /// The seats of the weakest player, which are all of them where players are equal.
    pub(super) weakest: Vec<usize>,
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
    pub(super) fn slack(self, figure: Estimate, tolerance: f64) -> f64 {
        match self {
            Self::Margins(margins) => margins * figure.margin(),
            Self::AsMeasured => 0.0,
            Self::Strict => -figure.margin().min(tolerance / 2.0),
        }
    }
}

impl Goal {
    pub(super) fn target(&self) -> Target {
        let requirements = self.requirements.clone();
        Target { minutes: self.band(), share_tolerance: SHARE_TOLERANCE, requirements }
    }

    fn band(&self) -> Option<[f64; 2]> {
        self.minutes.map(|minutes| [1.0 - TOLERANCE, 1.0 + TOLERANCE].map(|it| it * minutes))
    }

    /// The minutes by which a mean length is too long, or too short if they are negative.
    pub(super) fn length_miss(&self, minutes: Estimate, leniency: Leniency) -> f64 {
        let Some([shortest, longest]) = self.band() else { return 0.0 };
        let slack = leniency.slack(minutes, (longest - shortest) / 2.0);
        minutes.value - minutes.value.clamp(shortest - slack, longest + slack)
    }

    /// Each figure of one player that has become too much worse, with the points beyond its limit.
    pub(super) fn harms(
        &self,
        before: &Sketch,
        after: &Sketch,
        leniency: Leniency,
    ) -> impl Iterator<Item = (Metric, f64)> {
        let everyone = (0..MAX_PLAYERS).flat_map(|seat| {
            [
                (Metric::IdlePops, MOST_IDLE_POPS_GAINED),
                (Metric::LongestWaitTurns, MOST_TURNS_OF_WAITING_GAINED),
            ]
            .map(|(metric, change)| (metric.for_seat(seat), change))
        });
        let weakest = self
            .weakest
            .iter()
            .map(|&seat| (Metric::RealChoices.for_seat(seat), -MOST_CHOICES_LOST));
        everyone.chain(weakest).filter_map(move |(metric, change)| {
            let bound = before.estimate(metric)?.value + change;
            let limit = Requirement { metric, is_floor: change < 0.0, bound };
            Some((metric, limit.miss(after.estimate(metric)?, leniency))).filter(|it| it.1 > 0.0)
        })
    }

    /// The [miss](Self::length_miss) of a rule set. It is infinite if no game has finished.
    pub(super) fn minutes_off(&self, evidence: &Evidence, leniency: Leniency) -> f64 {
        evidence.minutes().map_or(f64::INFINITY, |it| self.length_miss(it, leniency))
    }

    /// The largest distance of a seat's wins from its share, if the goal is for a table.
    pub(super) fn share_error(&self, sketch: &Sketch) -> Option<Estimate> {
        let errors = self.shares.iter().zip(Metric::SEAT_WINS).filter_map(|(share, seat)| {
            let wins = sketch.estimate(seat)?;
            let (error, margin) = ((wins.value - share).abs(), wins.margin());
            Some(Estimate::new(error, Some(((error - margin).max(0.0), error + margin))))
        });
        errors.max_by(|a, b| a.value.total_cmp(&b.value))
    }

    /// By how much that distance is more than is tolerated.
    pub(super) fn share_miss(&self, sketch: &Sketch, leniency: Leniency) -> f64 {
        self.share_error(sketch).map_or(0.0, |error| {
            (error.value - leniency.slack(error, SHARE_TOLERANCE) - SHARE_TOLERANCE).max(0.0)
        })
    }
}

/// A miss in the points of a share, of which one counts as much as 2% of any other `figure`.
pub(super) fn in_points(miss: f64, figure: f64) -> f64 {
    50.0 * miss / figure
}
