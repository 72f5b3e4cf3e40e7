//! The best of the search, measured again on dice that had no part in choosing them.

use std::iter;

use itertools::Itertools;

use super::evidence::{Evidence, Spoiled};
use super::findings::{Candidate, Card, Fate, Lapse, Tuning};
use super::goal::Leniency::AsMeasured;
use super::objective::{Objective, ranked};
use super::search::{Contender, MOST_THAT_JAM, Search, Stage, nothing_finishes};
use crate::experiment::compare::{Comparison, Trial, Variant};
use crate::{Error, RuleSet};

/// The starting rules are only a yardstick, and may be far longer than the cards. So they play one
/// game for so many of a card's.
const START_ONE_IN: u64 = 4;

impl Search<'_> {
    pub(super) fn finals(
        &self,
        ranking: Vec<Contender>,
        games: u64,
        mut dropped: Vec<Candidate>,
    ) -> Result<Tuning, Error> {
        let finalists = ranking.iter().filter(|contender| contender.is_judged).count();
        let (mut waiting, mut winners) = (ranking.into_iter(), Vec::new());
        for contender in waiting.by_ref().take(MOST_THAT_JAM) {
            let evidence = self.judge(&[&contender.proposal.rules], Stage::Cards, games)?.remove(0);
            match (Contender { evidence, is_judged: true, ..contender }) {
                jammed if jammed.evidence.jams() => dropped.push(self.loser(&jammed)),
                winner => winners.push(winner),
            }
            if winners.len() == Tuning::CARDS {
                break;
            }
        }
        if winners.is_empty() {
            return Err(nothing_finishes());
        }

        let start =
            self.judge(&[&self.start], Stage::Cards, games.div_ceil(START_ONE_IN))?.remove(0);
        let judging = Objective { goal: &self.goal, start, weighs_seats: true };
        let winners = ranked(winners, |it| judging.standing(&it.evidence, it.burden, AsMeasured));
        let records = winners.iter().map(|winner| self.record(winner, Fate::Card));
        let records = records.chain(waiting.map(|contender| self.loser(&contender))).chain(dropped);
        let measured = winners.iter().map(|winner| (&winner.proposal.rules, &winner.evidence));
        Ok(Tuning {
            target: self.goal.target(),
            cards: winners.iter().map(|it| self.card(it, &winners[0], &judging)).collect(),
            fresh: self.comparison(iter::once((&self.start, &judging.start)).chain(measured)),
            candidates: records.sorted_by_key(|candidate| candidate.fate).collect(),
            finalists,
            readings: Vec::new(),
        })
    }

    fn card(&self, winner: &Contender, first: &Contender, judging: &Objective) -> Card {
        let Contender { proposal, evidence, .. } = winner;
        let [penalty, least] = [winner, first].map(|it| judging.penalty(&it.evidence, it.burden));
        let mut lapses = Vec::new();
        for (parties, profiles) in self.parties.iter().zip(&evidence.by_players) {
            for Spoiled { metric, other, value, .. } in profiles.spoiled() {
                let party = &parties.judges[1 + other];
                lapses.push(Lapse { players: party.players(), metric, bot: party.name(), value });
            }
        }
        let has_shares = |profile| self.goal.share_miss(profile, AsMeasured) == 0.0;
        let gap = penalty.zip(least).map(|(penalty, least)| penalty.minus(least));
        Card {
            rules: proposal.rules.clone(),
            length_miss: evidence.minutes().map(|it| self.goal.length_miss(it, AsMeasured)),
            gives_shares: evidence.main_profiles().all(has_shares),
            penalty,
            trails_first: gap.is_some_and(|gap| !gap.allows(0.0)),
            lapses,
        }
    }

    fn comparison<'r>(&self, all: impl Iterator<Item = (&'r RuleSet, &'r Evidence)>) -> Comparison {
        let judges = self.parties.iter().flat_map(|parties| &parties.judges);
        let mut trials = judges.map(|party| Trial { party, profiles: Vec::new() }).collect_vec();
        let mut variants = Vec::new();
        for (rules, evidence) in all {
            variants.push(Variant { rules: rules.clone(), base: self.start.name().to_owned() });
            let profiles = evidence.by_players.iter().flat_map(|profiles| profiles.iter());
            trials.iter_mut().zip(profiles).for_each(|(it, new)| it.profiles.push(new.clone()));
        }
        Trial::compare(variants, &trials)
    }
}
