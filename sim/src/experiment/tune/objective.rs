//! What the search prefers.

use trouble_reports::Metric;
use trouble_reports::lab::{Goal, Profile, Wish};
use trouble_reports::stats::Estimate;

// What counts against a rule set, in points of the gap between its seats.
pub(super) const FOR_EACH_CHANGE: f64 = 0.25;
const AT_EDGE_OF_TOLERANCE: f64 = 0.25;
const FOR_A_WHOLE_WISH: f64 = 4.0;
const FOR_A_LAPSE: f64 = 1.5;
/// A lapse that is more times over its limit than this counts for no more.
const WORST_LAPSE: f64 = 3.0;

/// What a rule set has shown: for each number of players, a profile from each party that played it.
/// The first party is the one that it is tuned for.
#[derive(Clone, Default)]
pub(super) struct Showing(pub(super) Vec<Vec<Profile>>);

impl Showing {
    pub(super) fn first_profiles(&self) -> impl Iterator<Item = &Profile> + Clone {
        self.0.iter().map(|profiles| &profiles[0])
    }

    /// The mean length, over the numbers of players.
    pub(super) fn minutes(&self) -> Option<Estimate> {
        Estimate::mean(self.first_profiles().map(|it| it.estimate(Metric::MeanMinutes)))
    }

    pub(super) fn jams(&self) -> bool {
        self.0.iter().flatten().any(Profile::has_unfinished)
    }
}

/// How a rule set stands. The less the better, and a miss counts before any penalty.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Standing {
    /// The minutes by which its length is out, and the points by which a share is.
    pub(super) miss: f64,
    pub(super) penalty: f64,
}

/// Sorts by standing, the best first.
pub(super) fn ranked<T>(items: Vec<T>, standing: impl Fn(&T) -> Standing) -> Vec<T> {
    let mut keyed: Vec<_> = items.into_iter().map(|item| (standing(&item), item)).collect();
    keyed.sort_by(|(a, _), (b, _)| a.miss.total_cmp(&b.miss).then(a.penalty.total_cmp(&b.penalty)));
    keyed.into_iter().map(|(_, item)| item).collect()
}

/// Ranks the rule sets that the same parties have played.
pub(super) struct Objective<'a> {
    pub(super) goal: &'a Goal,
    /// What those parties showed of the starting rules, which wishes are measured against.
    pub(super) start: Showing,
    /// Seats do not count while handicaps are still to come.
    pub(super) weighs_seats: bool,
}

impl Objective<'_> {
    /// That of rules which are such a `burden` to learn and set up. Each figure has the benefit of
    /// `doubt` times its margin of error.
    pub(super) fn standing(&self, showing: &Showing, burden: f64, doubt: f64) -> Standing {
        let length = showing.minutes().map_or(f64::INFINITY, |it| self.goal.miss(it, doubt).abs());
        let errors = showing.first_profiles().filter(|_| self.weighs_seats);
        let errors = errors.filter_map(|it| self.goal.share_error(|seat| it.estimate(seat)));
        let shares: f64 = errors.map(|error| 100.0 * Goal::share_miss(error, doubt)).sum();
        let penalty = self.penalty(showing, burden).map_or(f64::INFINITY, |it| it.value);
        Standing { miss: length + shares, penalty }
    }

    /// What ranks the rule sets that meet the target, least first.
    pub(super) fn penalty(&self, showing: &Showing, burden: f64) -> Option<Estimate> {
        let mut terms = vec![Term::of(showing.minutes()?, |it| off_target(self.goal, it))];
        let weight = 1.0 / showing.0.len() as f64;
        for (size, profiles) in showing.0.iter().enumerate() {
            let before = self.start.0.get(size).map_or(&[][..], Vec::as_slice);
            let wishes = self.goal.wishes().iter().filter_map(|&it| wish(it, before, profiles));
            let seats = if self.weighs_seats { Some(self.seats(&profiles[0])?) } else { None };
            let all = seats.into_iter().chain(wishes).chain(lapses(profiles));
            terms.extend(all.map(|term| term.times(weight)));
        }
        let value = terms.iter().fold(burden, |sum, term| sum + term.value);
        let margin = |side: fn(&Term) -> f64| terms.iter().map(side).fold(0.0, f64::hypot);
        let interval = (value - margin(|term| term.below), value + margin(|term| term.above));
        Some(Estimate::new(value, Some(interval)))
    }

    fn seats(&self, profile: &Profile) -> Option<Term> {
        Some(match self.goal.share_error(|seat| profile.estimate(seat)) {
            Some(error) => Term::of(error, off_share),
            None => Term::of(profile.estimate(Metric::SeatGap)?, |gap| 100.0 * gap),
        })
    }
}

pub(super) fn off_target(goal: &Goal, minutes: f64) -> f64 {
    AT_EDGE_OF_TOLERANCE * ((minutes / goal.minutes() - 1.0) / Goal::TOLERANCE).powi(2).min(1.0)
}

/// The square of its points, so that an easy handicap beats one that is only a little nearer.
pub(super) fn off_share(error: f64) -> f64 {
    (100.0 * error).powi(2)
}

/// A wish counts for what it gains with the party for which it gains least.
fn wish(wish: Wish, before: &[Profile], after: &[Profile]) -> Option<Term> {
    let terms = before.iter().zip(after).filter_map(|(before, after)| {
        let (before, after) = (before.estimate(wish.metric())?, after.estimate(wish.metric())?);
        Some(Term::of(after, |after| -FOR_A_WHOLE_WISH * gain(wish, before.value, after)))
    });
    terms.max_by(|a, b| a.value.total_cmp(&b.value))
}

/// From 1 for the most that could be gained on `before`, to -1 for the most lost.
fn gain(wish: Wish, before: f64, after: f64) -> f64 {
    let larger = before.abs().max(after.abs());
    let rise = if larger > 0.0 { ((after - before) / larger).clamp(-1.0, 1.0) } else { 0.0 };
    if wish.wants_more() { rise } else { -rise }
}

/// For each figure that should hold in every style, the worst way in which it does not.
fn lapses(profiles: &[Profile]) -> impl Iterator<Item = Term> {
    Goal::MUST_HOLD.into_iter().filter_map(|metric| {
        let stated = profiles[0].estimate(metric)?;
        let others = profiles[1..].iter().filter_map(|other| other.estimate(metric));
        let worst = others.filter_map(|it| Goal::lapse(metric, stated, it)).reduce(f64::max)?;
        Some(Term { value: FOR_A_LAPSE * worst.min(WORST_LAPSE), below: 0.0, above: 0.0 })
    })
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

    fn times(self, weight: f64) -> Self {
        Self { value: weight * self.value, below: weight * self.below, above: weight * self.above }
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
