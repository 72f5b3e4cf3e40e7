//! Successive halving: each round has the same number of games, shared among half as many.

use std::iter;

use itertools::Itertools;
use trouble_reports::grouped;
use trouble_reports::lab::{Candidate, Endings, Events, Metric, Profile};
use trouble_reports::stats::{Grouped, Sums};

use super::{Entry, Search, dice, sort_by_standing};
use crate::{Error, RuleSet};

/// Halving ends with this many, from whom the cards are picked.
pub(super) const SHORTLIST: usize = 6;
/// The games of all rounds, as a multiple of those of a card.
const BUDGET: u64 = 10;
/// Wishes differ far more widely than seats do, so they need one game in so many.
const GAMES_FOR_ONE_WISHED: u64 = 16;
const FEWEST_GAMES: u64 = 96;

/// All the games that a rule set has played in the rounds.
#[derive(Clone, Default)]
struct Evidence {
    endings: Grouped<Endings>,
    events: Grouped<Events>,
    skill: Grouped<Endings>,
}

impl Search<'_> {
    /// The entries, best first. Those that jam join `dropped` instead.
    pub(super) fn halve(
        &self,
        start: &RuleSet,
        field: Vec<Entry>,
        card_games: u64,
        dropped: &mut Vec<Candidate>,
    ) -> Result<Vec<Entry>, Error> {
        let halved = |count: usize| count.div_ceil(2).max(SHORTLIST);
        let sizes =
            iter::successors(Some(field.len()), |&n| Some(halved(n)).filter(|&n| n > SHORTLIST));
        let rounds = sizes.count() as u64;
        let start = self.wishes_before(start, card_games)?;

        let mut alive = field.into_iter().map(|entry| (entry, Evidence::default())).collect_vec();
        let mut worst_first = Vec::new();
        for round in 1..=rounds {
            let count = alive.len() as u64;
            let games =
                (BUDGET * card_games / rounds / count.max(1)).min(card_games).max(FEWEST_GAMES);
            let stage = format!(
                "Round {round} of {rounds}: {} rule sets, {} games each",
                grouped(count),
                grouped(games)
            );
            (self.on_stage)(&stage, count * (games + self.wished_games(games).iter().sum::<u64>()));
            self.play_round(&mut alive, 2 + round, games)?;

            let jammed = alive.extract_if(.., |(entry, _)| entry.profile.has_unfinished());
            dropped.extend(jammed.map(|(entry, _)| self.loser(&entry)));
            alive = sort_by_standing(alive, |(entry, _)| self.standing(entry, &start, 1.0));
            let kept = if round < rounds { halved(count as usize).min(alive.len()) } else { 0 };
            worst_first.extend(alive.drain(kept..).rev().map(|(entry, _)| entry));
        }
        worst_first.reverse();
        Ok(worst_first)
    }

    /// What the wishes are measured against.
    fn wishes_before(&self, start: &RuleSet, card_games: u64) -> Result<Profile, Error> {
        let mut evidence = [Evidence::default()];
        if !self.goal.wishes().is_empty() {
            let games = card_games / 4;
            (self.on_stage)("Measuring the starting rules", self.wished_games(games).iter().sum());
            self.play_for_wishes(&[start], evidence.iter_mut().collect(), 2, games)?;
        }
        Ok(self.wished_profile(&evidence[0]))
    }

    fn play_round(
        &self,
        alive: &mut [(Entry, Evidence)],
        stage: u64,
        games: u64,
    ) -> Result<(), Error> {
        let (rules, mut evidence): (Vec<_>, Vec<_>) =
            alive.iter_mut().map(|(entry, evidence)| (&entry.proposal.rules, evidence)).unzip();
        let endings = self.bench.self_play(&rules, &self.cast.styles[0], dice(stage, games))?;
        evidence.iter_mut().zip(endings).for_each(|(known, new)| known.endings.merge(&new));
        self.play_for_wishes(&rules, evidence, stage, games)?;
        for (entry, evidence) in alive {
            entry.profile =
                self.bench.of_endings(&evidence.endings).or(self.wished_profile(evidence));
        }
        Ok(())
    }

    /// The games with scorecards and the games of skill that go with so many plain ones.
    fn wished_games(&self, games: u64) -> [u64; 2] {
        let wishes = self.goal.wishes();
        let games = (games / GAMES_FOR_ONE_WISHED).max(FEWEST_GAMES);
        [false, true].map(|of_skill| {
            let is_wished = wishes.iter().any(|wish| (wish.metric() == Metric::Skill) == of_skill);
            if is_wished { games } else { 0 }
        })
    }

    fn play_for_wishes(
        &self,
        rules: &[&RuleSet],
        mut evidence: Vec<&mut Evidence>,
        stage: u64,
        games: u64,
    ) -> Result<(), Error> {
        let [scored, skilled] = self.wished_games(games).map(|games| dice(stage, games));
        if !scored.is_empty() {
            let events = self.bench.self_play(rules, &self.cast.styles[0], scored)?;
            evidence.iter_mut().zip(events).for_each(|(known, new)| known.events.merge(&new));
        }
        if let Some(strong) = self.cast.strong.as_ref().filter(|_| !skilled.is_empty()) {
            let skill = self.bench.play(rules, strong, &self.cast.random, skilled)?;
            evidence.iter_mut().zip(skill).for_each(|(known, new)| known.skill.merge(&new));
        }
        Ok(())
    }

    fn wished_profile(&self, evidence: &Evidence) -> Profile {
        if self.goal.wishes().is_empty() {
            return Profile::default();
        }
        self.bench.of_events(&evidence.events).or(self.bench.of_skill(&evidence.skill))
    }
}
