//! Successive halving: each round has the same number of games, shared among half as many.

use std::{iter, mem};

use itertools::{Itertools, izip};

use super::evidence::Evidence;
use super::findings::Candidate;
use super::goal::Leniency;
use super::objective::{Objective, ranked};
use super::search::{Contender, Games, SHORTLIST, Search, Stage};
use crate::metric::{Outcomes, Profile};
use crate::stats::{Grouped, Sums};
use crate::words::grouped;
use crate::{Error, RuleSet};

/// The games of all rounds, as a multiple of those of a card.
const BUDGET: u64 = 10;
/// A large field goes over the budget rather than be halved by luck: in a round, each rule set
/// gets at least one game for so many of a card's.
const THINNEST: u64 = 250;
/// Rule sets played at once, which bounds the memory.
const AT_ONCE: usize = 128;

/// The games that a rule set has played in all its rounds, for each number of players: those of
/// the scouts, and those for skill.
type Totals = Vec<[Grouped<Outcomes>; 2]>;

impl Search<'_> {
    /// What ranks the rule sets while scouts play them.
    pub(super) fn scouting(&self, card_games: u64) -> Result<Objective<'_>, Error> {
        let mut start = Evidence::default();
        if !self.goal.wishes.is_empty() {
            let games = Games { plain: 0, ..self.wished_for(card_games / 4) };
            self.playtest.run.begin_stage("Measuring the starting rules", self.in_all(games));
            let totals = &mut [&mut self.no_totals()];
            start = self.play_more(&[&self.start], totals, Stage::Start, games)?.remove(0);
        }
        Ok(Objective { goal: &self.goal, start, weighs_seats: !self.tune.gives_handicaps() })
    }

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

        let mut alive = field.into_iter().map(|it| (it, self.no_totals())).collect_vec();
        // It grows from the worst to the best.
        let mut ranking = Vec::new();
        for round in 1..=rounds {
            let count = alive.len() as u64;
            let share = BUDGET * card_games / rounds / count.max(1);
            let games = self.wished_for(share.clamp(card_games.div_ceil(THINNEST), card_games));
            let stage = format!(
                "Round {round} of {rounds}: {} rule sets, {} games each",
                grouped(count),
                grouped(games.plain)
            );
            self.playtest.run.begin_stage(&stage, count * self.in_all(games));
            for contenders in alive.chunks_mut(AT_ONCE) {
                let (rules, mut totals): (Vec<_>, Vec<_>) =
                    contenders.iter_mut().map(|(it, totals)| (&it.proposal.rules, totals)).unzip();
                let found = self.play_more(&rules, &mut totals, Stage::Round(round), games)?;
                contenders.iter_mut().zip(found).for_each(|((it, _), new)| it.evidence = new);
            }

            let jammed = alive.extract_if(.., |(contender, _)| contender.evidence.jams());
            dropped.extend(jammed.map(|(contender, _)| self.loser(&contender)));
            alive = ranked(alive, |(it, _)| {
                scouting.standing(&it.evidence, it.burden, Leniency::Margins(1.0))
            });
            self.note_leaders(alive.iter().map(|(contender, _)| contender));
            let kept = if round < rounds { halved(count as usize).min(alive.len()) } else { 0 };
            ranking.extend(alive.drain(kept..).rev().map(|(contender, _)| contender));
        }
        ranking.reverse();
        // The rounds were lenient, but a card has to be on target. Among those that are, one that
        // only adds a rule to a better one goes last.
        let best =
            ranking.iter().take(SHORTLIST).map(|it| it.proposal.changes.clone()).collect_vec();
        ranking[..best.len()].sort_by_key(|Contender { proposal, evidence, .. }| {
            let misses = self.goal.minutes_off(evidence, Leniency::AsMeasured) != 0.0;
            let mut better = best.iter().take_while(|&changes| *changes != proposal.changes);
            (misses, !misses && better.any(|changes| proposal.has_all(changes)))
        });
        Ok(ranking)
    }

    fn no_totals(&self) -> Totals {
        vec![Default::default(); self.parties.len()]
    }

    /// So many plain games, and those of the other kinds that a wish needs.
    fn wished_for(&self, plain: u64) -> Games {
        let Games { plain, scored, slow } = Games::with_plain(plain);
        let wishes = self.goal.wishes.iter();
        let if_any = |of_skill| u64::from(wishes.clone().any(|it| it.is_of_skill() == of_skill));
        Games { plain, scored: scored * if_any(false), slow: slow * if_any(true) }
    }

    fn in_all(&self, games: Games) -> u64 {
        (games.plain + games.scored + games.slow) * self.parties.len() as u64
    }

    /// Adds to the totals of each rule set, and gives what is now known of it. Scorecards take
    /// too much room to keep, so their metrics are those of this stage alone.
    fn play_more(
        &self,
        rules: &[&RuleSet],
        totals: &mut [&mut Totals],
        stage: Stage,
        games: Games,
    ) -> Result<Vec<Evidence>, Error> {
        let (playtest, mut all_evidence) = (&self.playtest, vec![Evidence::default(); rules.len()]);
        for (size, parties) in self.parties.iter().enumerate() {
            let mut known = vec![Profile::default(); rules.len()];
            if games.scored > 0 {
                known = playtest.profiles(rules, &parties.scouts, stage.dice(games.scored))?;
                playtest.run.require_whole()?;
            }
            let kinds =
                [(Some(&parties.scouts), games.plain), (parties.skill_scouts.as_ref(), games.slow)];
            for (kind, (party, games)) in kinds.into_iter().enumerate() {
                let Some(party) = party.filter(|_| games > 0) else { continue };
                let played = playtest.outcomes(rules, party, stage.dice(games))?;
                for (rules, totals, known, new) in izip!(rules, &mut *totals, &mut known, played) {
                    let all = &mut totals[size][kind];
                    all.merge(&new);
                    *known = playtest.profile_of(all, rules, party).or(mem::take(known));
                }
            }
            all_evidence.iter_mut().zip(known).for_each(|(it, new)| it.push_scouted(new));
        }
        Ok(all_evidence)
    }
}
