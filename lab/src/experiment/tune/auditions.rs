//! The judges try the scouts' best, a few at a time, until no other is likely to earn a card.
//!
//! Each rule set may take seconds to learn, so few can be tried, and a [`forecast`] from the
//! earlier ones decides which is next.

use itertools::Itertools;

use super::evidence::Lens;
use super::findings::{Candidate, Tuning};
use super::forecast::{self, Lesson};
use super::goal::Leniency::{AsMeasured, Strict};
use super::objective::{FOR_EACH_CHANGE, Objective, Standing, ranked};
use super::search::{Contender, MOST_THAT_JAM, Search, Stage};
use crate::Error;
use crate::experiment::space::Change;

/// No more are tried, unless all of them jam.
const MOST: usize = 10;
/// So many learn side by side. It is not the number of threads, which must not change the results.
const AT_ONCE: usize = 2;
/// The points against a rule set that only adds a rule to a finalist on target, so that cards vary.
const FOR_NO_NEW_IDEA: f64 = 1.0;

struct Finalist {
    judged: Contender,
    standing: Standing,
    lesson: Lesson,
}

impl Search<'_> {
    /// The finalists, best first, and then the others of `waiting`. Those that jam join `dropped`.
    pub(super) fn audition(
        &self,
        scouting: &Objective,
        mut waiting: Vec<Contender>,
        card_games: u64,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let games = card_games.div_ceil(2);
        let judging = Objective { lens: None, ..scouting.clone() };

        let (mut finalists, mut tried) = (Vec::<Finalist>::new(), 0);
        while tried < if finalists.is_empty() { MOST_THAT_JAM } else { MOST } {
            let called = self.call(scouting, &mut waiting, &finalists);
            if called.is_empty() {
                break;
            }
            tried += called.len();
            let rules = called.iter().map(|it| &it.proposal.rules).collect_vec();
            let evidence = self.judge(&rules, Stage::Audition(0), games)?;
            for (scouted, evidence) in called.into_iter().zip(evidence) {
                let judged = Contender { evidence, is_judged: true, ..scouted.clone() };
                if judged.evidence.jams() {
                    dropped.push(self.loser(&judged));
                    continue;
                }
                let standing = judging.standing(&judged, Strict);
                let lens =
                    Lens { after: judged.evidence.clone(), before: scouted.evidence.clone() };
                let expected =
                    judging.standing_of(&lens.on(&scouted.evidence), scouted.burden, AsMeasured);
                let surprise = standing.penalty - expected.penalty;
                let lesson = Lesson { changes: scouted.proposal.changes, lens, surprise };
                finalists.push(Finalist { judged, standing, lesson });
            }
            finalists = ranked(finalists, |finalist| finalist.standing);
            self.note_leaders(finalists.iter().map(|finalist| &finalist.judged));
        }
        Ok(finalists.into_iter().map(|finalist| finalist.judged).chain(waiting).collect())
    }

    /// Takes the most promising from `waiting`, if they promise to beat the last card clearly.
    fn call(
        &self,
        scouting: &Objective,
        waiting: &mut Vec<Contender>,
        finalists: &[Finalist],
    ) -> Vec<Contender> {
        let to_beat = finalists.get(Tuning::CARDS - 1).map(|last| last.standing);
        let lessons = finalists.iter().map(|finalist| &finalist.lesson).collect_vec();
        let on_target = finalists.iter().filter(|finalist| finalist.standing.miss == 0.0);
        let mut ideas = on_target.map(|finalist| finalist.lesson.changes.clone()).collect_vec();
        let mut called = Vec::new();
        while called.len() < AT_ONCE && !waiting.is_empty() {
            let promises = waiting.iter().map(|it| self.promise(scouting, it, &lessons, &ideas));
            let (best, promise) = ranked(promises.enumerate().collect(), |it| it.1)[0];
            let clearly = Standing { penalty: promise.penalty + FOR_EACH_CHANGE, ..promise };
            if to_beat.is_some_and(|to_beat| clearly >= to_beat) {
                break;
            }
            ideas.push(waiting[best].proposal.changes.clone());
            called.push(waiting.remove(best));
        }
        called
    }

    /// How the judges are likely to find a contender, given the `ideas` that have a place already.
    fn promise(
        &self,
        scouting: &Objective,
        contender: &Contender,
        lessons: &[&Lesson],
        ideas: &[Vec<Change>],
    ) -> Standing {
        let changes = &contender.proposal.changes;
        let lens =
            forecast::nearest(changes, lessons).map(|it| &it.lens).or(scouting.lens.as_ref());
        let scouting = Objective { lens: lens.cloned(), ..*scouting };
        let is_old = ideas.iter().any(|idea| contender.proposal.has_all(idea));
        // Those that lost an early round have had few games, and may owe their figure to luck.
        let penalty = scouting.penalty(contender);
        let penalty = penalty.map_or(f64::INFINITY, |it| it.value.midpoint(it.extent()[2]))
            + forecast::surprise(changes, lessons)
            + if is_old { FOR_NO_NEW_IDEA } else { 0.0 };
        Standing { penalty, ..scouting.standing(contender, Strict) }
    }
}
