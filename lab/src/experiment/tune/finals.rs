//! The best of the search, measured again on dice that had no part in choosing them.

use std::iter;

use itertools::Itertools;

use super::evidence::{Evidence, Spoiled};
use super::findings::{Candidate, Card, Fate, Lapse, Loss, Tuning};
use super::goal::Leniency::AsMeasured;
use super::objective::{Objective, ranked};
use super::requirement::Requirement;
use super::search::{Contender, MOST_THAT_JAM, Search, Stage, nothing_finishes};
use crate::experiment::compare::{Comparison, Trial, Variant};
use crate::{Error, RuleSet};

/// The starting rules are only a yardstick, and may be far longer than the cards. So they play one
/// game for so many of a card's, unless that leaves too few for the card to quote.
const START_ONE_IN: u64 = 4;
const FEWEST_OF_START: u64 = 10_000;
/// No more are measured in search of cards that do no harm.
const MOST_MEASURED: usize = 5;

impl Search<'_> {
    pub(super) fn finals(
        &self,
        ranking: Vec<Contender>,
        games: u64,
        mut dropped: Vec<Candidate>,
    ) -> Result<Tuning, Error> {
        let of_start = games.div_ceil(START_ONE_IN).max(games.min(FEWEST_OF_START));
        let start = self.judge(&[&self.start], Stage::Cards, of_start)?.remove(0);
        let judging = Objective {
            goal: &self.goal,
            start: &start,
            lens: None,
            weighs_seats: true,
            awaits_handicaps: false,
        };
        let finalists = ranking.iter().filter(|contender| contender.is_judged).count();
        let ready = ranking.iter().filter(|it| it.is_judged || it.handicaps.is_some()).count();
        let (mut waiting, mut winners) = (ranking.into_iter(), Vec::<(Contender, Card)>::new());
        let (mut measured, mut jammed) = (0, 0);
        let most = if ready > 0 { ready.min(MOST_MEASURED) } else { MOST_MEASURED };
        while measured < most && jammed < MOST_THAT_JAM {
            let room = (Tuning::CARDS - winners.len()).min(most - measured);
            let next = waiting.by_ref().take(room).collect_vec();
            if next.is_empty() {
                break;
            }
            let rules = next.iter().map(|it| &it.proposal.rules).collect_vec();
            for (evidence, contender) in
                self.judge(&rules, Stage::Cards, games)?.into_iter().zip(next)
            {
                let contender = Contender { evidence, is_judged: true, ..contender };
                if contender.evidence.jams() {
                    dropped.push(self.loser(&contender));
                    jammed += 1;
                } else {
                    let card = self.card(&contender, &judging);
                    winners.push((contender, card));
                    measured += 1;
                }
            }
            // Once one card shows that the request forces no harm, none may do any.
            if winners.iter().any(|(_, card)| card.meets_target() && card.losses.is_empty()) {
                let harmful = winners.extract_if(.., |(_, card)| !card.losses.is_empty());
                dropped.extend(harmful.map(|(contender, _)| self.loser(&contender)));
            }
        }
        let mut winners = ranked(winners, |(it, _)| judging.standing(it, AsMeasured));
        let least = winners.first().ok_or_else(nothing_finishes)?.1.penalty;
        for (place, (winner, card)) in winners.iter_mut().enumerate() {
            let gap = card.penalty.zip(least).map(|(penalty, least)| penalty.minus(least));
            card.trails_first = gap.is_some_and(|gap| !gap.allows(0.0));
            // Ladders take a good part of the time, and most families play the first card.
            let games = if place == 0 { games } else { games.div_ceil(3) };
            let ladder = winner.handicaps.as_ref().map(|(aids, own)| self.ladder(aids, own, games));
            card.ladder = ladder.transpose()?;
        }

        let (winners, cards): (Vec<_>, _) = winners.into_iter().unzip();
        let records = winners.iter().map(|winner| self.record(winner, Fate::Card));
        let records = records.chain(waiting.map(|contender| self.loser(&contender))).chain(dropped);
        let measured = winners.iter().map(|winner| (&winner.proposal.rules, &winner.evidence));
        Ok(Tuning {
            target: self.goal.target(),
            cards,
            fresh: self.comparison(iter::once((&self.start, &start)).chain(measured)),
            candidates: records.sorted_by_key(|candidate| candidate.fate).collect(),
            finalists,
            readings: Vec::new(),
        })
    }

    /// Its card, but for what depends on the others.
    fn card(&self, winner: &Contender, judging: &Objective) -> Card {
        let Contender { proposal, evidence, .. } = winner;
        let (mut lapses, mut losses) = (Vec::new(), Vec::new());
        let by_players =
            self.parties.iter().zip(&judging.start.by_players).zip(&evidence.by_players);
        for ((parties, before), after) in by_players {
            let players = parties.players();
            for Spoiled { metric, other, value, .. } in after.spoiled() {
                lapses.push(Lapse {
                    players,
                    metric,
                    bot: parties.judges[1 + other].name(),
                    value,
                });
            }
            for (party, before, after) in
                itertools::izip!(&parties.judges, before.iter(), after.iter())
            {
                for (metric, points) in self.goal.harms(before, after, AsMeasured) {
                    let figures = before.estimate(metric).zip(after.estimate(metric));
                    let clear = figures.filter(|(before, after)| !after.minus(*before).allows(0.0));
                    losses.extend(clear.map(|(before, after)| {
                        (points, Loss { players, metric, bot: party.name(), before, after })
                    }));
                }
            }
        }
        let is_met = |it: &Requirement| {
            let mut figures = evidence.mains().map(|sketch| sketch.estimate(it.metric));
            figures.all(|figure| figure.is_some_and(|figure| it.miss(figure, AsMeasured) == 0.0))
        };
        Card {
            rules: proposal.rules.clone(),
            length_miss: evidence.minutes().map(|it| self.goal.length_miss(it, AsMeasured)),
            gives_shares: evidence.mains().all(|it| self.goal.share_miss(it, AsMeasured) == 0.0),
            unmet: self.goal.requirements.iter().copied().filter(|it| !is_met(it)).collect(),
            losses: losses
                .into_iter()
                .sorted_by(|a, b| b.0.total_cmp(&a.0))
                .map(|it| it.1)
                .collect(),
            penalty: judging.penalty(winner),
            trails_first: false,
            lapses,
            ladder: None,
        }
    }

    fn comparison<'r>(&self, all: impl Iterator<Item = (&'r RuleSet, &'r Evidence)>) -> Comparison {
        let judges = self.parties.iter().flat_map(|parties| &parties.judges);
        let mut trials = judges.map(|party| Trial { party, profiles: Vec::new() }).collect_vec();
        let mut variants = Vec::new();
        for (rules, evidence) in all {
            variants.push(Variant { rules: rules.clone(), base: self.start.name().to_owned() });
            trials
                .iter_mut()
                .zip(&evidence.in_full)
                .for_each(|(it, new)| it.profiles.push(new.clone()));
        }
        Trial::compare(variants, &trials)
    }
}
