//! Successive halving: each round has the same number of games, shared among half as many.

use std::iter;

use itertools::Itertools;

use super::findings::Candidate;
use super::goal::Leniency;
use super::objective::Objective;
use super::scouting::Totals;
use super::search::{Contender, Games, SHORTLIST, Search, Stage};
use crate::Error;
use crate::words::grouped;

/// The games of all rounds, as a multiple of those of a card.
const BUDGET: u64 = 10;
/// A large field goes over the budget rather than be halved by luck: in a round, each rule set
/// gets at least one game for so many of a card's.
const THINNEST: u64 = 250;
/// Rule sets played at once, which bounds the memory.
const AT_ONCE: usize = 128;

impl Search<'_> {
    /// The contenders, best first. Those that jam join `dropped` instead.
    pub(super) fn halve(
        &self,
        scouting: &Objective,
        field: Vec<Contender>,
        card_games: u64,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let halved = |count: usize| count.div_ceil(2).max(SHORTLIST);
        let next = |&count: &usize| Some(halved(count)).filter(|&count| count > SHORTLIST);
        let rounds = iter::successors(Some(field.len()), next).count() as u64;

        let mut alive = field.into_iter().map(|it| (it, Totals::new())).collect_vec();
        // It grows from the worst to the best.
        let mut ranking = Vec::new();
        for round in 1..=rounds {
            let count = alive.len() as u64;
            let share = BUDGET * card_games / rounds / count.max(1);
            let games = Games::with_plain(share.clamp(card_games.div_ceil(THINNEST), card_games));
            let stage = format!(
                "Round {round} of {rounds}: {} rule sets, {} games each",
                grouped(count),
                grouped(games.plain)
            );
            self.playtest.run.begin_stage(&stage, count * self.scouts_games(games));
            for contenders in alive.chunks_mut(AT_ONCE) {
                let (rules, mut totals): (Vec<_>, Vec<_>) =
                    contenders.iter_mut().map(|(it, totals)| (&it.proposal.rules, totals)).unzip();
                let found = self.scout(&rules, &mut totals, Stage::Round(round), games)?;
                contenders.iter_mut().zip(found).for_each(|((it, _), new)| it.evidence = new);
            }

            let jammed = alive.extract_if(.., |(contender, _)| contender.evidence.jams());
            dropped.extend(jammed.map(|(contender, _)| self.loser(&contender)));
            alive = scouting.hedged(alive, |(it, _)| it, Leniency::Margins(1.0));
            self.note_leaders(alive.iter().map(|(contender, _)| contender));
            let kept = if round < rounds { halved(count as usize).min(alive.len()) } else { 0 };
            ranking.extend(alive.drain(kept..).rev().map(|(contender, _)| contender));
        }
        ranking.reverse();
        // The rounds were lenient, but a card has to be sound. Among those that are, one that only
        // adds a rule to a better one goes last.
        let best =
            ranking.iter().take(SHORTLIST).map(|it| it.proposal.changes.clone()).collect_vec();
        ranking[..best.len()].sort_by_cached_key(|it| {
            let is_sound = scouting.is_sound(it, Leniency::AsMeasured);
            let misses = scouting.standing(it, Leniency::AsMeasured).miss > 0.0;
            let mut better = best.iter().take_while(|&changes| *changes != it.proposal.changes);
            (misses, !is_sound, !misses && better.any(|changes| it.proposal.has_all(changes)))
        });
        Ok(ranking)
    }
}
