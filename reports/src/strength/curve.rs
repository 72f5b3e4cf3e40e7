//! How an evaluation got better as it was trained.

use crate::stats::{BlockSums, CONFIDENCE};
use crate::text::{Figures, bold, columns, seed_line};
use crate::{Cell, MatchResult, Table, grouped};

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

    /// The games of the last exam that reached the cap on pops.
    pub fn unfinished(&self) -> u64 {
        self.checkpoints.last().map_or(0, |last| last.unfinished)
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let Self { rules, players, seed, checkpoints } = self;
        let rates = || checkpoints.iter().filter_map(|point| point.wins.rate(CONFIDENCE));
        let (figures, best) =
            (Figures::percent(rates()), rates().map(|r| r.value).fold(0.0, f64::max));
        let row = |(point, rate): (&Checkpoint, crate::stats::Estimate)| {
            let bar = "#".repeat((BAR * rate.value / best).round() as usize);
            vec![
                grouped(point.pops),
                grouped(point.games),
                format!("{:.2}", 100.0 * point.surprise),
                figures.show(rate.value),
                figures.interval(rate).unwrap_or_default(),
                format!("{bar:<0$}", BAR as usize),
            ]
        };
        let header = ["pops", "games", "surprise", "wins", "95% interval", ""];
        format!(
            "{}\n{}\nWins are against greedy, with no search; a fair share is {:.1}%. Surprise is how \
             many points of\nwin chance a look at the next pop typically changes.\n{}",
            bold(&format!("Learning {rules} for {players} players")),
            columns(&header, 0, checkpoints.iter().zip(rates()).map(row).collect()),
            100.0 / *players as f64,
            seed_line(*seed),
        )
    }

    /// For programs.
    pub fn to_table(&self) -> Table {
        let mut table = Table::new([
            "rules",
            "players",
            "pops",
            "games",
            "surprise",
            "win_rate",
            "ci_low",
            "ci_high",
            "unfinished",
            "seed",
        ]);
        for point in &self.checkpoints {
            let counts = [self.players as u64, point.pops, point.games].map(Cell::Count);
            table.push(
                [Cell::text(&self.rules)]
                    .into_iter()
                    .chain(counts)
                    .chain([Cell::Figure(point.surprise)])
                    .chain(Cell::estimate(point.wins.rate(CONFIDENCE)))
                    .chain([point.unfinished, self.seed].map(Cell::Count)),
            );
        }
        table
    }
}
