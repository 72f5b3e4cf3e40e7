//! Grades bots' choices against a solved game.
//!
//! The decisions come from both sides of games between perfect play and `greedy`, so every bot is
//! asked the same ones. A game is the sampling unit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use trouble_bots::{Bot, BotSpec, Factory, Perfect, Registry, Table};
use trouble_engine::{Decision, Dice, Game};
use trouble_reports::Grade;

use crate::Error;
use crate::play::{self, Player};

const OPPONENT: &str = "greedy";

pub(crate) struct Grading {
    table: Table,
    game: Game,
    /// The opponent, and then the bots that are graded.
    factories: Vec<(String, Factory)>,
    seed: u64,
    max_pops: u32,
}

impl Grading {
    pub(crate) fn new(
        table: Table,
        game: Game,
        bots: &[BotSpec],
        seed: u64,
        max_pops: u32,
    ) -> Result<Self, Error> {
        let opponent = Registry::standard().parse(OPPONENT).map_err(Error::failed)?;
        let prepare = |bot: &BotSpec| Ok::<_, Error>((bot.to_string(), play::prepare(bot, &game)?));
        let factories = [&opponent].into_iter().chain(bots).map(prepare).try_collect()?;
        Ok(Self { table, game, factories, seed, max_pops })
    }

    /// A grade for each bot, on the current rayon pool. `on_game` is called after each game.
    pub(crate) fn run(&self, games: u64, on_game: impl Fn() + Sync) -> Result<Vec<Grade>, Error> {
        let next_game = AtomicU64::new(0);
        let shares = rayon::broadcast(|_| {
            let numbers = std::iter::repeat_with(|| next_game.fetch_add(1, Relaxed));
            let share = self.grade(numbers.take_while(|&number| number < games), &on_game);
            // A thread that fails leaves the others nothing to do.
            share.inspect_err(|_| next_game.store(games, Relaxed))
        });
        let mut grades = vec![Grade::default(); self.factories.len() - 1];
        for share in shares {
            grades.iter_mut().zip(share?).for_each(|(grade, part)| *grade += part);
        }
        Ok(grades)
    }

    fn grade(
        &self,
        games: impl Iterator<Item = u64>,
        on_game: impl Fn(),
    ) -> Result<Vec<Grade>, Error> {
        let seat = |(name, factory): &(String, Factory)| Player::new(name, factory, &self.game);
        let mut opponent = seat(&self.factories[0])?;
        let mut pupils: Vec<Player> = self.factories[1..].iter().map(seat).try_collect()?;
        let mut perfect = Perfect::new(&self.table);
        let mut grades = vec![Grade::default(); pupils.len()];
        for number in games {
            let decisions = self.decisions(number, &mut perfect, &mut opponent)?;
            let chances = decisions.iter().map(|decision| perfect.chances(decision));
            let chances: Vec<_> = chances.try_collect().map_err(Error::failed)?;
            for (pupil, grade) in pupils.iter_mut().zip(&mut grades) {
                let loss = |(decision, chances): (_, &Vec<f64>)| {
                    Ok(chances.iter().copied().fold(0.0, f64::max)
                        - chances[pupil.choose(decision)?])
                };
                let losses: Result<Vec<f64>, Error> =
                    decisions.iter().zip(&chances).map(loss).collect();
                grade.add_game(&losses?);
            }
            on_game();
        }
        Ok(grades)
    }

    /// Plays a game, in which perfect play has the first seat if its `number` is even.
    fn decisions(
        &self,
        number: u64,
        perfect: &mut Perfect,
        opponent: &mut Player,
    ) -> Result<Vec<Decision<'_>>, Error> {
        let (mut dice, mut position) = (Dice::new(self.seed, number), self.game.opening());
        let mut decisions = Vec::new();
        for _ in 0..self.max_pops {
            let (pop, luck) = dice.pop(&self.game);
            let decision = Decision::new(&self.game, position, pop, luck);
            let choice = match decision.options().len() {
                0 => break,
                1 => 0,
                _ if position.turn().index() as u64 == number % 2 => {
                    perfect.choose(&decision).map_err(Error::failed)?
                }
                _ => opponent.choose(&decision)?,
            };
            position = decision.options()[choice].result();
            decisions.extend((decision.options().len() > 1).then_some(decision));
        }
        Ok(decisions)
    }
}
