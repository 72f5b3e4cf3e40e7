//! The chance of winning that bots give up against perfect play.

use std::ops::AddAssign;

use crate::stats::{BlockSums, CONFIDENCE, Estimate};
use crate::text::{Figures, bold, columns, counted, seed_line};
use crate::{Cell, Table, grouped};

/// Losses are tallied in these parts of a percentage point.
const PARTS: f64 = 1e5;
/// A smaller loss than this share of a win is within the precision of a table.
const NEGLIGIBLE: f64 = 1e-6;

/// What a bot's choices gave up, game by game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    losses: BlockSums,
    mistakes: BlockSums,
}

impl Grade {
    /// Adds a game, with the chance from 0 to 1 that each of its decisions gave up.
    pub fn add_game(&mut self, losses: &[f64]) {
        let (total, decisions) = (100.0 * PARTS * losses.iter().sum::<f64>(), losses.len() as u64);
        let mistakes = losses.iter().filter(|&&loss| loss > NEGLIGIBLE).count();
        self.losses.add_block(total.round() as u64, decisions);
        self.mistakes.add_block(mistakes as u64, decisions);
    }

    /// In percentage points for each decision.
    fn regret(&self) -> Option<Estimate> {
        Some(self.losses.mean(CONFIDENCE)?.map(|parts| parts / PARTS))
    }
}

impl AddAssign for Grade {
    fn add_assign(&mut self, other: Self) {
        self.losses += other.losses;
        self.mistakes += other.mistakes;
    }
}

/// Some bots, graded on the decisions of the same games.
#[derive(Clone, Debug)]
pub struct Regrets {
    table: String,
    seed: u64,
    games: u64,
    bots: Vec<(String, Grade)>,
}

impl Regrets {
    /// Each bot's name, with its grade by the table of this name.
    pub fn new(table: impl ToString, seed: u64, games: u64, bots: Vec<(String, Grade)>) -> Self {
        Self { table: table.to_string(), seed, games, bots }
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let decisions = self.bots.first().map_or(0, |(_, grade)| grade.losses.count());
        if decisions == 0 {
            return format!("In {} nobody had a choice to make.\n", counted(self.games, "game"));
        }
        let regrets = Figures::plain(self.bots.iter().filter_map(|(_, grade)| grade.regret()));
        let row = |(bot, grade): &(String, Grade)| {
            let (regret, mistakes) = (grade.regret()?, grade.mistakes.rate(CONFIDENCE)?);
            let share = Figures::percent([mistakes]);
            Some(vec![
                bot.clone(),
                regrets.show(regret.value),
                regrets.interval(regret).unwrap_or_default(),
                share.show(mistakes.value),
                share.interval(mistakes).unwrap_or_default(),
            ])
        };
        let header = ["bot", "regret", "95% interval", "mistakes", "95% interval"];
        let (decisions, games) = (grouped(decisions), counted(self.games, "game"));
        format!(
            "{}\n{}\nRegret is the chance of winning that a choice gives up, in percentage points.\n{}",
            bold(&format!("{}: {decisions} decisions from {games}", self.table)),
            columns(&header, 1, self.bots.iter().filter_map(row).collect()),
            seed_line(self.seed),
        )
    }

    /// For programs.
    pub fn to_table(&self) -> Table {
        let mut table = Table::new([
            "table",
            "bot",
            "games",
            "decisions",
            "mistakes",
            "regret_points",
            "ci_low",
            "ci_high",
            "seed",
        ]);
        for (bot, grade) in &self.bots {
            let counts = [self.games, grade.losses.count(), grade.mistakes.amount()];
            table.push(
                [Cell::text(&self.table), Cell::text(bot)]
                    .into_iter()
                    .chain(counts.map(Cell::Count))
                    .chain(Cell::estimate(grade.regret()))
                    .chain([Cell::Count(self.seed)]),
            );
        }
        table
    }
}
