//! What comparisons and tunings share: the same games, played under each of some rule sets.

use std::iter;
use std::ops::Range;

use itertools::Itertools;
use trouble_bots::BotSpec;
use trouble_reports::lab::Profile;
use trouble_reports::stats::Grouped;
use trouble_reports::{Outcomes, Scores};

use super::setup::within;
use super::{CommandLine, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run, Totals};
use crate::tally::Tally;
use crate::{Error, Matchup, RuleSet};

/// The simple bots, which stand for eager, careless and cautious players.
pub(super) const STYLES: [&str; 3] = ["greedy", "random", "shield-hoarder"];
pub(super) const SECONDS_PER_POP: f64 = 6.0;
/// It knows every rule set equally well, where learned weights would favour the two editions.
pub(super) const SKILL_BOT: &str = "expectimax:eval=heuristic";

/// The bots of an experiment on rules.
pub(super) struct LabBots {
    /// Each plays against copies of itself.
    pub(super) styles: Vec<BotSpec>,
    /// Skill is how this bot does against `random`.
    pub(super) strong: Option<BotSpec>,
    pub(super) random: BotSpec,
}

impl LabBots {
    /// With each of `styles` once.
    pub(super) fn new(run: &Run, styles: &[String], strong: Option<&str>) -> Result<Self, Error> {
        let mut distinct = Vec::new();
        for bot in run.runner.bots(styles)? {
            if !distinct.contains(&bot) {
                distinct.push(bot);
            }
        }
        let strong = strong.map(|bot| run.runner.bot(bot)).transpose()?;
        Ok(Self { styles: distinct, strong, random: run.runner.bot("random")? })
    }

    /// Each bot that is measured, with the one in the other seats.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [&BotSpec; 2]> + Clone {
        let skill = self.strong.iter().map(|strong| [strong, &self.random]);
        self.styles.iter().map(|bot| [bot, bot]).chain(skill)
    }
}

/// What all the rule sets have in common.
#[derive(Clone, Copy)]
pub(super) struct Lab<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) setup: &'a Setup,
    pub(super) players: usize,
    pub(super) seconds_per_pop: f64,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        run: &'a Run,
        setup: &'a Setup,
        players: usize,
        seconds_per_pop: f64,
    ) -> Result<Self, Error> {
        within(seconds_per_pop, 0.01..=3600.0, &["seconds_per_pop"])?;
        Ok(Self { run, setup, players, seconds_per_pop })
    }

    /// For each rule set, the first bot against copies of the other, through every seat.
    pub(super) fn matchups(
        &self,
        rules: &[&RuleSet],
        [first, others]: [&BotSpec; 2],
    ) -> Result<Vec<Matchup>, Error> {
        let bots = iter::once(first).chain(iter::repeat(others)).take(self.players);
        self.seated(rules, &bots.cloned().collect_vec(), false)
    }

    /// For each rule set, these bots, who keep their seats if those `are_fixed`.
    pub(super) fn seated(
        &self,
        rules: &[&RuleSet],
        bots: &[BotSpec],
        are_fixed: bool,
    ) -> Result<Vec<Matchup>, Error> {
        let matchup = |rules: &&RuleSet| {
            let mut division = Division::new(rules, self.players, self.setup.max_pops)?;
            Ok(division.matchup(bots.to_vec(), self.setup.seed).with_fixed_seats(are_fixed))
        };
        rules.iter().map(matchup).collect()
    }

    /// A whole tally of those games for each rule set.
    pub(super) fn play<T: Tally + Totals>(
        &self,
        rules: &[&RuleSet],
        bots: [&BotSpec; 2],
        games: Range<u64>,
    ) -> Result<Vec<T>, Error> {
        self.run.play_whole(&jobs(&self.matchups(rules, bots)?, games))
    }

    pub(super) fn of_outcomes(&self, outcomes: &Grouped<Outcomes>) -> Profile {
        Profile::of_outcomes(outcomes, self.players, self.seconds_per_pop)
    }

    pub(super) fn of_scores(&self, scores: &Grouped<Scores>) -> Profile {
        Profile::of_scores(scores, self.players, self.seconds_per_pop)
    }

    pub(super) fn of_skill(&self, outcomes: &Grouped<Outcomes>) -> Profile {
        Profile::of_skill(outcomes, self.players)
    }
}

pub(super) fn jobs<T: Tally>(matchups: &[Matchup], games: Range<u64>) -> Vec<Job<T>> {
    matchups.iter().map(|matchup| Job::new(matchup.clone(), games.clone())).collect_vec()
}

impl CommandLine {
    /// Adds the pace and the bot that measures skill, unless they are the usual ones.
    pub(super) fn lab(self, seconds_per_pop: f64, skill_bot: Option<&str>) -> Self {
        self.each("--seconds-per-pop", Some(seconds_per_pop).filter(|&s| s != SECONDS_PER_POP))
            .each("--skill-bot", skill_bot.filter(|&bot| bot != SKILL_BOT))
            .switch("--no-skill", skill_bot.is_none())
    }
}
