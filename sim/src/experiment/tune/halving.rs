//! Successive halving: each round has the same number of games, shared among half as many.

use std::iter;

use itertools::Itertools;
use trouble_reports::grouped;
use trouble_reports::lab::{Candidate, Profile};
use trouble_reports::stats::{Grouped, Sums};
use trouble_reports::{Metric, Outcomes};

use super::search::{Contender, Games, Search, dice, sort_by_standing};
use crate::{Error, RuleSet};

/// Halving ends with this many, from whom the cards are picked.
pub(super) const SHORTLIST: usize = 6;
/// The games of all rounds, as a multiple of those of a card.
const BUDGET: u64 = 10;
/// A large field goes over the budget rather than be halved by luck: in a round, each rule set
/// gets at least one game for so many of a card's.
const THINNEST: u64 = 250;
/// Rule sets played at once, which bounds the memory.
const AT_ONCE: usize = 128;

/// The games that a rule set has played in all its rounds.
#[derive(Clone, Default)]
struct Evidence {
    outcomes: Grouped<Outcomes>,
    skill: Grouped<Outcomes>,
}

impl Search<'_> {
    /// The contenders, best first. Those that jam join `dropped` instead.
    pub(super) fn halve(
        &self,
        start: &RuleSet,
        field: Vec<Contender>,
        card_games: u64,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Contender>, Error> {
        let halved = |count: usize| count.div_ceil(2).max(SHORTLIST);
        let next = |&count: &usize| Some(halved(count)).filter(|&count| count > SHORTLIST);
        let rounds = iter::successors(Some(field.len()), next).count() as u64;
        let start = self.wishes_before(start, card_games)?;

        let mut alive =
            field.into_iter().map(|contender| (contender, Evidence::default())).collect_vec();
        let mut worst_first = Vec::new();
        for round in 1..=rounds {
            let count = alive.len() as u64;
            let share = BUDGET * card_games / rounds / count.max(1);
            let games = self.wished_for(share.clamp(card_games.div_ceil(THINNEST), card_games));
            let stage = format!(
                "Round {round} of {rounds}: {} rule sets, {} games each",
                grouped(count),
                grouped(games.plain)
            );
            self.lab.run.begin_stage(&stage, count * (games.plain + games.scored + games.skill));
            for contenders in alive.chunks_mut(AT_ONCE) {
                self.play_round(contenders, 2 + round, games)?;
            }

            let jammed = alive.extract_if(.., |(contender, _)| contender.profile.has_unfinished());
            dropped.extend(jammed.map(|(contender, _)| self.loser(&contender)));
            alive = sort_by_standing(alive, |(contender, _)| self.standing(contender, &start, 1.0));
            self.note_leaders(alive.iter().map(|(contender, _)| contender));
            let kept = if round < rounds { halved(count as usize).min(alive.len()) } else { 0 };
            worst_first.extend(alive.drain(kept..).rev().map(|(contender, _)| contender));
        }
        worst_first.reverse();
        Ok(worst_first)
    }

    /// So many plain games, and those of the other kinds that a wish needs.
    fn wished_for(&self, plain: u64) -> Games {
        let Games { plain, scored, skill } = Games::with_plain(plain);
        let mut metrics = self.goal.wishes().iter().map(|wish| wish.metric());
        Games {
            plain,
            scored: if metrics.clone().any(|metric| metric != Metric::Skill) { scored } else { 0 },
            skill: if metrics.contains(&Metric::Skill) { skill } else { 0 },
        }
    }

    /// What the wishes are measured against.
    fn wishes_before(&self, start: &RuleSet, card_games: u64) -> Result<Profile, Error> {
        if self.goal.wishes().is_empty() {
            return Ok(Profile::default());
        }
        let games = Games { plain: 0, ..self.wished_for(card_games / 4) };
        self.lab.run.begin_stage("Measuring the starting rules", games.scored + games.skill);
        Ok(self.play_more(&[start], &mut [&mut Evidence::default()], 2, games)?.remove(0))
    }

    fn play_round(
        &self,
        alive: &mut [(Contender, Evidence)],
        stage: u64,
        games: Games,
    ) -> Result<(), Error> {
        let (rules, mut evidence): (Vec<_>, Vec<_>) = alive
            .iter_mut()
            .map(|(contender, evidence)| (&contender.proposal.rules, evidence))
            .unzip();
        let profiles = self.play_more(&rules, &mut evidence, stage, games)?;
        alive
            .iter_mut()
            .zip(profiles)
            .for_each(|((contender, _), profile)| contender.profile = profile);
        Ok(())
    }

    /// Adds to the evidence on each rule set, and gives what is now known of it. Scorecards take
    /// too much room to keep, so their metrics are those of this stage alone.
    fn play_more(
        &self,
        rules: &[&RuleSet],
        evidence: &mut [&mut Evidence],
        stage: u64,
        games: Games,
    ) -> Result<Vec<Profile>, Error> {
        let (lab, bot) = (&self.lab, &self.bots.styles[0]);
        let mut profiles = vec![Profile::default(); rules.len()];
        let mut learn = |index: usize, more: Profile| {
            profiles[index] = std::mem::take(&mut profiles[index]).or(more.without_pairing());
        };
        if games.plain > 0 {
            for (index, new) in
                lab.play(rules, [bot, bot], dice(stage, games.plain))?.iter().enumerate()
            {
                evidence[index].outcomes.merge(new);
                learn(index, lab.of_outcomes(&evidence[index].outcomes));
            }
        }
        if games.scored > 0 {
            for (index, new) in
                lab.play(rules, [bot, bot], dice(stage, games.scored))?.iter().enumerate()
            {
                learn(index, lab.of_scores(new));
            }
        }
        if let Some(strong) = self.bots.strong.as_ref().filter(|_| games.skill > 0) {
            let tallies = lab.play(rules, [strong, &self.bots.random], dice(stage, games.skill))?;
            for (index, new) in tallies.iter().enumerate() {
                evidence[index].skill.merge(new);
                learn(index, lab.of_skill(&evidence[index].skill));
            }
        }
        Ok(profiles)
    }
}
