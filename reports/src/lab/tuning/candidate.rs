//! The rule sets that a search tried.

use crate::Metric;
use crate::lab::Profile;
use crate::stats::Estimate;
use crate::table::TableBuilder;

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
    pub(super) fn name(self) -> &'static str {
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
    pub(super) name: String,
    pub(super) changes: usize,
    pub(super) fate: Fate,
    figures: Vec<Figures>,
}

/// Those of one number of players.
#[derive(Clone, Debug)]
pub(super) struct Figures {
    pub(super) players: usize,
    pub(super) bot: String,
    pub(super) games: u64,
    pops: Option<Estimate>,
    pub(super) minutes: Option<Estimate>,
    pub(super) seat_gap: Option<Estimate>,
}

impl Candidate {
    /// Rules so many `changes` from the starting ones.
    pub fn new(name: &str, changes: usize, fate: Fate) -> Self {
        Self { name: name.to_owned(), changes, fate, figures: Vec::new() }
    }

    /// The same with what the games of a `bot` showed for so many players, if any were played.
    pub fn with_figures(mut self, players: usize, bot: String, profile: Option<&Profile>) -> Self {
        let games = profile.and_then(|it| it.metrics().next()).map_or(0, |(_, games)| games);
        let [pops, minutes, seat_gap] = [Metric::MeanPops, Metric::MeanMinutes, Metric::SeatGap]
            .map(|metric| profile?.estimate(metric));
        self.figures.push(Figures { players, bot, games, pops, minutes, seat_gap });
        self
    }

    /// One for each number of players.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&Self, &Figures)> {
        self.figures.iter().map(move |figures| (self, figures))
    }
}

impl Figures {
    /// Adds the games and the figures `of` each row.
    pub(super) fn columns<'a, R: Copy>(
        table: TableBuilder<R>,
        of: impl Fn(R) -> &'a Self,
    ) -> TableBuilder<R> {
        table
            .count("games", |row| of(row).games)
            .estimate(["mean_pops", "mean_pops_low", "mean_pops_high"], |row| of(row).pops)
            .estimate(["mean_minutes", "mean_minutes_low", "mean_minutes_high"], |row| {
                of(row).minutes
            })
            .estimate(["seat_gap", "seat_gap_low", "seat_gap_high"], |row| of(row).seat_gap)
    }
}
