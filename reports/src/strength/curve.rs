//! How an evaluation got better as it was trained.

use crate::document::{Columns, gap, line, title};
use crate::report::{IF_ONLY_SLOW, seed_line};
use crate::stats::{BlockSums, CONFIDENCE};
use crate::table::WIN_RATE;
use crate::text::Figures;
use crate::{Document, MatchResult, Report, Table, grouped};

/// The width of the bar of the best win rate.
const BAR: f64 = 24.0;

/// Measurements along a training run.
#[derive(Clone, Debug)]
pub struct LearningCurve {
    rules: String,
    players: usize,
    seed: u64,
    checkpoints: Vec<Checkpoint>,
}

/// The weights at one moment of their training.
#[derive(Clone, Debug)]
struct Checkpoint {
    games: u64,
    pops: u64,
    surprise: f64,
    wins: BlockSums,
    unfinished: u64,
}

impl LearningCurve {
    /// A run under the rule set of this name, with nothing measured yet.
    pub fn new(rules: &str, players: usize, seed: u64) -> Self {
        Self { rules: rules.to_owned(), players, seed, checkpoints: Vec::new() }
    }

    /// Adds the weights after so many `games` and `pops` of self-play. `surprise` is the root mean
    /// square of the change in the mover's chance from looking one pop ahead. In the `exam` they
    /// are the first entrant, with no search, and `greedy` has every other seat.
    pub fn push(&mut self, games: u64, pops: u64, surprise: f64, exam: &MatchResult) {
        let (wins, unfinished) = (exam.entrants[0].wins, exam.unfinished);
        self.checkpoints.push(Checkpoint { games, pops, surprise, wins, unfinished });
    }
}

impl Report for LearningCurve {
    fn table(&self) -> Table {
        Table::of(&self.checkpoints)
            .text("rules", |_| &self.rules)
            .count("players", |_| self.players as u64)
            .count("pops", |point| point.pops)
            .count("games", |point| point.games)
            .figure("surprise", |point| point.surprise)
            .estimate(WIN_RATE, |point| point.wins.rate(CONFIDENCE))
            .count("unfinished", |point| point.unfinished)
            .count("seed", |_| self.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let Self { rules, players, seed, checkpoints } = self;
        let points = checkpoints.iter().filter_map(|p| Some((p, p.wins.rate(CONFIDENCE)?)));
        let rates = points.clone().map(|(_, rate)| rate);
        let best = rates.clone().map(|rate| rate.value).fold(0.0, f64::max);
        let figures = Figures::percent(rates);
        let table = Columns::of(points)
            .figure("pops", |(point, _)| grouped(point.pops))
            .figure("games", |(point, _)| grouped(point.games))
            .figure("surprise", |(point, _)| format!("{:.2}", 100.0 * point.surprise))
            .figure("wins", |(_, rate)| figures.show(rate.value))
            .figure("95% interval", |(_, rate)| figures.interval(rate).unwrap_or_default())
            .text("", |(_, rate)| "#".repeat((BAR * rate.value / best).round() as usize))
            .finish();
        let key = line(format!(
            "Wins are against greedy, with no search; a fair share is {:.1}%. Surprise is how many \
             points of\nwin chance a look at the next pop typically changes.",
            100.0 / *players as f64
        ));
        let title = title(format!("Learning {rules} for {players} players"));
        title + table + gap() + key + seed_line(*seed)
    }

    fn warnings(&self) -> Vec<String> {
        let last = self.checkpoints.last().filter(|last| last.unfinished > 0);
        Vec::from_iter(last.map(|last| {
            format!(
                "{} games of the last measurement were unfinished at the cap on pops, and count as \
                 no win. {IF_ONLY_SLOW}",
                grouped(last.unfinished)
            )
        }))
    }
}
