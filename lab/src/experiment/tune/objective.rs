//! What the search prefers.

use itertools::Itertools;

use super::evidence::{Evidence, spoiled};
use super::goal::{Goal, Leniency, TOLERANCE, Wish, in_points};
use super::search::Contender;
use super::sketch::Sketch;
use crate::metric::Metric;
use crate::stats::Estimate;

// What counts against a rule set, in points of the gap between its seats.
pub(super) const FOR_EACH_CHANGE: f64 = 0.25;
const AT_EDGE_OF_TOLERANCE: f64 = 0.25;
const FOR_A_WHOLE_WISH: f64 = 4.0;
const FOR_A_WHOLE_PLEASURE: f64 = 0.6;
/// Halving the waits is a relief, but further rules to shorten them again are not worth learning.
const MOST_PLEASURE: f64 = 0.5;
/// No wish or fairness makes up for harm, so only the target can force it.
const FOR_ANY_HARM: f64 = 12.0;
const FOR_A_POINT_OF_HARM: f64 = 0.2;
const FOR_A_MENDABLE_MISS: f64 = 0.2;
const FOR_A_LAPSE: f64 = 1.5;
/// A lapse that is more severe than this counts for no more.
const WORST_LAPSE: f64 = 3.0;

/// What makes any game pleasanter, with whether that is more of it.
const PLEASURES: [(Metric, bool); 4] = [
    (Metric::RealChoices, true),
    (Metric::IdlePops, false),
    (Metric::LongestWaitTurns, false),
    (Metric::CapturesSuffered, false),
];

/// How a rule set stands. The less the better, and a miss counts before any penalty.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Standing {
    /// The points by which its length, its shares and what is required of it are out.
    pub(super) miss: f64,
    pub(super) penalty: f64,
}

impl Standing {
    /// What sorts the best first.
    pub(super) fn key(self) -> [i64; 2] {
        [self.miss, self.penalty].map(|points| (points * 1e9) as i64)
    }
}

/// Ranks rule sets.
#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    pub(super) goal: &'a Goal,
    /// The starting rules as the judges found them, which gains and harms are measured against.
    pub(super) start: &'a Contender,
    /// Rules that both scouts and judges have played. How the two differed there turns what the
    /// scouts found of others into what the judges are likely to.
    pub(super) lens: &'a Contender,
    pub(super) weighs_seats: bool,
    /// Handicaps can shorten a game and mend most figures, so until then such a miss is a penalty.
    pub(super) awaits_handicaps: bool,
}

