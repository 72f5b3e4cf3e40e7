//! What solving a game showed.

use crate::text::bold;
use crate::{Cell, Table, grouped};

/// The value of a two-player game.
#[derive(Clone, Debug)]
pub struct Solved {
    rules: String,
    states: u64,
    first_player_wins: f64,
    residual: f64,
}

impl Solved {
    /// `states` counts the unfinished positions, seen from the player to pop. The `residual` is
    /// the most that any chance changed in its last sweep.
    pub fn new(rules: &str, states: u64, first_player_wins: f64, residual: f64) -> Self {
        Self { rules: rules.to_owned(), states, first_player_wins, residual }
    }

    /// For people.
    pub fn to_text(&self) -> String {
        format!(
            "{}\n  With perfect play on both sides, the first player wins {:.4}% of games.\n  \
             A game that never ends counts as half a win for each player.\n  \
             The residual is {:.1e}: no chance in the {} states changed by more in its last sweep.\n",
            bold(&self.rules),
            100.0 * self.first_player_wins,
            self.residual,
            grouped(self.states),
        )
    }

    /// For programs.
    pub fn to_table(&self) -> Table {
        Table::answer([
            ("rules", Cell::text(&self.rules)),
            ("states", Cell::Count(self.states)),
            ("first_player_wins", Cell::Figure(self.first_player_wins)),
            ("residual", Cell::Figure(self.residual)),
        ])
    }
}
