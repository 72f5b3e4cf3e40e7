//! What the search prefers.

use super::evidence::{Evidence, Profiles};
use super::goal::{Goal, Leniency, TOLERANCE, Wish};
use crate::metric::{Metric, Profile};
use crate::stats::Estimate;

// What counts against a rule set, in points of the gap between its seats.
pub(super) const FOR_EACH_CHANGE: f64 = 0.25;
const AT_EDGE_OF_TOLERANCE: f64 = 0.25;
const FOR_A_WHOLE_WISH: f64 = 4.0;
const FOR_A_LAPSE: f64 = 1.5;
/// A lapse that is more severe than this counts for no more.
const WORST_LAPSE: f64 = 3.0;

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
    pub(super) start: Evidence,
    /// Seats do not count while handicaps are still to come.
    pub(super) weighs_seats: bool,
}

impl Objective<'_> {
    /// How rules stand that are such a `burden` to learn and set up.
    pub(super) fn standing(
        &self,
        evidence: &Evidence,
        burden: f64,
        leniency: Leniency,
    ) -> Standing {
        let profiles = evidence.main_profiles().filter(|_| self.weighs_seats);
        let shares: f64 = profiles.map(|it| 100.0 * self.goal.share_miss(it, leniency)).sum();
        let penalty = self.penalty(evidence, burden).map_or(f64::INFINITY, |it| it.value);
        Standing { miss: self.goal.minutes_off(evidence, leniency).abs() + shares, penalty }
    }

    /// What ranks the rule sets that meet the target, least first.
    pub(super) fn penalty(&self, evidence: &Evidence, burden: f64) -> Option<Estimate> {
        let mut terms = vec![term(evidence.minutes()?, |it| off_target(self.goal, it))];
        let weight = 1.0 / evidence.by_players.len() as f64;
        for (index, profiles) in evidence.by_players.iter().enumerate() {
            let before = self.start.by_players.get(index);
            let wishes = self.goal.wishes.iter().filter_map(|&it| wish(it, before?, profiles));
            let seats = if self.weighs_seats { Some(self.seats(&profiles.main)?) } else { None };
            let lapses = profiles.spoiled().map(|it| FOR_A_LAPSE * it.severity.min(WORST_LAPSE));
            let lapses = lapses.map(|points| Estimate::new(points, None));
            let parts = seats.into_iter().chain(wishes).chain(lapses);
            terms.extend(parts.map(|part| part.map(|points| weight * points)));
        }
        let value = terms.iter().fold(burden, |sum, term| sum + term.value);
        let reach = |end: usize| terms.iter().map(move |it| it.extent()[end] - it.value);
        let [below, above] = [0, 2].map(|end| reach(end).fold(0.0, f64::hypot));
        Some(Estimate::new(value, Some((value - below, value + above))))
    }

    fn seats(&self, profile: &Profile) -> Option<Estimate> {
        Some(match self.goal.share_error(profile) {
            Some(error) => term(error, off_share),
            None => term(profile.estimate(Metric::SeatGap)?, |gap| 100.0 * gap),
        })
    }
}

pub(super) fn off_target(goal: &Goal, minutes: f64) -> f64 {
    AT_EDGE_OF_TOLERANCE * ((minutes / goal.minutes - 1.0) / TOLERANCE).powi(2).min(1.0)
}

/// A share's error counts by its square, so that an easy handicap beats one that is a little nearer.
pub(super) fn off_share(error: f64) -> f64 {
    (100.0 * error).powi(2)
}

/// A wish counts for what it gains with the party for which it gains least.
fn wish(wish: Wish, before: &Profiles, after: &Profiles) -> Option<Estimate> {
    let terms = before.iter().zip(after.iter()).filter_map(|(before, after)| {
        let (before, after) = (before.estimate(wish.metric)?, after.estimate(wish.metric)?);
        Some(term(after, |after| -FOR_A_WHOLE_WISH * gain(wish, before.value, after)))
    });
    terms.max_by(|a, b| a.value.total_cmp(&b.value))
}

/// From 1 for the most that could be gained on `before`, to -1 for the most lost.
pub(super) fn gain(wish: Wish, before: f64, after: f64) -> f64 {
    let larger = before.abs().max(after.abs());
    let rise = if larger > 0.0 { ((after - before) / larger).clamp(-1.0, 1.0) } else { 0.0 };
    if wish.wants_more { rise } else { -rise }
}

/// A part of a penalty: the `points` for a figure, which need not rise with it.
fn term(figure: Estimate, points: impl Fn(f64) -> f64) -> Estimate {
    let [one, value, other] = figure.extent().map(points);
    Estimate::new(value, Some((value.min(one).min(other), value.max(one).max(other))))
}
