//! The best of the search, measured again on dice that had no part in choosing them.

use std::iter;

use itertools::Itertools;
use trouble_reports::grouped;
use trouble_reports::lab::{
    Candidate, Card, Comparison, ComparisonSetup, Fate, Profile, Trial, Tuning, Variant,
};

use super::halving::SHORTLIST;
use super::objective::penalty;
use super::search::{Contender, Games, Search, nothing_finishes, sort_by_standing};
use crate::{Error, RuleSet};

/// The starting rules are only a yardstick, and may be far longer than the cards.
const GAMES_FOR_ONE_AT_START: u64 = 4;
/// After so many, the rest are taken to jam too.
const MOST_FINALISTS: usize = 24;

/// The profiles of one rule set: one for each style of play, and then any of skill.
type Profiles = Vec<Profile>;

impl Search<'_> {
    pub(super) fn finals(
        &self,
        base: &RuleSet,
        start: &RuleSet,
        ranking: Vec<Contender>,
        games: u64,
        mut dropped: Vec<Candidate>,
    ) -> Result<(Tuning, Vec<RuleSet>), Error> {
        let mut waiting = self.with_variety_first(ranking).into_iter();
        let mut finalists = Vec::new();
        for mut contender in waiting.by_ref().take(MOST_FINALISTS) {
            let profiles = self.measure(&contender.proposal.rules, games)?;
            contender.profile = overall(&profiles);
            if profiles.iter().any(Profile::has_unfinished) {
                dropped.push(contender.record(Fate::Jams));
                continue;
            }
            finalists.push((contender, profiles));
            if finalists.len() == Card::ALL.len() {
                break;
            }
        }
        if finalists.is_empty() {
            return Err(nothing_finishes());
        }

        let at_start = self.measure(start, games.div_ceil(GAMES_FOR_ONE_AT_START))?;
        let before = overall(&at_start);
        let finalists =
            sort_by_standing(finalists, |(contender, _)| self.standing(contender, &before, 0.0));
        let (cards, profiles): (Vec<Contender>, Vec<Profiles>) = finalists.into_iter().unzip();
        let penalty_of = |card: &Contender| {
            penalty(&self.goal, &card.profile, &before, card.proposal.changes.len())
        };
        let records = cards.iter().map(|card| card.record(Fate::Card));
        let records = records.chain(waiting.map(|contender| self.loser(&contender))).chain(dropped);
        let rules = cards.iter().map(|card| card.proposal.rules.clone()).collect_vec();
        let tuning = Tuning::new(
            self.goal.clone(),
            (base.name().to_owned(), base.rules().clone()),
            self.comparison(iter::once((start, at_start)).chain(rules.iter().zip(profiles))),
            cards.iter().map(penalty_of).collect(),
            records.collect(),
        );
        Ok((tuning, rules))
    }

    /// A better contender with a rule added is no new idea, so it goes behind the shortlist's others.
    fn with_variety_first(&self, mut ranking: Vec<Contender>) -> Vec<Contender> {
        let rest = ranking.split_off(SHORTLIST.min(ranking.len()));
        let changes =
            ranking.iter().map(|contender| contender.proposal.changes.clone()).collect_vec();
        let only_adds = |place: usize| {
            changes[..place].iter().any(|better| better.iter().all(|c| changes[place].contains(c)))
        };
        let shortlist = ranking.into_iter().enumerate().sorted_by_key(|(place, contender)| {
            let misses = self.miss(&contender.profile, 0.0) != 0.0;
            (misses, !misses && only_adds(*place))
        });
        shortlist.map(|(_, contender)| contender).chain(rest).collect()
    }

    fn measure(&self, rules: &RuleSet, games: u64) -> Result<Profiles, Error> {
        let (lab, bots) = (&self.lab, &self.bots);
        let Games { scored, skill, .. } = Games::with_plain(games);
        let others = scored * bots.styles.len() as u64 + bots.strong.as_ref().map_or(0, |_| skill);
        let stage = format!("Fresh dice: {} games of {}", grouped(games), rules.name());
        self.lab.run.begin_stage(&stage, games + others);

        let mut profiles = Vec::new();
        for (index, bot) in bots.styles.iter().enumerate() {
            let mut profile = lab.of_scores(&lab.play(&[rules], [bot, bot], 0..scored)?[0]);
            if index == 0 {
                profile =
                    lab.of_outcomes(&lab.play(&[rules], [bot, bot], 0..games)?[0]).or(profile);
            }
            profiles.push(profile);
        }
        if let Some(strong) = &bots.strong {
            profiles.push(lab.of_skill(&lab.play(&[rules], [strong, &bots.random], 0..skill)?[0]));
        }
        Ok(profiles)
    }

    fn comparison<'r>(
        &self,
        measured: impl Iterator<Item = (&'r RuleSet, Profiles)>,
    ) -> Comparison {
        let (rules, profiles): (Vec<_>, Vec<_>) = measured.unzip();
        let variants = rules.iter().map(|r| Variant::new(r.name(), rules[0].name(), r.rules()));
        let setup = ComparisonSetup::new(
            variants.collect(),
            Vec::new(),
            self.lab.setup.seed,
            self.lab.seconds_per_pop,
        );
        let bots = self.bots.styles.iter().chain(&self.bots.strong).enumerate();
        let trials = bots.map(|(index, bot)| {
            Trial::new(self.lab.players, bot, profiles.iter().map(|p| p[index].clone()).collect())
        });
        Comparison::new(setup, trials.collect())
    }
}

/// Every metric, by the first bot that measured it.
fn overall(profiles: &Profiles) -> Profile {
    profiles.iter().cloned().fold(Profile::default(), Profile::or)
}
