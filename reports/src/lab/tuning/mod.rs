//! The result of a search for house rules.

mod candidate;
mod card;
mod document;
mod everyday;
mod leaders;
mod verdict;

use trouble_engine::Rules;

use super::{Comparison, Goal};
use crate::stats::Estimate;
use crate::{Metric, Report};
pub use candidate::{Candidate, Fate};
pub use leaders::Leaders;

/// The names of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    letter: &'static str,
    /// The name of its rule file.
    pub file: &'static str,
}

impl Card {
    /// The cards of a tuning, best first.
    pub const ALL: [Self; 3] = [
        Self { letter: "A", file: "best.toml" },
        Self { letter: "B", file: "second.toml" },
        Self { letter: "C", file: "third.toml" },
    ];
}

/// The result of `sim tune`.
#[derive(Clone, Debug)]
pub struct Tuning {
    goal: Goal,
    /// The name and the rules of the game that the players know.
    base: (String, Rules),
    /// The starting rules, and then the cards.
    fresh: Comparison,
    /// By card.
    penalties: Vec<Option<Estimate>>,
    candidates: Vec<Candidate>,
    /// How many of them every style of play tried, before the cards were chosen.
    finalists: usize,
    command: Option<String>,
    notes: Vec<String>,
}

impl Tuning {
    /// The names of its files, besides the manifest and the rule file of each [`Card`]: its table,
    /// the comparison of the cards with the starting rules, and its page.
    pub const FILES: [&str; 3] = ["candidates.csv", "figures.csv", "report.html"];

    /// `fresh` compares the starting rules with those of one to three cards, best first, which
    /// have these `penalties`. A card tells how its rules differ from `base`.
    pub fn new(
        goal: Goal,
        base: (String, Rules),
        fresh: Comparison,
        penalties: Vec<Option<Estimate>>,
        mut candidates: Vec<Candidate>,
    ) -> Self {
        candidates.sort_by_key(|candidate| candidate.fate);
        Self {
            goal,
            base,
            fresh,
            penalties,
            candidates,
            finalists: 0,
            command: None,
            notes: Vec::new(),
        }
    }

    /// The same, saying how many rule sets the cards were chosen from in every style of play.
    pub fn with_finalists(self, finalists: usize) -> Self {
        Self { finalists, ..self }
    }

    /// The same with the command that repeats the run.
    pub fn with_command(self, command: String) -> Self {
        Self { command: Some(command), ..self }
    }

    /// The same with sentences about the bots, which a terminal leaves out.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// What there was to say of the bots.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The name and the contents of each of [`FILES`](Self::FILES).
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let contents =
            [self.table().to_csv(), self.fresh.table().to_csv(), self.document().to_html()];
        Self::FILES.into_iter().zip(contents).collect()
    }

    /// Each card with its place in the comparison.
    fn cards(&self) -> impl Iterator<Item = (usize, Card)> + Clone {
        (1..=self.penalties.len()).zip(Card::ALL)
    }

    fn player_counts(&self) -> Vec<usize> {
        self.fresh.player_counts().collect()
    }

    /// The minutes by which the length, as a mean over the numbers of players, is off the target.
    fn length_miss(&self, variant: usize) -> Option<f64> {
        let minutes = |players| self.fresh.estimate(players, variant, Metric::MeanMinutes);
        Some(self.goal.miss(Estimate::mean(self.fresh.player_counts().map(minutes))?, 0.0))
    }

    /// Whether every player of a table has their share of the wins, if there is a table.
    fn gives_shares(&self, variant: usize) -> bool {
        let wins = |seat| self.fresh.estimate(self.goal.shares().len(), variant, seat);
        self.goal.share_error(wins).is_none_or(|error| Goal::share_miss(error, 0.0) == 0.0)
    }

    fn meets_target(&self, variant: usize) -> bool {
        self.length_miss(variant) == Some(0.0) && self.gives_shares(variant)
    }
}
