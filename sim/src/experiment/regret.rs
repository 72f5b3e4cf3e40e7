//! Grades bots' choices against a solved game.
//!
//! The decisions come from both sides of games between perfect play and `greedy`, so every bot is
//! asked the same ones. A game is the sampling unit.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_bots::{BotSpec, Factory, Perfect, Registry, SolvedGame};
use trouble_engine::{Backend, Dice, Game, Preset};
use trouble_reports::{Grade, Manifest, Regrets};

use super::setup::{check_games, names};
use super::{CommandLine, Plan, Results, Setup};
use crate::matchup::{Player, PreparedBot};
use crate::runner::{Games, Job, Lineup, Play, Run, Saved};
use crate::{Error, RuleSet};

const OPPONENT: &str = "greedy";
/// Keeps the sum of all that is given up within its counter.
const MAX_GAMES: u64 = 10_000_000;

/// Measures the chance of winning that bots give up at each decision, against perfect play. The
/// rules are those of the table; a rule set, if one is given, may differ only in its opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Regret {
    /// The dice, and any rules to check.
    pub setup: Setup,
    /// The file of a [`Solution`](trouble_bots::Solution).
    pub table: PathBuf,
    /// The bots to grade.
    pub bots: Vec<String>,
    /// The games whose decisions are put to each bot: up to 10,000,000.
    pub games: u64,
}

impl Default for Regret {
    fn default() -> Self {
        Self::new("", [""; 0])
    }
}

impl Regret {
    /// Grades these bots on 2,000 games.
    pub fn new(table: impl Into<PathBuf>, bots: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { setup: Setup::default(), table: table.into(), bots: names(bots), games: 2000 }
    }
}

impl Plan for Regret {
    fn usual_rules(&self) -> &'static [Preset] {
        if self.setup.changes.is_empty() { &[] } else { &[Preset::Classic] }
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().collect()
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new("regret").flag("--table", self.table.display()))
            .list("--bots", &self.bots)
            .rules(&self.setup)
            .flag("--games", self.games)
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn files(&self) -> Vec<PathBuf> {
        vec![self.table.clone()]
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        check_games(self.games, MAX_GAMES)?;
        let grading = Arc::new(Grading {
            experiment: self.clone(),
            rules: (!self.setup.rules.is_empty()).then(|| self.setup.rule_set()).transpose()?,
            pupils: run.runner.bots(&self.bots)?,
            prepared: OnceLock::new(),
        });
        let job = Job { source: grading.clone(), games: 0..self.games };
        run.begin_with(vec![grading], 0)?;
        run.expect(self.games);

        let grades = run.play(&[job])?.remove(0);
        let games = grades.first().map(Grade::games);
        Ok(games.map(|games| {
            let bots = self.bots.iter().cloned().zip(grades).collect();
            let regrets = Regrets::new(self.table.display(), self.setup.seed, games, bots);
            Results::Regret(regrets.with_notes(run.notes().corrections()))
        }))
    }
}

impl Saved for Vec<Grade> {
    const NAME: &str = "grades";
}

/// The table, the game, and the bots: perfect play, its opponent, and then the pupils.
type Prepared = (SolvedGame, Game, Vec<PreparedBot>);

struct Grading {
    experiment: Regret,
    rules: Option<RuleSet>,
    pupils: Vec<BotSpec>,
    prepared: OnceLock<Result<Prepared, Error>>,
}

impl Grading {
    fn prepared(&self) -> Result<&Prepared, Error> {
        let prepare = || {
            let table = SolvedGame::open(&self.experiment.table).map_err(Error::input)?;
            let rules = self.rules.as_ref().map_or(table.game().rules(), RuleSet::rules);
            let (game, shared) = (&Game::new(rules, 2).map_err(Error::input)?, table.clone());
            table.check(game).map_err(Error::input)?;
            let perfect = Factory::new(move |_| Ok(Perfect::new(&shared)));
            let perfect =
                PreparedBot::of("perfect", perfect.with_fingerprint(table.fingerprint()), game);
            let opponent = Registry::standard().parse(OPPONENT).map_err(Error::failed)?;
            let others = [&opponent].into_iter().chain(&self.pupils);
            let bots =
                [Ok(perfect)].into_iter().chain(others.map(|bot| PreparedBot::new(bot, game)));
            Ok((table, game.clone(), bots.try_collect()?))
        };
        self.prepared.get_or_init(prepare).as_ref().map_err(Error::clone)
    }

    /// Plays a game, in which perfect play has the first seat if its `number` is even, and gives
    /// what each pupil would have lost at each decision.
    fn losses(
        &self,
        game: &Game,
        number: u64,
        judge: &mut Perfect,
        players: &mut [Player],
    ) -> Result<Vec<Vec<f64>>, Error> {
        let Setup { seed, max_pops, .. } = self.experiment.setup;
        let (sides, pupils) = players.split_at_mut(2);
        let mut losses = vec![Vec::new(); pupils.len()];
        game.play(Dice::new(seed, number), max_pops, |decision| {
            if decision.options().len() > 1 {
                let chances = judge.chances(decision).map_err(Error::failed)?;
                let best = chances.iter().copied().fold(0.0, f64::max);
                for (pupil, losses) in pupils.iter_mut().zip(&mut losses) {
                    losses.push(best - chances[pupil.choose(decision)?]);
                }
            }
            sides[(decision.position().turn().index() + number as usize) % 2].play(decision)
        })?;
        Ok(losses)
    }
}

impl Lineup for Grading {
    /// Only the table knows.
    fn game(&self) -> Option<&Game> {
        None
    }

    fn prepare(&self) -> Result<Vec<PreparedBot>, Error> {
        Ok(self.prepared()?.2.clone())
    }
}

impl Games<Vec<Grade>> for Grading {
    /// A journal has only this one job, so its experiment says all else.
    fn describe(&self) -> String {
        "regret".to_owned()
    }

    fn block_size(&self) -> u64 {
        1
    }

    fn bots(&self) -> &[BotSpec] {
        &self.pupils
    }

    fn start(&self, backend: Backend) -> Result<Play<'_, Vec<Grade>>, Error> {
        let (table, game, bots) = self.prepared()?;
        let mut players: Vec<_> = bots.iter().map(|bot| bot.player(backend)).try_collect()?;
        let mut judge = Perfect::new(table);
        Ok(Box::new(move |games| {
            let mut grades = vec![Grade::default(); self.pupils.len()];
            for number in games {
                let losses = self.losses(game, number, &mut judge, &mut players)?;
                grades.iter_mut().zip(losses).for_each(|(grade, losses)| grade.add_game(&losses));
            }
            Ok(grades)
        }))
    }
}
