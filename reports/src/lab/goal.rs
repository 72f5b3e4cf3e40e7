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
}

impl Goal {
    /// A length meets the target within this share of it.
    pub const TOLERANCE: f64 = 0.1;

    /// Games of this mean length, with seats as even as can be.
    pub fn new(minutes: f64, wishes: Vec<Wish>) -> Self {
        Self { minutes, wishes }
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
        let slack = minutes.interval.map_or(0.0, |(_, high)| doubt * (high - minutes.value));
        minutes.value - minutes.value.clamp(shortest - slack, longest + slack)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
