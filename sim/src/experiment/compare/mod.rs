//! What rule changes do.

mod sweep;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Preset;
use trouble_reports::lab::{Comparison, ComparisonSetup, Profile};
use trouble_reports::stats::Grouped;
use trouble_reports::{Manifest, Metric, Scores};

use super::lab::{Lab, Party, SECONDS_PER_POP, SKILL_BOT, STRONG_BOT, STYLES};
use super::setup::{MAX_GAMES, USUAL_GAMES, check_games, check_players, check_table, names};
use super::space::Space;
use super::{CommandLine, Plan, Results, Setup, as_text};
use crate::runner::Run;
use crate::tally::Tally;
use crate::{Error, Runner};
pub use sweep::Axis;
use sweep::Grid;

/// Each takes the strong style seconds to learn, for each number of players.
const MOST_FOR_STRONG_STYLE: usize = 40;
/// It plays one game for so many of the others, but not fewer than so many.
const STRONG_ONE_IN: u64 = 10;
const STRONG_AT_LEAST: u64 = 2000;

/// Plays the same dice under each rule set, and compares each with the first. The rule sets are by
/// default `classic` and `2024`, or `classic` alone where settings are varied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Compare {
    /// The rules and the dice.
    pub setup: Setup,
    /// Settings to try at each of some values. Together they make a grid of up to 500 rule sets.
    #[serde(with = "as_text")]
    pub vary: Vec<Axis>,
    /// Whether to try, in place of those, every single change that a [`Tune`](super::Tune) could
    /// make to the one rule set.
    pub each: bool,
    /// The numbers of players, from 2 to 4.
    pub players: Vec<usize>,
    /// The styles of play: each bot in turn takes every seat. With none, they are three simple
    /// ones, and for up to 40 rule sets a strong one, which plays a tenth of the games.
    pub bots: Vec<String>,
    /// Two to four bots that keep these seats, in place of the `players` and the `bots`.
    pub table: Vec<String>,
    /// The games of each rule set and bot.
    pub games: u64,
    /// The pace of play, which turns pops into minutes.
    pub seconds_per_pop: f64,
    /// The bot whose lead over random players is the measure of skill, or none to leave that out.
    pub skill_bot: Option<String>,
}

impl Default for Compare {
    /// Four players in the usual styles, for 100,000 games.
    fn default() -> Self {
        Self {
            setup: Setup::default(),
            vary: Vec::new(),
            each: false,
            players: vec![4],
            bots: Vec::new(),
            table: Vec::new(),
            games: USUAL_GAMES,
            seconds_per_pop: SECONDS_PER_POP,
            skill_bot: Some(SKILL_BOT.to_owned()),
        }
    }
}

impl Compare {
    fn player_counts(&self) -> Result<Vec<usize>, Error> {
        if self.table.is_empty() {
            check_players(&self.players)?;
            return Ok(self.players.iter().copied().sorted().dedup().collect());
        }
        check_table(&self.table).map_err(|error| error.of(&["table"]))?;
        Ok(vec![self.table.len()])
    }

    /// Who plays each of so many rule sets, and how many games.
    fn parties(&self, rule_sets: usize, runner: &Runner) -> Result<Vec<(Party, u64)>, Error> {
        let (counts, games) = (self.player_counts()?, self.games);
        let mut styles = self.bots.iter().unique().map(|bot| (bot.as_str(), games)).collect_vec();
        if styles.is_empty() {
            let strong = (STRONG_BOT, (games / STRONG_ONE_IN).max(games.min(STRONG_AT_LEAST)));
            styles.extend(STYLES.map(|bot| (bot, games)));
            styles.extend((rule_sets * counts.len() <= MOST_FOR_STRONG_STYLE).then_some(strong));
        }
        let mut parties = Vec::new();
        for players in counts {
            if self.table.is_empty() {
                for &(bot, games) in &styles {
                    parties.push((Party::style(&runner.bot(bot)?, players), games));
                }
            } else {
                parties.push((Party::table(runner.bots(&self.table)?), games));
            }
            if let Some(bot) = &self.skill_bot {
                let pair = [&runner.bot(bot)?, &runner.bot("random")?];
                parties.push((Party::one_among(Metric::Skill, pair, players), games));
            }
        }
        Ok(parties)
    }

