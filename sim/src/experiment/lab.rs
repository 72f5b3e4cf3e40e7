//! What comparisons and tunings share: the same games, played under each of some rule sets.

use std::iter;
use std::ops::Range;

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_reports::lab::{Profile, Trial};
use trouble_reports::stats::Grouped;
use trouble_reports::{Metric, Outcomes, Scores};

use super::setup::within;
use super::{CommandLine, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run, Totals};
use crate::tally::Tally;
use crate::{Error, Matchup, RuleSet};

/// The simple bots, which stand for eager, careless and cautious players.
pub(super) const STYLES: [&str; 3] = ["greedy", "random", "shield-hoarder"];
/// It stands for good players, and has to learn each rule set.
pub(super) const STRONG_BOT: &str = "expectimax";
/// It knows every rule set equally well, where learned weights would favour the two editions.
pub(super) const SKILL_BOT: &str = "expectimax:eval=heuristic";
pub(super) const SECONDS_PER_POP: f64 = 6.0;

/// Whether a bot has to learn house rules before it can play them.
pub(super) fn learns(bot: &BotSpec) -> bool {
    match bot.name() {
        "expectimax" => bot.arguments().text("eval").eq_ignore_ascii_case("learned"),
        name => name == "casual",
    }
}

/// The bots of a game, and what their games are to show.
#[derive(Clone, PartialEq)]
pub(super) struct Party {
    pub(super) bots: Vec<BotSpec>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// One bot takes every seat.
    Style,
    /// Each bot keeps its seat.
    Table,
    /// The first bot takes each seat in turn, and its wins give this metric.
    OneAmong(Metric),
}

impl Party {
    pub(super) fn style(bot: &BotSpec, players: usize) -> Self {
        Self { bots: vec![bot.clone(); players], kind: Kind::Style }
    }

    pub(super) fn table(bots: Vec<BotSpec>) -> Self {
        Self { bots, kind: Kind::Table }
    }

    /// The first bot among copies of the other, for a `metric` that is made of its wins.
    pub(super) fn one_among(metric: Metric, [one, others]: [&BotSpec; 2], players: usize) -> Self {
        let bots = iter::once(one).chain(iter::repeat(others)).take(players).cloned().collect();
        Self { bots, kind: Kind::OneAmong(metric) }
    }

    /// The same with other bots in the same seats.
    pub(super) fn played_by(&self, other: impl Fn(&BotSpec) -> BotSpec) -> Self {
        Self { bots: self.bots.iter().map(other).collect(), ..*self }
    }

    pub(super) fn players(&self) -> usize {
        self.bots.len()
    }

    /// What results have in their column `bot`.
    pub(super) fn name(&self) -> String {
        self.bots.iter().take(if self.kind == Kind::Table { self.players() } else { 1 }).join(",")
    }

    /// What it showed of each rule set of a comparison.
    pub(super) fn trial(&self, profiles: Vec<Profile>) -> Trial {
        Trial::new(self.players(), self.name(), profiles).with_learner(self.bots.iter().any(learns))
    }

    /// Whether a bot of it is none of the simple ones, and so takes many times as long.
    pub(super) fn is_slow(&self) -> bool {
        self.bots.iter().any(|bot| !STYLES.contains(&bot.name()))
    }

    /// Whether its games give all the metrics of a rule set, and not just the one of its first bot.
    pub(super) fn keeps_scores(&self) -> bool {
        !matches!(self.kind, Kind::OneAmong(_))
    }
}

/// What all the rule sets have in common.
#[derive(Clone, Copy)]
pub(super) struct Lab<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) setup: &'a Setup,
    pub(super) seconds_per_pop: f64,
}

impl<'a> Lab<'a> {
    pub(super) fn new(run: &'a Run, setup: &'a Setup, seconds_per_pop: f64) -> Result<Self, Error> {
        within(seconds_per_pop, 0.01..=3600.0, &["seconds_per_pop"])?;
        Ok(Self { run, setup, seconds_per_pop })
    }

    pub(super) fn matchup(&self, rules: &RuleSet, party: &Party) -> Result<Matchup, Error> {
        let mut division = Division::new(rules, party.players(), self.setup.max_pops)?;
        let matchup = division.matchup(party.bots.clone(), self.setup.seed);
        Ok(matchup.with_fixed_seats(party.kind == Kind::Table))
    }

    /// All that these games of a party show of each rule set, or as many of them as were played.
    pub(super) fn profiles(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
    ) -> Result<Vec<Profile>, Error> {
        let of_scores = |it| Profile::of_scores(it, party.players(), self.seconds_per_pop);
        Ok(if party.keeps_scores() {
            self.play::<Grouped<Scores>>(rules, party, games)?.iter().map(of_scores).collect()
        } else {
            self.play(rules, party, games)?.iter().map(|it| self.of_outcomes(it, party)).collect()
        })
    }

    /// How those games ended, all of them.
    pub(super) fn outcomes(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
    ) -> Result<Vec<Grouped<Outcomes>>, Error> {
        let outcomes = self.play(rules, party, games)?;
        self.run.require_whole().map(|()| outcomes)
    }

    pub(super) fn of_outcomes(&self, outcomes: &Grouped<Outcomes>, party: &Party) -> Profile {
        match party.kind {
            Kind::OneAmong(metric) => Profile::of_first_bot(metric, outcomes, party.players()),
            _ => Profile::of_outcomes(outcomes, party.players(), self.seconds_per_pop),
        }
    }

    fn play<T: Tally + Totals>(
        &self,
        rules: &[&RuleSet],
        party: &Party,
        games: Range<u64>,
    ) -> Result<Vec<T>, Error> {
        let job = |rules: &&RuleSet| Ok(Job::new(self.matchup(rules, party)?, games.clone()));
        self.run.play(&rules.iter().map(job).collect::<Result<Vec<_>, Error>>()?)
    }
}

impl CommandLine {
    /// Adds the pace and the bot that measures skill, unless they are the usual ones.
    pub(super) fn lab(self, seconds_per_pop: f64, skill_bot: Option<&str>) -> Self {
        self.each("--seconds-per-pop", Some(seconds_per_pop).filter(|&s| s != SECONDS_PER_POP))
            .each("--skill-bot", skill_bot.filter(|&bot| bot != SKILL_BOT))
            .switch("--no-skill", skill_bot.is_none())
    }
}
