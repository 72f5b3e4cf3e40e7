//! The judges try the scouts' best, a few at a time, until no other is likely to earn a card.
//!
//! Each rule set may take seconds to learn, so few can be tried. How the judges found the earlier
//! ones decides which is next.

use itertools::Itertools;

use super::findings::Tuning;
use super::goal::Leniency::{AsMeasured, Strict};
use super::objective::{FOR_EACH_CHANGE, Objective, Standing};
use super::search::{Contender, Search, Stage};
use crate::Error;
use crate::experiment::space::Change;

/// No more are tried, and no more than the second number if all of them jam.
const MOST: [usize; 2] = [9, 24];
/// After one for each card, so many learn side by side. It is not the number of threads, which must
/// not change the results.
const AT_ONCE: usize = 2;
/// The games that a card plays for each game of an audition.
const ONE_IN: u64 = 3;
/// The points against a rule set that only adds a rule to one that has a place, so that cards vary.
const FOR_NO_NEW_IDEA: f64 = 1.0;

impl Search<'_> {
    /// The finalists, best first, and then the others of `waiting`.
    pub(super) fn audition(&self, mut waiting: Vec<Contender>) -> Result<Vec<Contender>, Error> {
        let (objective, mut finalists, mut tried) = (self.objective(), Vec::new(), 0);
        while tried < MOST[usize::from(finalists.is_empty())] {
            let count = if finalists.is_empty() { Tuning::CARDS } else { AT_ONCE };
            let called = objective.call(count, &mut waiting, &finalists);
            if called.is_empty() {
                break;
            }
            tried += called.len();
            let judged = self.try_afresh(&called, Stage::Audition, self.games.div_ceil(ONE_IN))?;
            finalists.extend(self.without_jams(judged));
            objective.sort(&mut finalists, Strict);
            self.note_leaders(&finalists);
        }
        Ok(finalists.into_iter().chain(waiting).collect())
    }
}

impl Objective<'_> {
    /// Takes the most promising from `waiting`, as far as they promise to beat the last card clearly.
    pub(super) fn call(
        &self,
        count: usize,
        waiting: &mut Vec<Contender>,
        finalists: &[Contender],
    ) -> Vec<Contender> {
        let to_beat = finalists.get(Tuning::CARDS - 1).map(|last| self.standing(last, Strict));
        let on_target =
            finalists.iter().filter(|it| self.standing(it, Strict).miss == 0.0).collect_vec();
        let surprises = finalists.iter().map(|lens| {
            let expected =
                Objective { lens, ..*self }.standing_of(&lens.scouted, lens.burden, AsMeasured);
            (&lens.proposal.changes[..], self.standing(lens, Strict).penalty - expected.penalty)
        });
        let (surprises, mut called) = (surprises.collect_vec(), Vec::new());
        for _ in 0..count {
            let promise = |contender: &Contender| {
                let Contender { proposal, .. } = contender;
                let nearest = finalists.iter().min_by_key(|it| it.proposal.distance_to(proposal));
                let objective = Objective { lens: nearest.unwrap_or(self.lens), ..*self };
                let is_old = on_target
                    .iter()
                    .copied()
                    .chain(&called)
                    .any(|it| proposal.adds_to(&it.proposal));
                // Those that lost an early round have had few games, and may owe their figure to luck.
                let penalty = objective.penalty(contender).map(|it| it.value + it.margin() / 2.0);
                let penalty = penalty.unwrap_or(f64::INFINITY)
                    + surprise(&proposal.changes, &surprises)
                    + FOR_EACH_CHANGE
                    + if is_old { FOR_NO_NEW_IDEA } else { 0.0 };
                Standing { penalty, ..objective.standing(contender, Strict) }
            };
            let best = waiting.iter().map(promise).enumerate().min_by_key(|it| it.1.key());
            let best = best.filter(|&(_, promise)| to_beat.is_none_or(|to_beat| promise < to_beat));
            called.extend(best.map(|(at, _)| waiting.remove(at)));
        }
        called
    }
}

/// How far the judges' penalty for rules with these `changes` is likely to be above the scouts',
/// given the changes and the surprise of each of the `finalists`.
///
/// All rules are taken to have the least that any finalist had. What a finalist had beyond that is
/// split evenly among its changes, and each change here adds the smallest part that it was given,
/// since one good finalist clears it.
pub(super) fn surprise(changes: &[Change], finalists: &[(&[Change], f64)]) -> f64 {
    let least = finalists.iter().map(|it| it.1).reduce(f64::min).unwrap_or(0.0);
    let smallest_part = |change| {
        let with_it = finalists.iter().filter(|(changes, _)| changes.contains(change));
        with_it
            .map(|(changes, surprise)| (surprise - least) / changes.len() as f64)
            .reduce(f64::min)
    };
    least + changes.iter().filter_map(smallest_part).sum::<f64>()
}
