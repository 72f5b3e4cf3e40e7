//! What a user wants of the rules.

use std::fmt;
use std::str::FromStr;

use trouble_engine::UnknownName;

use crate::Metric;
use crate::stats::Estimate;

/// Something that a user would like more or less of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wish {
    name: &'static str,
    metric: Metric,
    wants_more: bool,
}

impl Wish {
    /// Every wish.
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

    /// The metric that it is about.
    pub fn metric(self) -> Metric {
        self.metric
    }

    /// Whether it is for more of that, rather than less.
    pub fn wants_more(self) -> bool {
        self.wants_more
    }

    pub(super) fn words(self) -> String {
        self.name.replace('-', " ")
    }
}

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

/// A length to meet, and what else would be welcome.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub(super) minutes: f64,
    wishes: Vec<Wish>,
    shares: Vec<f64>,
}

impl Goal {
    /// A length meets the target within this share of it.
    pub const TOLERANCE: f64 = 0.1;

    /// A player has their share of the wins within this much of it.
    pub const SHARE_TOLERANCE: f64 = 0.02;

    /// The figures of a card that should hold in every style of play.
    pub const MUST_HOLD: [Metric; 3] =
        [Metric::MeanMinutes, Metric::LongestWaitTurns, Metric::SeatGap];

    /// Games of this mean length, with seats as even as can be.
    pub fn new(minutes: f64, wishes: Vec<Wish>) -> Self {
        Self { minutes, wishes, shares: Vec::new() }
    }

    /// The same with this share of the wins for each seat.
    pub fn with_shares(self, shares: Vec<f64>) -> Self {
        Self { shares, ..self }
    }

    /// Each seat's share of the wins, if the goal is for a table.
    pub fn shares(&self) -> &[f64] {
        &self.shares
    }

    /// The mean length to aim for.
    pub fn minutes(&self) -> f64 {
        self.minutes
    }

    /// The wishes.
    pub fn wishes(&self) -> &[Wish] {
        &self.wishes
    }

    /// The shortest and the longest mean length that meet the target, in minutes.
    pub(super) fn band(&self) -> (f64, f64) {
        (self.minutes * (1.0 - Self::TOLERANCE), self.minutes * (1.0 + Self::TOLERANCE))
    }

    /// The minutes by which a mean length is too long, or too short if they are negative, once
    /// it has been given the benefit of `doubt` times its margin of error.
    pub fn miss(&self, minutes: Estimate, doubt: f64) -> f64 {
        let (shortest, longest) = self.band();
        let slack = (doubt * margin(minutes)).max((shortest - longest) / 4.0);
        minutes.value - minutes.value.clamp(shortest - slack, longest + slack)
    }

    /// How far the seat that is farthest from its share is from it, given the `wins` of each.
    pub fn share_error(&self, wins: impl Fn(Metric) -> Option<Estimate>) -> Option<Estimate> {
        let errors = self.shares.iter().zip(Metric::SEAT_WINS).filter_map(|(share, seat)| {
            let wins = wins(seat)?;
            let (error, margin) = ((wins.value - share).abs(), margin(wins));
            Some(Estimate::new(error, Some(((error - margin).max(0.0), error + margin))))
        });
        errors.max_by(|a, b| a.value.total_cmp(&b.value))
    }

    /// By how much such an error is more than is tolerated, with the same benefit of `doubt`.
    pub fn share_miss(error: Estimate, doubt: f64) -> f64 {
        let slack = (doubt * margin(error)).max(-Self::SHARE_TOLERANCE / 2.0);
        (error.value - slack - Self::SHARE_TOLERANCE).max(0.0)
    }

    /// If a figure that [must hold](Self::MUST_HOLD) is detectably worse in an `other` style than
    /// is `stated`, and by more than players would shrug off: how many times that much it is.
    pub fn lapse(metric: Metric, stated: Estimate, other: Estimate) -> Option<f64> {
        let rise = other.value - stated.value;
        let times = match metric {
            Metric::MeanMinutes => rise.abs() / (0.2 * stated.value),
            Metric::LongestWaitTurns => rise / (0.25 * stated.value).max(2.0),
            _ => rise / 0.02,
        };
        (times > 1.0 && !other.minus(stated).allows(0.0)).then_some(times)
    }
}

fn margin(estimate: Estimate) -> f64 {
    estimate.extent()[2] - estimate.value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_lapses_if_it_is_much_worse_and_detectably_so() {
        let about =
            |value: f64, margin| Estimate::new(value, Some((value - margin, value + margin)));
        let lapse = |metric, other| Goal::lapse(metric, about(10.0, 0.1), other);
        assert_eq!(lapse(Metric::MeanMinutes, about(6.0, 0.1)), Some(2.0));
        assert_eq!(lapse(Metric::MeanMinutes, about(11.5, 0.1)), None);
        assert_eq!(lapse(Metric::LongestWaitTurns, about(15.0, 1.0)), Some(2.0));
        assert_eq!(lapse(Metric::LongestWaitTurns, about(15.0, 6.0)), None);
        assert_eq!(lapse(Metric::LongestWaitTurns, about(2.0, 0.1)), None);
    }

    #[test]
    fn a_length_misses_by_its_distance_from_the_band() {
        let miss = |value: f64, doubt| {
            let minutes = Estimate { value, interval: Some((value - 1.0, value + 1.0)) };
            Goal::new(20.0, Vec::new()).miss(minutes, doubt)
        };
        assert_eq!([15.0, 18.0, 22.0, 25.0].map(|value| miss(value, 0.0)), [-3.0, 0.0, 0.0, 3.0]);
        assert_eq!([15.0, 16.5, 23.5, 25.0].map(|value| miss(value, 2.0)), [-1.0, 0.0, 0.0, 1.0]);
    }
}
