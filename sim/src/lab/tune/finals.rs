//! The best of the search, measured again on dice that had no part in choosing them.

use std::iter;

use itertools::Itertools;
use trouble_reports::grouped;
use trouble_reports::lab::{
    Candidate, Card, Comparison, ComparisonSetup, Fate, Profile, Trial, Tuning, Variant,
};

use super::halving::SHORTLIST;
use super::{Entry, Games, Search, nothing_finishes, sort_by_standing};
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
        ranking: Vec<Entry>,
        games: u64,
        mut dropped: Vec<Candidate>,
    ) -> Result<(Tuning, Vec<RuleSet>), Error> {
        let mut waiting = self.with_variety_first(ranking).into_iter();
        let mut finalists = Vec::new();
        for mut entry in waiting.by_ref().take(MOST_FINALISTS) {
            let profiles = self.measure(&entry.proposal.rules, games)?;
            entry.profile = overall(&profiles);
            if profiles.iter().any(Profile::has_unfinished) {
                dropped.push(entry.record(Fate::Jams));
                continue;
            }
            finalists.push((entry, profiles));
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
            sort_by_standing(finalists, |(entry, _)| self.standing(entry, &before, 0.0));
        let (cards, profiles): (Vec<Entry>, Vec<Profiles>) = finalists.into_iter().unzip();
        let penalty =
            |card: &Entry| self.goal.penalty(&card.profile, &before, card.proposal.changes.len());
        let records = cards.iter().map(|card| card.record(Fate::Card));
        let records = records.chain(waiting.map(|entry| self.loser(&entry))).chain(dropped);
        let rules = cards.iter().map(|card| card.proposal.rules.clone()).collect_vec();
        let tuning = Tuning::new(
            self.goal.clone(),
            (base.name().to_owned(), base.rules().clone()),
            self.comparison(iter::once((start, at_start)).chain(rules.iter().zip(profiles))),
            cards.iter().map(penalty).collect(),
            records.collect(),
        );
        Ok((tuning, rules))
    }

    /// A better entry with a rule added is no new idea, so it goes behind the shortlist's others.
    fn with_variety_first(&self, mut ranking: Vec<Entry>) -> Vec<Entry> {
        let rest = ranking.split_off(SHORTLIST.min(ranking.len()));
        let changes = ranking.iter().map(|entry| entry.proposal.changes.clone()).collect_vec();
        let only_adds = |place: usize| {
            changes[..place].iter().any(|better| better.iter().all(|c| changes[place].contains(c)))
        };
        let shortlist = ranking.into_iter().enumerate().sorted_by_key(|(place, entry)| {
            let misses = self.miss(&entry.profile, 0.0) != 0.0;
            (misses, !misses && only_adds(*place))
        });
        shortlist.map(|(_, entry)| entry).chain(rest).collect()
    }

    fn measure(&self, rules: &RuleSet, games: u64) -> Result<Profiles, Error> {
        let (bench, cast) = (&self.bench, self.cast);
        let Games { scored, skill, .. } = Games::with_plain(games);
        let others = scored * cast.styles.len() as u64 + cast.strong.as_ref().map_or(0, |_| skill);
        let stage = format!("Fresh dice: {} games of {}", grouped(games), rules.name());
        (self.on_stage)(&stage, games + others);

        let mut profiles = Vec::new();
        for (index, bot) in cast.styles.iter().enumerate() {
            let mut profile = bench.of_events(&bench.self_play(&[rules], bot, 0..scored)?[0]);
            if index == 0 {
                profile =
                    bench.of_endings(&bench.self_play(&[rules], bot, 0..games)?[0]).or(profile);
            }
            profiles.push(profile);
        }
        if let Some(strong) = &cast.strong {
            profiles
                .push(bench.of_skill(&bench.play(&[rules], strong, &cast.random, 0..skill)?[0]));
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
            self.bench.seed,
            self.bench.seconds_per_pop,
        );
        let bots = self.cast.styles.iter().chain(&self.cast.strong).enumerate();
        let trials = bots.map(|(index, bot)| {
            Trial::new(self.bench.players, bot, profiles.iter().map(|p| p[index].clone()).collect())
        });
        Comparison::new(setup, trials.collect())
    }
}

/// Every metric, by the first bot that measured it.
fn overall(profiles: &Profiles) -> Profile {
    profiles.iter().cloned().fold(Profile::default(), Profile::or)
}
