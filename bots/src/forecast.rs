//! What a bot believes about the outcome of a position.

use trouble_engine::{MAX_PLAYERS, Seat};

/// Each player's chance of winning from a position, before its pop. Partners both have their team's
/// chance. A game that never ends is shared equally among the teams, or players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    chances: [f64; MAX_PLAYERS],
    is_exact: bool,
}

impl Forecast {
    /// An estimate, with a chance from 0 to 1 for each seat in turn order.
    pub fn estimated(chances: [f64; MAX_PLAYERS]) -> Self {
        Self { chances, is_exact: false }
    }

    /// The chances under perfect play.
    pub fn exact(chances: [f64; MAX_PLAYERS]) -> Self {
        Self { chances, is_exact: true }
    }

    /// The chance that `seat` wins.
    pub fn chance(&self, seat: Seat) -> f64 {
        self.chances[seat.index()]
    }

    /// Whether these are the chances under perfect play, rather than an estimate.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }
}
