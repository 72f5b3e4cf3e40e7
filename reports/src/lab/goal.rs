//! What a user wants of the rules, and how far a rule set falls short.

use std::fmt;
use std::str::FromStr;

use trouble_engine::UnknownName;

use super::{Metric, Profile};
use crate::stats::Estimate;

/// A length meets the target within this share of it.
const TOLERANCE: f64 = 0.1;

// What counts against a rule set, in points of the gap between its seats.
const FOR_EACH_CHANGE: f64 = 0.25;
const AT_EDGE_OF_TOLERANCE: f64 = 0.25;
const FOR_A_WHOLE_WISH: f64 = 4.0;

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
        Self { name: "more-choices", metric: Metric::RealChoices, wants_more: true },
        Self { name: "less-waiting", metric: Metric::LongestWait, wants_more: false },
        Self { name: "fewer-captures", metric: Metric::CapturesSuffered, wants_more: false },
        Self { name: "more-captures", metric: Metric::CapturesSuffered, wants_more: true },
        Self { name: "more-comebacks", metric: Metric::Comebacks, wants_more: true },
    ];

    /// The metric that it is about.
    pub fn metric(self) -> Metric {
        self.metric
    }

    /// From 1 for the most that could be gained on `before`, to -1 for the most lost.
    pub(super) fn gain(self, before: f64, after: f64) -> f64 {
        let larger = before.abs().max(after.abs());
        let rise = if larger > 0.0 { ((after - before) / larger).clamp(-1.0, 1.0) } else { 0.0 };
        if self.wants_more { rise } else { -rise }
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
    /// Games of this mean length, with seats as even as can be.
    pub fn new(minutes: f64, wishes: Vec<Wish>) -> Self {
        Self { minutes, wishes }
    }

    /// The wishes.
    pub fn wishes(&self) -> &[Wish] {
        &self.wishes
    }

    /// The shortest and the longest mean length that meet the target, in minutes.
    pub(super) fn band(&self) -> (f64, f64) {
        (self.minutes * (1.0 - TOLERANCE), self.minutes * (1.0 + TOLERANCE))
    }

    /// The minutes by which a mean length is too long, or too short if they are negative, once
    /// it has been given the benefit of `doubt` times its margin of error.
    pub fn miss(&self, minutes: Estimate, doubt: f64) -> f64 {
        let (shortest, longest) = self.band();
        let slack = minutes.interval.map_or(0.0, |(_, high)| doubt * (high - minutes.value));
        minutes.value - minutes.value.clamp(shortest - slack, longest + slack)
    }

    /// What ranks the rule sets that meet the target, least first. `start` is the profile of the
    /// rules from which this one is so many `changes` away.
    pub fn penalty(&self, profile: &Profile, start: &Profile, changes: usize) -> Option<Estimate> {
        let off_target =
            |minutes: f64| ((minutes / self.minutes - 1.0) / TOLERANCE).powi(2).min(1.0);
        let mut terms = vec![
            Term::of(profile.estimate(Metric::SeatGap)?, |gap| 100.0 * gap),
            Term::of(profile.estimate(Metric::MeanMinutes)?, |m| {
                AT_EDGE_OF_TOLERANCE * off_target(m)
            }),
        ];
        terms.extend(self.wishes.iter().filter_map(|wish| {
            let (before, after) = (start.estimate(wish.metric)?, profile.estimate(wish.metric)?);
            Some(Term::of(after, |after| -FOR_A_WHOLE_WISH * wish.gain(before.value, after)))
        }));
        let value = terms.iter().fold(FOR_EACH_CHANGE * changes as f64, |sum, t| sum + t.value);
        let margin = |side: fn(&Term) -> f64| terms.iter().map(side).fold(0.0, f64::hypot);
        let interval = (value - margin(|term| term.below), value + margin(|term| term.above));
        Some(Estimate { value, interval: Some(interval) })
    }
}

/// A part of a penalty, and how far its interval reaches to either side.
struct Term {
    value: f64,
    below: f64,
    above: f64,
}

impl Term {
    fn of(estimate: Estimate, points: impl Fn(f64) -> f64) -> Self {
        let [low, value, high] = estimate.extent().map(points);
        Self {
            value,
            below: value - low.min(high).min(value),
            above: low.max(high).max(value) - value,
        }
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

    #[test]
    fn a_wish_gains_in_its_own_direction() {
        let wish = |name: &str| name.parse::<Wish>().unwrap();
        assert_eq!(wish("Less waiting").gain(20.0, 10.0), 0.5);
        assert_eq!(wish("more_captures").gain(20.0, 10.0), -0.5);
        assert_eq!(wish("more-choices").gain(0.0, 0.0), 0.0);
    }
}
