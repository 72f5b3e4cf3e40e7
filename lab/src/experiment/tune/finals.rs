//! The best of the search, measured again on dice that had no part in choosing them.

use std::iter;

use itertools::{Itertools, izip};

use super::evidence::spoiled;
use super::findings::{Card, Fate, Lapse, Loss, Tuning};
use super::goal::Leniency::AsMeasured;
use super::requirement::Requirement;
use super::search::{Contender, Search, Stage, nothing_finishes};
use crate::Error;
use crate::experiment::compare::{Comparison, Trial, Variant};

impl Search<'_> {
    pub(super) fn finals(&self, ranking: &[Contender]) -> Result<Tuning, Error> {
        let finalists = ranking.iter().filter(|it| it.evidence.is_judged).count();
        let (best, others) = ranking.split_at(finalists.min(Tuning::CARDS));
        let mut winners = self.without_jams(self.try_afresh(best, Stage::Cards, self.games)?);
        // Once one card shows that the request forces no harm, none may do any.
        let is_harmless = |it: &Contender| self.card(it).losses.is_empty();
        if winners.iter().any(|it| is_harmless(it) && self.card(it).meets_target()) {
            let harmful = winners.extract_if(.., |it| !is_harmless(it));
            harmful.for_each(|it| self.dismiss(&it, Fate::Outranked));
        }
        self.objective().sort(&mut winners, AsMeasured);
        let mut cards = winners.iter().map(|it| self.card(it)).collect_vec();
        let least = cards.first().ok_or_else(nothing_finishes)?.penalty;
        for (place, (winner, card)) in winners.iter().zip(&mut cards).enumerate() {
            let gap = card.penalty.zip(least).map(|(penalty, least)| penalty.minus(least));
            card.trails_first = gap.is_some_and(|gap| !gap.allows(0.0));
            // Ladders take a good part of the time, and most families play the first card.
            let games = self.games.div_ceil(if place == 0 { 1 } else { 3 });
            let ladder = winner.handicaps.as_ref().map(|(aids, own)| self.ladder(aids, own, games));
            card.ladder = ladder.transpose()?;
        }

        let readings = self.readings(&winners)?;
        let outranked = others.iter().map(|it| self.record(it, Fate::Outranked));
        let records = winners.iter().map(|it| self.record(it, Fate::Card)).chain(outranked);
        let candidates = records.chain(self.dismissed.take()).sorted_by_key(|it| it.fate).collect();
        let fresh = self.comparison(&iter::once(&self.start).chain(&winners).collect_vec());
        Ok(Tuning { target: self.goal.target(), cards, fresh, candidates, finalists, readings })
    }

    /// Its card, but for what depends on the others.
    fn card(&self, winner: &Contender) -> Card {
        let Contender { proposal, evidence, .. } = winner;
        let (mut lapses, mut losses) = (Vec::new(), Vec::new());
        for (parties, before, after) in
            izip!(&self.parties, &self.start.evidence.by_players, &evidence.by_players)
        {
            let players = parties.players();
            for (metric, party, value, _) in spoiled(after) {
                lapses.push(Lapse { players, metric, bot: parties.judges[party].name(), value });
            }
            for (party, before, after) in izip!(&parties.judges, before, after) {
                for (metric, points) in self.goal.harms(before, after, AsMeasured) {
                    let figures = before.estimate(metric).zip(after.estimate(metric));
                    let clear = figures.filter(|(before, after)| !after.minus(*before).allows(0.0));
                    losses.extend(clear.map(|(before, after)| {
                        (points, Loss { players, metric, bot: party.name(), before, after })
                    }));
                }
            }
        }
        losses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_met = |it: &Requirement| {
            let mut figures = evidence.mains().map(|sketch| sketch.estimate(it.metric));
            figures.all(|figure| figure.is_some_and(|figure| it.miss(figure, AsMeasured) == 0.0))
        };
        Card {
            rules: proposal.rules.clone(),
            length_miss: evidence.minutes().map(|it| self.goal.length_miss(it, AsMeasured)),
            gives_shares: evidence.mains().all(|it| self.goal.share_miss(it, AsMeasured) == 0.0),
            unmet: self.goal.requirements.iter().copied().filter(|it| !is_met(it)).collect(),
            losses: losses.into_iter().map(|(_, loss)| loss).collect(),
            penalty: self.objective().penalty(winner),
            trails_first: false,
            lapses,
            ladder: None,
        }
    }

    fn comparison(&self, all: &[&Contender]) -> Comparison {
        let judges = self.parties.iter().flat_map(|parties| &parties.judges).enumerate();
        let trials = judges.map(|(at, party)| {
            let profile =
                |it: &&Contender| self.playtest.profile(&it.played[at], &it.proposal.rules, party);
            Trial { party, profiles: all.iter().map(profile).collect() }
        });
        let base = self.start.proposal.rules.name();
        let variants = all.iter().map(|it| Variant::new(it.proposal.rules.clone(), base));
        Trial::compare(variants.collect(), &trials.collect_vec())
    }
}
