//! The judges try the scouts' best, a few at a time, until no other is likely to do better.
//!
//! Each rule set may take seconds to learn, so few can be tried. What the earlier ones showed
//! decides who is next: if good play spoils one, others with the same changes go down the list.

use itertools::Itertools;

use super::evidence::Evidence;
use super::findings::{Candidate, Tuning};
use super::goal::Leniency::{AsMeasured, Strict};
use super::objective::{FOR_EACH_CHANGE, Objective, Standing, off_target, ranked};
use super::search::{Contender, MOST_THAT_JAM, Search, Stage};
use crate::Error;
use crate::stats::Estimate;

/// No more are tried, unless all of them jam.
const MOST: usize = 10;
/// They learn side by side. It is not the number of threads, which must not change the results.
const AT_ONCE: usize = 2;
/// Against one that only adds a rule to a finalist that is on target.
const FOR_NO_NEW_IDEA: f64 = 1.0;

/// A contender as the scouts saw it, and as the judges did.
struct Finalist {
    scouted: Contender,
    judged: Contender,
    standing: Standing,
    /// The judges' penalty less the scouts'.
    surprise: f64,
}

impl Search<'_> {
    /// The finalists, best first, and then the others of `ranking`. Those that jam join `dropped`.
    pub(super) fn audition(
        &self,
        scouting: &Objective,
        ranking: Vec<Contender>,
        card_games: u64,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let games = card_games.div_ceil(2);
        let mut start = Evidence::default();
        if !self.goal.wishes.is_empty() {
            start = self.judge(&[&self.start], Stage::Audition, games)?.remove(0);
        }
        let judging = Objective { goal: &self.goal, start, weighs_seats: true };

        let (mut waiting, mut finalists, mut tried) = (ranking, Vec::<Finalist>::new(), 0);
        while tried < if finalists.is_empty() { MOST_THAT_JAM } else { MOST } {
            let called = self.call(scouting, &mut waiting, &finalists);
            if called.is_empty() {
                break;
            }
            tried += called.len();
            for (judged, scouted) in
                self.try_out(&called, card_games, games)?.into_iter().zip(called)
            {
                if judged.evidence.jams() {
                    dropped.push(self.loser(&judged));
                    continue;
                }
                let standing = judging.standing(&judged.evidence, judged.burden, Strict);
                let expected = scouting.standing(&scouted.evidence, scouted.burden, AsMeasured);
                let surprise = standing.penalty - expected.penalty;
                finalists.push(Finalist { scouted, judged, standing, surprise });
            }
            finalists = ranked(finalists, |finalist| finalist.standing);
            self.note_leaders(finalists.iter().map(|finalist| &finalist.judged));
        }
        Ok(finalists.into_iter().map(|finalist| finalist.judged).chain(waiting).collect())
    }

    /// Takes the most promising from `waiting`, if they promise to earn a card.
    fn call(
        &self,
        scouting: &Objective,
        waiting: &mut Vec<Contender>,
        finalists: &[Finalist],
    ) -> Vec<Contender> {
        let to_beat = finalists.get(Tuning::CARDS - 1).map(|last| last.standing);
        let mut called = Vec::new();
        while called.len() < AT_ONCE && !waiting.is_empty() {
            let promise = |it| self.promise(scouting, it, finalists, &called);
            let promises = waiting.iter().map(promise).enumerate().collect_vec();
            let (best, promise) = ranked(promises, |&(_, promise)| promise)[0];
            let clearly = Standing { penalty: promise.penalty + FOR_EACH_CHANGE, ..promise };
            if to_beat.is_some_and(|to_beat| clearly >= to_beat) {
                break;
            }
            called.push(waiting.remove(best));
        }
        called
    }

    /// How the judges are likely to find a contender, after those that they have tried or `called`.
    fn promise(
        &self,
        scouting: &Objective,
        contender: &Contender,
        finalists: &[Finalist],
        called: &[Contender],
    ) -> Standing {
        let Some(scouted) = contender.evidence.minutes() else {
            return Standing { miss: f64::INFINITY, penalty: 0.0 };
        };
        let minutes = pace(contender, finalists) * scouted.value;
        let margin = scouted.extent()[2] - scouted.value;
        let likely = Estimate::new(minutes, Some((minutes - margin, minutes + margin)));

        let on_target = finalists.iter().filter(|it| it.standing.miss == 0.0).map(|it| &it.scouted);
        let is_old = on_target.chain(called).any(|it| contender.proposal.adds_to(&it.proposal));
        // Those that lost an early round have had few games, and may owe their figure to luck.
        let penalty = scouting.penalty(&contender.evidence, contender.burden);
        let penalty = penalty.map_or(f64::INFINITY, |it| it.value.midpoint(it.extent()[2]))
            + (off_target(&self.goal, minutes) - off_target(&self.goal, scouted.value))
            + surprise(contender, finalists)
            + if is_old { FOR_NO_NEW_IDEA } else { 0.0 };
        Standing { miss: self.goal.length_miss(likely, Strict).abs(), penalty }
    }

    /// The contenders with any handicaps, and with what the judges make of them.
    fn try_out(
        &self,
        contenders: &[Contender],
        card_games: u64,
        games: u64,
    ) -> Result<Vec<Contender>, Error> {
        let contenders = match self.gives_handicaps {
            true => self.with_handicaps(contenders, card_games)?,
            false => contenders.to_vec(),
        };
        let rules = contenders.iter().map(|it| &it.proposal.rules).collect_vec();
        let evidence = self.judge(&rules, Stage::Audition, games)?;
        let judged = |(contender, evidence)| Contender { evidence, is_judged: true, ..contender };
        Ok(contenders.into_iter().zip(evidence).map(judged).collect())
    }
}

/// The judges' length over the scouts', for the finalist that is most like `contender`.
fn pace(contender: &Contender, finalists: &[Finalist]) -> f64 {
    let changes = &contender.proposal.changes;
    let distance = |finalist: &&Finalist| {
        let theirs = &finalist.scouted.proposal.changes;
        changes.len() + theirs.len() - 2 * theirs.iter().filter(|it| changes.contains(it)).count()
    };
    let pace = |it: &Finalist| {
        Some(it.judged.evidence.minutes()?.value / it.scouted.evidence.minutes()?.value)
    };
    finalists.iter().min_by_key(distance).and_then(pace).unwrap_or(1.0)
}

/// The least surprise of any finalist, and for each change the blame that it cannot escape: a
/// finalist's further surprise is shared among its changes, and a change gets its smallest share.
fn surprise(contender: &Contender, finalists: &[Finalist]) -> f64 {
    let least = finalists.iter().map(|it| it.surprise).reduce(f64::min).unwrap_or(0.0);
    let blame = |change| {
        let sharing = finalists.iter().filter(|it| it.scouted.proposal.changes.contains(change));
        let shares =
            sharing.map(|it| (it.surprise - least) / it.scouted.proposal.changes.len() as f64);
        shares.reduce(f64::min)
    };
    least + contender.proposal.changes.iter().filter_map(blame).sum::<f64>()
}