    fn grid(&self, fewest_players: usize) -> Result<Grid, Error> {
        let mut changed = self.setup.changes.iter().map(|change| change.key);
        if self.each && !self.vary.is_empty() {
            return Err(Error::input("try each change or a grid; keep one").of(&["each", "vary"]));
        } else if self.each {
            let (start, held) = (self.setup.rule_set()?, changed.collect_vec());
            let space = Space::new(start, fewest_players, &held, false, 1)?;
            return Ok(Grid::of(&space.start, space.proposals().map(|it| it.rules)));
        } else if let Some(key) = changed.find(|&key| self.vary.iter().any(|axis| axis.key == key))
        {
            let message = format!("`{key}` is both set and varied; keep one");
            return Err(Error::input(message).of(&["changes", "vary"]));
        }
        Grid::new(&self.setup.changed_rules()?, &self.vary).map_err(|error| error.of(&["vary"]))
    }
}

impl Plan for Compare {
    fn usual_rules(&self) -> &'static [Preset] {
        if self.vary.is_empty() && !self.each {
            &[Preset::Classic, Preset::Edition2024]
        } else {
            &[Preset::Classic]
        }
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().chain(&mut self.table).chain(&mut self.skill_bot).collect()
    }

    fn drop_later_defaults(&mut self) {
        if self.bots.is_empty() {
            self.bots = names(STYLES);
        }
    }

    fn command(&self) -> CommandLine {
        let line = CommandLine::new("compare").rules(&self.setup).each("--vary", &self.vary);
        let line = match &self.table[..] {
            [] if self.bots.is_empty() => line.list("--players", &self.players),
            [] => line.list("--players", &self.players).list("--bot", &self.bots),
            table => line.list("--table", table),
        };
        line.switch("--each", self.each)
            .flag("--games", self.games)
            .lab(self.seconds_per_pop, self.skill_bot.as_deref())
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn folder(&self) -> Option<Vec<&'static str>> {
        Some(Comparison::FILES.to_vec())
    }

    fn play(&self, run: &Run, manifest: Manifest) -> Result<Option<Results>, Error> {
        check_games(self.games, MAX_GAMES)?;
        let Grid { rule_sets, variants } = self.grid(self.player_counts()?[0])?;
        let (lab, rule_sets) =
            (Lab::new(run, &self.setup, self.seconds_per_pop)?, rule_sets.iter().collect_vec());
        let parties = self.parties(rule_sets.len(), run.runner)?;
        let all = parties.iter().cartesian_product(&rule_sets);
        let matchups: Vec<_> =
            all.clone().map(|((party, _), rules)| lab.matchup(rules, party)).try_collect()?;
        let bytes = matchups.len() as u64 * Grouped::<Scores>::BYTES;
        run.begin(matchups, bytes)?;
        run.expect(all.map(|((_, games), _)| *games).fold(0, u64::saturating_add));

        let mut trials = Vec::new();
        for (party, games) in &parties {
            let profiles = lab.profiles(&rule_sets, party, 0..*games)?;
            // A shard, or a run that is stopped, may have no game of a trial.
            if !profiles.iter().all(Profile::is_empty) {
                trials.push(party.trial(profiles));
            }
        }
        let varied = self.vary.iter().map(|axis| axis.key).collect();
        let setup = ComparisonSetup::new(variants, varied, self.setup.seed, self.seconds_per_pop);
        let setup = setup.with_single_changes(self.each).with_table(self.table.clone());
        Ok((!trials.is_empty()).then(|| {
            let comparison = Comparison::new(setup, trials).with_notes(run.notes().all());
            Results::Compare(comparison.with_command(manifest.command().to_owned()))
        }))
    }
}
