//! The result of a search for house rules.

mod html;
mod leaders;
mod text;
mod words;

use trouble_engine::Rules;

use super::{Comparison, Goal, Metric, Profile};
use crate::stats::Estimate;
use crate::{Cell, Table};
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
    /// The columns of its figures.
    const COLUMNS: &[&str] = &[
        "mean_pops",
        "mean_pops_low",
        "mean_pops_high",
        "mean_minutes",
        "mean_minutes_low",
        "mean_minutes_high",
        "seat_gap",
        "seat_gap_low",
        "seat_gap_high",
    ];

    /// Rules so many `changes` from the starting ones, whose games gave `profile`.
    pub fn new(name: &str, changes: usize, fate: Fate, profile: &Profile) -> Self {
        let games = profile.metrics().next().map_or(0, |(_, games)| games);
        let figures = [Metric::MeanPops, Metric::MeanMinutes, Metric::SeatGap];
        let figures = figures.map(|metric| profile.estimate(metric));
        Self { name: name.to_owned(), changes, fate, games, figures }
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
}

impl Tuning {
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
        Self { goal, base, fresh, penalties, candidates }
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

    /// Every metric of the starting rules and of the cards, as `sim compare` gives them.
    pub fn figures_table(&self) -> Table {
        self.fresh.to_table()
    }

    /// A row for each rule set that was tried, the cards first. `docs/house-rules.md` describes
    /// the columns.
    pub fn to_table(&self) -> Table {
        let columns = [
            &["rules", "players", "bot", "changes", "status", "file", "games"][..],
            Candidate::COLUMNS,
            &["seed"],
        ];
        let mut table = Table::new(columns.concat());
        let mut files = self.cards().map(|(_, card)| card.file);
        for candidate in &self.candidates {
            let mut cells = vec![
                Cell::text(&candidate.name),
                Cell::Count(self.players() as u64),
                Cell::text(&self.fresh.trials[0].bot),
                Cell::Count(candidate.changes as u64),
                Cell::text(candidate.fate.name()),
                files.next().map_or(Cell::Empty, Cell::text),
                Cell::Count(candidate.games),
            ];
            cells.extend(candidate.figures.into_iter().flat_map(Cell::estimate));
            cells.push(Cell::Count(self.fresh.setup.seed));
            table.push(cells);
        }
        table
    }
}
