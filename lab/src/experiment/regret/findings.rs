//! What bots give up against perfect play: the sums, and the figures made from them.

use serde::{Deserialize, Serialize};

use crate::stats::{BlockSums, CONFIDENCE, Estimate, sums};
use crate::tally::Saved;

/// Losses are tallied in these parts of a percentage point.
const PARTS: f64 = 1e5;
/// A smaller loss than this share of a win is within the precision of a table.
const NEGLIGIBLE: f64 = 1e-6;

/// Some bots, graded on the decisions of the same games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regrets {
    pub games: u64,
    pub decisions: u64,
    /// One for each bot of the experiment.
    pub grades: Vec<Grade>,
}

/// What one bot's choices gave up. There are no estimates if there were no decisions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// The percentage points of a win that it gives up in a decision.
    pub regret: Option<Estimate>,
    /// The decisions in which it gave something up.
    pub mistakes: u64,
    /// Their share of all decisions.
    pub mistake_rate: Option<Estimate>,
}

sums! {
    /// What a bot's choices gave up, game by game.
    pub(super) struct GradeSums {
        losses: BlockSums,
        mistakes: BlockSums,
    }
}

impl Saved for Vec<GradeSums> {
    const NAME: &str = "grades";
}

impl GradeSums {
    /// Adds a game, with the chance from 0 to 1 that each of its decisions gave up.
    pub(super) fn add_game(&mut self, losses: &[f64]) {
        let (total, decisions) = (100.0 * PARTS * losses.iter().sum::<f64>(), losses.len() as u64);
        let mistakes = losses.iter().filter(|&&loss| loss > NEGLIGIBLE).count();
        self.losses.add_block(total.round() as u64, decisions);
        self.mistakes.add_block(mistakes as u64, decisions);
    }
}

impl Regrets {
    /// The grades of the bots that have these `sums`, if any game was played.
    pub(super) fn new(sums: &[GradeSums]) -> Option<Self> {
        let grade = |GradeSums { losses, mistakes }: &GradeSums| Grade {
            regret: losses.mean(CONFIDENCE).map(|mean| mean.map(|parts| parts / PARTS)),
            mistakes: mistakes.amount(),
            mistake_rate: mistakes.rate(CONFIDENCE),
        };
        let (first, grades) = (sums.first()?.losses, sums.iter().map(grade).collect());
        Some(Self { games: first.blocks(), decisions: first.count(), grades })
    }
}
