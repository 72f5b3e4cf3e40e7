//! Grades bots' choices against a solved game.
//!
//! The decisions come from both sides of games between perfect play and an eager bot, so every bot
//! is asked the same ones. A game is the sampling unit.

mod findings;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use trouble_bots::{BotSpec, Factory, Perfect, Registry, SolvedGame, roles};
use trouble_engine::{Backend, Dice, Game, Preset};

use super::fields::experiment;
use super::setup::{check_games, names};
use super::{Kind, Plan, Setup};
use crate::matchup::PreparedBot;
use crate::runner::{Games, Job, Play, Run};
use crate::{Error, Matchup, RuleSet};
use findings::GradeSums;

pub use findings::{Grade, Regrets};

/// Keeps the sum of all that is given up within its counter.
const MAX_GAMES: u64 = 10_000_000;

experiment! {
    /// Measures the chance of winning that bots give up at each decision, against perfect play. The
    /// rules are those of the table; a rule set, if one is given, may differ only in its opening.
    pub struct Regret {
        /// The file of a solved game
        pub table: PathBuf = PathBuf::new(),
        /// The bots to grade
        pub bots: Vec<String> = Vec::new(),
        /// Games between perfect play and greedy, whose decisions are put to each bot
        pub games: u64 = 2000,
    }
}

impl Regret {
    pub fn new(table: impl Into<PathBuf>, bots: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { table: table.into(), bots: names(bots), ..Self::default() }
    }
}

impl Kind for Regret {
    type Findings = Regrets;
}

impl Plan for Regret {
    fn usual_rules(&self) -> &'static [Preset] {
        if self.setup.changes.is_empty() { &[] } else { &[Preset::Classic] }
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().collect()
    }

    fn play(&self, run: &Run) -> Result<Option<Regrets>, Error> {
        check_games(self.games, MAX_GAMES)?;
        if self.bots.is_empty() {
            return Err(Error::input("name at least one bot to grade").with_fields(&["bots"]));
        }
        let grading = Arc::new(Grading {
            experiment: self.clone(),
            rules: (!self.setup.rules.is_empty()).then(|| self.setup.rule_set()).transpose()?,
            pupils: run.runner.bots(&self.bots)?,
            prepared: OnceLock::new(),
        });
        run.begin_with(vec![grading.clone()], 0)?;
        run.expect(self.games);
        let sums: Vec<GradeSums> = run.play(&[Job::of(grading, 0..self.games)])?.remove(0);
        Ok(Regrets::new(&sums))
    }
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
            let opponent = Registry::standard().parse(roles::EAGER).map_err(Error::failed)?;
            let others = [&opponent].into_iter().chain(&self.pupils);
            let bots =
                [Ok(perfect)].into_iter().chain(others.map(|bot| PreparedBot::new(bot, game)));
            Ok((table, game.clone(), bots.try_collect()?))
        };
        self.prepared.get_or_init(prepare).as_ref().map_err(Error::clone)
    }
}

impl Games for Grading {
    /// The game is not known until the table has been read. A journal has only this one job, so
    /// its experiment says all else.
    fn matchup(&self) -> Option<&Matchup> {
        None
    }

    fn prepare(&self) -> Result<Vec<PreparedBot>, Error> {
        Ok(self.prepared()?.2.clone())
    }

    fn start(&self, backend: Backend) -> Result<Play<'_>, Error> {
        let (table, game, bots) = self.prepared()?;
        let mut players: Vec<_> = bots.iter().map(|bot| bot.player(backend)).try_collect()?;
        let mut judge = Perfect::new(table);
        let Setup { seed, max_pops, .. } = self.experiment.setup;
        Ok(Box::new(move |games| {
            let (sides, pupils) = players.split_at_mut(2);
            let mut grades = vec![GradeSums::default(); pupils.len()];
            for number in games {
                let mut losses = vec![Vec::new(); pupils.len()];
                game.play(Dice::new(seed, number), max_pops, |decision| {
                    if decision.options().len() > 1 {
                        let chances = judge.chances(decision).map_err(Error::failed)?;
                        let best = chances.iter().copied().fold(0.0, f64::max);
                        for (pupil, losses) in pupils.iter_mut().zip(&mut losses) {
                            losses.push(best - chances[pupil.choose(decision)?]);
                        }
                    }
                    // Perfect play has the first seat in the games with an even number.
                    sides[(decision.position().turn().index() + number as usize) % 2].play(decision)
                })?;
                grades.iter_mut().zip(losses).for_each(|(grade, losses)| grade.add_game(&losses));
            }
            Ok(Box::new(grades))
        }))
    }
}
