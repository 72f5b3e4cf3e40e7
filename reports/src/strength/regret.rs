//! The chance of winning that bots give up against perfect play.

use crate::document::{Columns, each, gap, line, note, title};
use crate::report::seed_line;
use crate::stats::{BlockSums, CONFIDENCE, Estimate, sums};
use crate::text::{Figures, counted};
use crate::{Document, Report, Table, grouped};

/// Losses are tallied in these parts of a percentage point.
const PARTS: f64 = 1e5;
/// A smaller loss than this share of a win is within the precision of a table.
const NEGLIGIBLE: f64 = 1e-6;

sums! {
    /// What a bot's choices gave up, game by game.
    pub struct Grade {
        losses: BlockSums,
        mistakes: BlockSums,
    }
}

impl Grade {
    /// Adds a game, with the chance from 0 to 1 that each of its decisions gave up.
    pub fn add_game(&mut self, losses: &[f64]) {
        let (total, decisions) = (100.0 * PARTS * losses.iter().sum::<f64>(), losses.len() as u64);
        let mistakes = losses.iter().filter(|&&loss| loss > NEGLIGIBLE).count();
        self.losses.add_block(total.round() as u64, decisions);
        self.mistakes.add_block(mistakes as u64, decisions);
    }

    /// The games that were added.
    pub fn games(&self) -> u64 {
        self.losses.blocks()
    }

    /// In percentage points for each decision.
    fn regret(&self) -> Option<Estimate> {
        Some(self.losses.mean(CONFIDENCE)?.map(|parts| parts / PARTS))
    }
}

/// Some bots, graded on the decisions of the same games.
#[derive(Clone, Debug)]
pub struct Regrets {
    table: String,
    seed: u64,
    games: u64,
    bots: Vec<(String, Grade)>,
    notes: Vec<String>,
}

impl Regrets {
    /// Each bot's name, with its grade by the table of this name.
    pub fn new(table: impl ToString, seed: u64, games: u64, bots: Vec<(String, Grade)>) -> Self {
        Self { table: table.to_string(), seed, games, bots, notes: Vec::new() }
    }

    /// The same with sentences about the bots, such as that one was corrected during the run.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }
}

impl Report for Regrets {
    fn table(&self) -> Table {
        Table::of(&self.bots)
            .text("table", |_| &self.table)
            .text("bot", |(bot, _)| bot)
            .count("games", |_| self.games)
            .count("decisions", |(_, grade)| grade.losses.count())
            .count("mistakes", |(_, grade)| grade.mistakes.amount())
            .estimate(["regret_points", "ci_low", "ci_high"], |(_, grade)| grade.regret())
            .count("seed", |_| self.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let (games, notes) = (counted(self.games, "game"), each(&self.notes, note));
        let decisions = self.bots.first().map_or(0, |(_, grade)| grade.losses.count());
        if decisions == 0 {
            return line(format!("In {games} nobody had a choice to make.")) + notes;
        }
        let points = Figures::plain(self.bots.iter().filter_map(|(_, grade)| grade.regret()));
        let rows = self.bots.iter().filter_map(|(bot, grade)| {
            let mistakes = grade.mistakes.rate(CONFIDENCE)?;
            Some((bot, grade.regret()?, mistakes, Figures::percent([mistakes])))
        });
        let table = Columns::of(rows)
            .text("bot", |(bot, ..)| bot)
            .figure("regret", |(_, regret, ..)| points.show(regret.value))
            .figure("95% interval", |(_, regret, ..)| points.interval(regret).unwrap_or_default())
            .figure("mistakes", |(.., rate, percent)| percent.show(rate.value))
            .figure("95% interval", |(.., rate, percent)| {
                percent.interval(rate).unwrap_or_default()
            })
            .finish();
        let title = title(format!("{}: {} decisions from {games}", self.table, grouped(decisions)));
        let key = "Regret is the chance of winning that a choice gives up, in percentage points.";
        title + table + gap() + line(key) + notes + seed_line(self.seed)
    }
}
