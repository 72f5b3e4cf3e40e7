//! What a tuning finds.

use serde::{Deserialize, Serialize};

use super::Reading;
use crate::RuleSet;
use crate::experiment::compare::Comparison;
use crate::metric::Metric;
use crate::stats::Estimate;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub target: Target,
    /// Up to [`CARDS`](Self::CARDS), best first. A search that was stopped has none.
    pub cards: Vec<Card>,
    /// The starting rules and then the cards, on dice that had no part in choosing them.
    pub fresh: Comparison,
    /// Every rule set that was tried, best first. A search that was stopped has only its leaders.
    pub candidates: Vec<Candidate>,
    /// How many of them every style of play tried, before the cards were chosen.
    pub finalists: usize,
    /// The other readings of the box that would change a card.
    #[serde(default)]
    pub readings: Vec<Reading>,
}

/// What a card must meet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub shortest_minutes: f64,
    pub longest_minutes: f64,
    /// How far a player of a table may be from their share of the wins.
    pub share_tolerance: f64,
}

/// House rules to play from, and how they stand against the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub rules: RuleSet,
    /// The minutes by which its games are too long, or too short if negative.
    pub length_miss: Option<f64>,
    /// Whether every player of a table has their share of the wins. With no table, it is true.
    pub gives_shares: bool,
    /// What ranks the cards that meet the target, least first.
    pub penalty: Option<Estimate>,
    /// Whether its penalty is detectably above the first card's.
    pub trails_first: bool,
    pub lapses: Vec<Lapse>,
}

/// A figure of a card that is much worse in another style of play, with the worst such style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lapse {
    pub players: usize,
    pub metric: Metric,
    pub bot: String,
    pub value: f64,
}

/// A rule set that was tried, with its last figures for each number of players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub changes: usize,
    pub fate: Fate,
    pub figures: Vec<Figures>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub players: usize,
    pub bot: String,
    pub games: u64,
    pub pops: Option<Estimate>,
    pub minutes: Option<Estimate>,
    pub seat_gap: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Card,
    /// It was among the best when the search was stopped.
    Leading,
    Outranked,
    TooShort,
    TooLong,
    /// A rule set with no more changes played the very same games.
    Redundant,
    /// It has a dead position, or left a game unfinished.
    Jams,
}

impl Tuning {
    pub const CARDS: usize = 3;
}

impl Card {
    pub fn meets_target(&self) -> bool {
        self.length_miss == Some(0.0) && self.gives_shares
    }
}
