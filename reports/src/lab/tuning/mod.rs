//! The result of a search for house rules.

mod document;
mod leaders;
mod words;

use trouble_engine::Rules;

use super::{Comparison, Goal, Profile};
use crate::Metric;
use crate::Report;
use crate::stats::Estimate;
use crate::table::TableBuilder;
pub use leaders::Leaders;

/// What became of a rule set that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fate {
    /// It is on a card, and was measured again on fresh dice.
    Card,
    /// Others came nearer to the goal.
    Outranked,
    /// Its games are too short.
    TooShort,
    /// Its games are too long.
    TooLong,
    /// A rule set with no more changes played the very same games.
    Redundant,
    /// It has a dead position, or left a game unfinished.
    Jams,
}

impl Fate {
    fn name(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Outranked => "outranked",
            Self::TooShort => "too_short",
            Self::TooLong => "too_long",
            Self::Redundant => "redundant",
            Self::Jams => "jams",
        }
    }
}

/// A rule set that was tried, with its last figures.
#[derive(Clone, Debug)]
pub struct Candidate {
    name: String,
    changes: usize,
    fate: Fate,
    games: u64,
    figures: [Option<Estimate>; 3],
}

impl Candidate {
    /// Rules so many `changes` from the starting ones, whose games gave `profile`.
    pub fn new(name: &str, changes: usize, fate: Fate, profile: &Profile) -> Self {
        let games = profile.metrics().next().map_or(0, |(_, games)| games);
        let figures = [Metric::MeanPops, Metric::MeanMinutes, Metric::SeatGap];
        let figures = figures.map(|metric| profile.estimate(metric));
        Self { name: name.to_owned(), changes, fate, games, figures }
    }

    /// Adds the games and the figures of the candidate `of` each row.
    fn figure_columns<'a, R: Copy>(
        table: TableBuilder<R>,
        of: impl Fn(R) -> &'a Self,
    ) -> TableBuilder<R> {
        table
            .count("games", |row| of(row).games)
            .estimate(["mean_pops", "mean_pops_low", "mean_pops_high"], |row| of(row).figures[0])
            .estimate(["mean_minutes", "mean_minutes_low", "mean_minutes_high"], |row| {
                of(row).figures[1]
            })
            .estimate(["seat_gap", "seat_gap_low", "seat_gap_high"], |row| of(row).figures[2])
    }
}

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
        Self { goal, base, fresh, penalties, candidates, command: None, notes: Vec::new() }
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

    fn players(&self) -> usize {
        self.fresh.trials[0].players
    }

    fn estimate(&self, variant: usize, metric: Metric) -> Option<Estimate> {
        self.fresh.estimate(self.players(), variant, metric)
    }

    fn meets_target(&self, variant: usize) -> bool {
        self.estimate(variant, Metric::MeanMinutes).is_some_and(|m| self.goal.miss(m, 0.0) == 0.0)
    }
}
