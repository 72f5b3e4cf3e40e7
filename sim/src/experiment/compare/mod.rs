//! What rule changes do.

mod sweep;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Preset;
use trouble_reports::lab::{Comparison, ComparisonSetup, Profile, Trial};
use trouble_reports::stats::Grouped;
use trouble_reports::{Manifest, Scores};

use super::lab::{Lab, LabBots, SECONDS_PER_POP, SKILL_BOT, STYLES, jobs};
use super::setup::{MAX_GAMES, USUAL_GAMES, check_games, check_players, check_table, names};
use super::space::Space;
use super::{CommandLine, Plan, Results, Setup, as_text};
use crate::Error;
use crate::runner::Run;
use crate::tally::Tally;
pub use sweep::Axis;
use sweep::Grid;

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
    /// The styles of play: each bot in turn takes every seat.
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
    /// Four players in each of three simple styles, for 100,000 games.
    fn default() -> Self {
        Self {
            setup: Setup::default(),
            vary: Vec::new(),
            each: false,
            players: vec![4],
            bots: names(STYLES),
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

    fn command(&self) -> CommandLine {
        let line = CommandLine::new("compare").rules(&self.setup).each("--vary", &self.vary);
        let line = match &self.table[..] {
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
        let counts = self.player_counts()?;
        check_games(self.games, MAX_GAMES)?;
        if self.bots.is_empty() && self.table.is_empty() {
            return Err(Error::input("name at least one style of play").of(&["bots"]));
        }
        let Grid { rule_sets, variants } = self.grid(counts[0])?;
        let table = run.runner.bots(&self.table)?;
        let styles = if table.is_empty() { &self.bots[..] } else { &[] };
        let bots = LabBots::new(run, styles, self.skill_bot.as_deref())?;
        let (rule_sets, mut plans) = (rule_sets.iter().collect_vec(), Vec::new());
        for players in counts {
            let lab = Lab::new(run, &self.setup, players, self.seconds_per_pop)?;
            if !table.is_empty() {
                let matchups = lab.seated(&rule_sets, &table, true)?;
                plans.push((matchups, lab, self.table.join(","), false));
            }
            for (index, pair) in bots.pairs().enumerate() {
                let is_skill = index == bots.styles.len();
                plans.push((lab.matchups(&rule_sets, pair)?, lab, pair[0].to_string(), is_skill));
            }
        }
        let matchups = plans.iter().flat_map(|plan| plan.0.clone()).collect_vec();
        let count = matchups.len() as u64;
        run.begin(matchups, count * Grouped::<Scores>::BYTES)?;
        run.expect(count.saturating_mul(self.games));

        let mut trials = Vec::new();
        for (matchups, lab, bot, is_skill) in plans {
            let profiles: Vec<Profile> = if is_skill {
                run.play(&jobs(&matchups, 0..self.games))?.iter().map(|t| lab.of_skill(t)).collect()
            } else {
                run.play(&jobs(&matchups, 0..self.games))?
                    .iter()
                    .map(|t| lab.of_scores(t))
                    .collect()
            };
            // A shard, or a run that is stopped, may have no game of a trial.
            if !profiles.iter().all(Profile::is_empty) {
                trials.push(Trial::new(lab.players, bot, profiles));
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
