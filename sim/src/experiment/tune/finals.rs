//! The best of the search, measured again on dice that had no part in choosing them.

use std::iter;

use itertools::Itertools;
use trouble_reports::lab::{Candidate, Card, Comparison, ComparisonSetup, Fate, Tuning, Variant};
use trouble_reports::listed;

use super::auditions::MOST_THAT_JAM;
use super::objective::{Objective, Showing, ranked};
use super::search::{Contender, Games, Search, Stage, nothing_finishes};
use crate::experiment::lab::Party;
use crate::{Error, RuleSet};

/// The starting rules are only a yardstick, and may be far longer than the cards.
const GAMES_FOR_ONE_AT_START: u64 = 4;
/// With fewer, a share on a card would be out by more than a point.
const FEWEST_OF_A_JUDGE: u64 = 6000;

impl Search<'_> {
    pub(super) fn finals(
        &self,
        base: &RuleSet,
        ranking: Vec<Contender>,
        games: u64,
        mut dropped: Vec<Candidate>,
    ) -> Result<(Tuning, Vec<RuleSet>), Error> {
        let tried = ranking.iter().filter(|contender| contender.is_judged).count();
        let (mut waiting, mut cards) = (ranking.into_iter(), Vec::new());
        for contender in waiting.by_ref().take(MOST_THAT_JAM) {
            let showing = self.judge(&[&contender.proposal.rules], Stage::Cards, games)?.remove(0);
            match (Contender { showing, is_judged: true, ..contender }) {
                jammed if jammed.showing.jams() => dropped.push(self.loser(&jammed)),
                card => cards.push(card),
            }
            if cards.len() == Card::ALL.len() {
                break;
            }
        }
        if cards.is_empty() {
            return Err(nothing_finishes());
        }

        let games = games.div_ceil(GAMES_FOR_ONE_AT_START);
        let start = self.judge(&[&self.start], Stage::Cards, games)?.remove(0);
        let judging = Objective { goal: &self.goal, start, weighs_seats: true };
        let cards = ranked(cards, |card| judging.standing(&card.showing, card.burden, 0.0));
        let records = cards.iter().map(|card| self.record(card, Fate::Card));
        let records = records.chain(waiting.map(|contender| self.loser(&contender))).chain(dropped);
        let measured = cards.iter().map(|card| (&card.proposal.rules, &card.showing));
        let tuning = Tuning::new(
            self.goal.clone(),
            (base.name().to_owned(), base.rules().clone()),
            self.comparison(iter::once((&self.start, &judging.start)).chain(measured).collect()),
            cards.iter().map(|card| judging.penalty(&card.showing, card.burden)).collect(),
            records.collect(),
        );
        Ok((tuning.with_finalists(tried), cards.into_iter().map(|it| it.proposal.rules).collect()))
    }

    /// What every judge makes of each rule set, where the first plays so many `games`.
    pub(super) fn judge(
        &self,
        rules: &[&RuleSet],
        stage: Stage,
        games: u64,
    ) -> Result<Vec<Showing>, Error> {
        let (lab, mut showings) = (&self.lab, vec![Showing::default(); rules.len()]);
        let judges = self.parties.iter().flat_map(|parties| &parties.judges);
        let in_all = judges.map(|party| self.games_of(party, games)).sum::<u64>()
            + games * self.parties.len() as u64;
        let purpose = if matches!(stage, Stage::Cards) { "Fresh dice for" } else { "Trying" };
        let names = listed(rules.iter().map(|rules| rules.name()), "and");
        lab.run.begin_stage(&format!("{purpose} {names}"), in_all * rules.len() as u64);

        for parties in &self.parties {
            let mut known = vec![Vec::new(); rules.len()];
            for party in &parties.judges {
                let profiles =
                    lab.profiles(rules, party, stage.dice(self.games_of(party, games)))?;
                lab.run.require_whole()?;
                known.iter_mut().zip(profiles).for_each(|(known, new)| known.push(new));
            }
            let first = &parties.judges[0];
            let outcomes = lab.outcomes(rules, first, stage.dice(games))?;
            for ((showing, mut known), outcomes) in showings.iter_mut().zip(known).zip(outcomes) {
                known[0] = lab.of_outcomes(&outcomes, first).or(std::mem::take(&mut known[0]));
                showing.0.push(known);
            }
        }
        Ok(showings)
    }

    /// The games that a judge plays for its profile.
    fn games_of(&self, party: &Party, plain: u64) -> u64 {
        let Games { scored, slow, .. } = Games::with_plain(plain);
        let is_style = party.keeps_scores();
        match self.tries_finalists {
            true if is_style && !party.is_slow() => scored.max(plain.min(FEWEST_OF_A_JUDGE)),
            true => slow.max(plain.min(FEWEST_OF_A_JUDGE)),
            false if is_style => scored,
            false => slow,
        }
    }

    fn comparison(&self, measured: Vec<(&RuleSet, &Showing)>) -> Comparison {
        let variant =
            |(it, _): &(&RuleSet, _)| Variant::new(it.name(), self.start.name(), it.rules());
        let (seed, pace) = (self.lab.setup.seed, self.lab.seconds_per_pop);
        let setup =
            ComparisonSetup::new(measured.iter().map(variant).collect(), vec![], seed, pace);
        let first = &self.parties[0].judges[0];
        let table = first.bots.iter().filter(|_| !self.goal.shares().is_empty());

        let mut trials = Vec::new();
        for (size, parties) in self.parties.iter().enumerate() {
            for (index, party) in parties.judges.iter().enumerate() {
                let profiles = measured.iter().map(|(_, it)| it.0[size][index].clone());
                trials.push(party.trial(profiles.collect()));
            }
        }
        Comparison::new(setup.with_table(table.map(ToString::to_string).collect_vec()), trials)
    }
}