impl Objective<'_> {
    pub(super) fn standing(&self, contender: &Contender, leniency: Leniency) -> Standing {
        self.standing_of(&contender.evidence, contender.burden, leniency)
    }

    /// How rules stand that are such a `burden` to learn and set up.
    pub(super) fn standing_of(
        &self,
        evidence: &Evidence,
        burden: f64,
        leniency: Leniency,
    ) -> Standing {
        let (goal, evidence) = (self.goal, self.corrected(evidence));
        let length = in_points(goal.minutes_off(&evidence, leniency), goal.minutes.unwrap_or(1.0));
        let (mut miss, mut mendable) = ((-length).max(0.0), length.max(0.0));
        for sketch in evidence.mains() {
            for limit in &goal.requirements {
                let points =
                    sketch.estimate(limit.metric).map_or(0.0, |it| limit.miss(it, leniency));
                *(if limit.metric.is_of_first_bot() { &mut miss } else { &mut mendable }) += points;
            }
            miss += if self.weighs_seats { 100.0 * goal.share_miss(sketch, leniency) } else { 0.0 };
        }
        let penalty =
            self.penalty_of(&evidence, burden, leniency).map_or(f64::INFINITY, |it| it.value);
        match self.awaits_handicaps {
            true => Standing { miss, penalty: penalty + FOR_A_MENDABLE_MISS * mendable },
            false => Standing { miss: miss + mendable, penalty },
        }
    }

    /// Whether it meets the target and harms nobody.
    pub(super) fn is_sound(&self, contender: &Contender, leniency: Leniency) -> bool {
        self.standing(contender, leniency).miss == 0.0
            && self.harm(&self.corrected(&contender.evidence), leniency) == 0.0
    }

    pub(super) fn sort(&self, field: &mut [Contender], leniency: Leniency) {
        field.sort_by_cached_key(|it| self.standing(it, leniency).key());
    }

    /// Sorts by the better of two places, one `lenient` and one strict. Otherwise rule sets that
    /// just miss the target could crowd out all those that meet it at some cost.
    pub(super) fn hedged(&self, field: &[Contender], lenient: Leniency) -> Vec<Contender> {
        let [lenient, strict] = [lenient, Leniency::Strict].map(|leniency| {
            (0..field.len()).sorted_by_cached_key(|&at| self.standing(&field[at], leniency).key())
        });
        lenient.interleave(strict).unique().map(|at| field[at].clone()).collect()
    }

    fn corrected(&self, evidence: &Evidence) -> Evidence {
        let (found, lens) = (evidence.clone(), self.lens);
        if found.is_judged { found } else { found.scaled(&lens.evidence, &lens.scouted) }
    }

    /// What ranks the rule sets that meet the target, least first.
    pub(super) fn penalty(&self, contender: &Contender) -> Option<Estimate> {
        let evidence = self.corrected(&contender.evidence);
        self.penalty_of(&evidence, contender.burden, Leniency::AsMeasured)
    }

    fn penalty_of(&self, evidence: &Evidence, burden: f64, leniency: Leniency) -> Option<Estimate> {
        let mut terms = vec![term(evidence.minutes()?, |it| self.off_target(it))];
        let weight = 1.0 / evidence.by_players.len() as f64;
        for (before, after) in self.start.evidence.by_players.iter().zip(&evidence.by_players) {
            let wishes = self.goal.wishes.iter().filter_map(|&it| wish(it, before, after));
            let seats = if self.weighs_seats { Some(self.seats(&after[0])?) } else { None };
            let lapses =
                spoiled(after).map(|(.., severity)| FOR_A_LAPSE * severity.min(WORST_LAPSE));
            let lapses = lapses.map(|points| Estimate::new(points, None));
            let parts = seats.into_iter().chain(wishes).chain(lapses);
            let parts = parts.chain(self.pleasures(&before[0], &after[0]));
            terms.extend(parts.map(|part| part.map(|points| weight * points)));
        }
        let harm = self.harm(evidence, leniency);
        let harm = if harm > 0.0 { FOR_ANY_HARM + FOR_A_POINT_OF_HARM * harm } else { 0.0 };
        let value = terms.iter().fold(burden + harm, |sum, term| sum + term.value);
        let reach = |end: usize| terms.iter().map(move |it| (it.extent()[end] - it.value).powi(2));
        let [below, above] = [0, 2].map(|end| reach(end).sum::<f64>().sqrt());
        Some(Estimate::new(value, Some((value - below, value + above))))
    }

    /// The points by which the worst-off player is beyond a limit, in any style of play.
    fn harm(&self, evidence: &Evidence, leniency: Leniency) -> f64 {
        let by_players = self.start.evidence.by_players.iter().zip(&evidence.by_players);
        let pairs = by_players.flat_map(|(before, after)| before.iter().zip(after));
        let harms = pairs.flat_map(|(before, after)| self.goal.harms(before, after, leniency));
        harms.map(|(_, points)| points).fold(0.0, f64::max)
    }

    /// For the whole table, and if its players are unequal for the weakest of them too.
    fn pleasures(&self, before: &Sketch, after: &Sketch) -> impl Iterator<Item = Estimate> {
        let weakest =
            self.goal.weakest.first().filter(|_| self.goal.weakest.len() < self.goal.needs.len());
        let all = PLEASURES.into_iter().flat_map(move |(metric, more)| {
            let own = weakest.filter(|_| !self.awaits_handicaps).map(|&seat| metric.for_seat(seat));
            [metric].into_iter().chain(own).map(move |it| (it, more))
        });
        all.filter_map(|(metric, wants_more)| {
            let (before, after) = (before.estimate(metric)?.value, after.estimate(metric)?);
            let gain = |after| gain(wants_more, before, after).min(MOST_PLEASURE);
            Some(term(after, |after| -FOR_A_WHOLE_PLEASURE * gain(after)))
        })
    }

    fn seats(&self, sketch: &Sketch) -> Option<Estimate> {
        Some(match self.goal.share_error(sketch) {
            // By its square, so that an easy handicap beats one that is a little nearer.
            Some(error) => term(error, |error| (50.0 * error).powi(2)),
            None => term(sketch.estimate(Metric::SeatGap)?, |gap| 100.0 * gap),
        })
    }

    /// With no length to meet, the nearer to that of the starting rules the better.
    fn off_target(&self, minutes: f64) -> f64 {
        let tolerances = match (self.goal.minutes, self.start.evidence.minutes()) {
            (Some(target), _) => ((minutes / target - 1.0) / TOLERANCE).powi(2).min(1.0),
            (None, Some(start)) => {
                let off = (minutes / start.value).ln().abs() / TOLERANCE;
                off + off * off / 4.0
            }
            (None, None) => 0.0,
        };
        AT_EDGE_OF_TOLERANCE * tolerances
    }
}

/// A wish counts for what it gains with the party for which it gains least.
fn wish(wish: Wish, before: &[Sketch], after: &[Sketch]) -> Option<Estimate> {
    let terms = before.iter().zip(after).filter_map(|(before, after)| {
        let (before, after) = (before.estimate(wish.metric)?, after.estimate(wish.metric)?);
        Some(term(after, |after| -FOR_A_WHOLE_WISH * gain(wish.wants_more, before.value, after)))
    });
    terms.max_by(|a, b| a.value.total_cmp(&b.value))
}

/// From 1 for the most that could be gained on `before`, to -1 for the most lost.
pub(super) fn gain(wants_more: bool, before: f64, after: f64) -> f64 {
    let larger = before.abs().max(after.abs());
    let rise = if larger > 0.0 { ((after - before) / larger).clamp(-1.0, 1.0) } else { 0.0 };
    if wants_more { rise } else { -rise }
}

/// A part of a penalty: the `points` for a figure, which need not rise with it.
fn term(figure: Estimate, points: impl Fn(f64) -> f64) -> Estimate {
    let [one, value, other] = figure.extent().map(points);
    Estimate::new(value, Some((value.min(one).min(other), value.max(one).max(other))))
}
