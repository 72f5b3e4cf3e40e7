//! What a tuning finds.

use serde::{Deserialize, Serialize};

use super::Reading;
use super::Requirement;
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
    /// The shortest and the longest mean length, unless any will do.
    pub minutes: Option<[f64; 2]>,
    /// How far a player of a table may be from their share of the wins.
    pub share_tolerance: f64,
    /// Those that were asked for, and the one on `p95_minutes` that a most for the minutes makes.
    pub requirements: Vec<Requirement>,
}

/// House rules to play from, and how they stand against the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub rules: RuleSet,
    /// The minutes by which its games are too long, or too short if negative.
    pub length_miss: Option<f64>,
    /// Whether every player of a table has their share of the wins. With no table, it is true.
    pub gives_shares: bool,
    /// The requirements that it does not meet on fresh dice.
    pub unmet: Vec<Requirement>,
    /// What is given up to meet the target, the worst first.
    pub losses: Vec<Loss>,
    /// What ranks the cards that meet the target, least first.
    pub penalty: Option<Estimate>,
    /// Whether its penalty is detectably above the first card's.
    pub trails_first: bool,
    pub lapses: Vec<Lapse>,
    /// If it has handicaps to vary.
    pub ladder: Option<Ladder>,
}

/// A figure of one seat that is worse than under the starting rules, by more than a card should be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    pub players: usize,
    pub metric: Metric,
    pub bot: String,
    pub before: Estimate,
    pub after: Estimate,
}

/// A card with more and less help for its weakest player, and when to move from step to step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    /// The index of that player's seat, and of any equal's who climbs with them.
    pub seats: Vec<usize>,
    /// From the least help to the most.
    pub steps: Vec<RuleSet>,
    /// The index of the card's own rules, on which a family begins.
    pub first: usize,
    /// Both are counted in a row, and anew after each move.
    pub wins_to_go_down: u32,
    pub losses_to_go_up: u32,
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
    /// It adds a way to freeze a player, or to keep them from coming out.
    Traps,
}

impl Tuning {
    pub const CARDS: usize = 3;
}

impl Ladder {
    pub const MOST_STEPS: usize = 16;
}

impl Card {
    /// Whether it meets the target, or would if its games lasted longer.
    pub fn is_at_most_short(&self) -> bool {
        self.length_miss.is_some_and(|miss| miss <= 0.0)
            && self.gives_shares
            && self.unmet.is_empty()
    }

    pub fn meets_target(&self) -> bool {
        self.length_miss == Some(0.0) && self.is_at_most_short()
    }
}
