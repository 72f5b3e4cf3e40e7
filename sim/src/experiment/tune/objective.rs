//! What the search prefers.

use trouble_reports::Metric;
use trouble_reports::lab::{Goal, Profile, Wish};
use trouble_reports::stats::Estimate;

// What counts against a rule set, in points of the gap between its seats.
const FOR_EACH_CHANGE: f64 = 0.25;
const AT_EDGE_OF_TOLERANCE: f64 = 0.25;
const FOR_A_WHOLE_WISH: f64 = 4.0;

/// What ranks the rule sets that meet the target, least first. `start` is the profile of the rules
/// from which this one is so many `changes` away.
pub(super) fn penalty(
    goal: &Goal,
    profile: &Profile,
    start: &Profile,
    changes: usize,
) -> Option<Estimate> {
    let off_target =
        |minutes: f64| ((minutes / goal.minutes() - 1.0) / Goal::TOLERANCE).powi(2).min(1.0);
    let mut terms = vec![
        Term::of(profile.estimate(Metric::SeatGap)?, |gap| 100.0 * gap),
        Term::of(profile.estimate(Metric::MeanMinutes)?, |m| AT_EDGE_OF_TOLERANCE * off_target(m)),
    ];
    terms.extend(goal.wishes().iter().filter_map(|&wish| {
        let (before, after) = (start.estimate(wish.metric())?, profile.estimate(wish.metric())?);
        Some(Term::of(after, |after| -FOR_A_WHOLE_WISH * gain(wish, before.value, after)))
    }));
    let value = terms.iter().fold(FOR_EACH_CHANGE * changes as f64, |sum, t| sum + t.value);
    let margin = |side: fn(&Term) -> f64| terms.iter().map(side).fold(0.0, f64::hypot);
    let interval = (value - margin(|term| term.below), value + margin(|term| term.above));
    Some(Estimate::new(value, Some(interval)))
}

/// From 1 for the most that could be gained on `before`, to -1 for the most lost.
fn gain(wish: Wish, before: f64, after: f64) -> f64 {
    let larger = before.abs().max(after.abs());
    let rise = if larger > 0.0 { ((after - before) / larger).clamp(-1.0, 1.0) } else { 0.0 };
    if wish.wants_more() { rise } else { -rise }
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
    fn a_wish_gains_in_its_own_direction() {
        let wish = |name: &str| name.parse::<Wish>().unwrap();
        assert_eq!(gain(wish("Less waiting"), 20.0, 10.0), 0.5);
        assert_eq!(gain(wish("more_captures"), 20.0, 10.0), -0.5);
        assert_eq!(gain(wish("more-choices"), 0.0, 0.0), 0.0);
    }
}
