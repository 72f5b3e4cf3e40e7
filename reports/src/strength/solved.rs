//! What solving a game showed.

use crate::document::{remark, title};
use crate::{Document, Report, Table, grouped};

/// The value of a two-player game.
pub struct Solved {
    /// The name of the rule set.
    pub rules: String,
    /// The unfinished positions, seen from the player to pop.
    pub states: u64,
    pub first_player_wins: f64,
    /// The most that any chance changed in its last sweep.
    pub residual: f64,
    /// The residual that was asked for.
    pub tolerance: f64,
}

impl Report for Solved {
    fn table(&self) -> Table {
        Table::answer(self)
            .text("rules", |it| &it.rules)
            .count("states", |it| it.states)
            .figure("first_player_wins", |it| it.first_player_wins)
            .figure("residual", |it| it.residual)
            .finish()
    }

    fn document(&self) -> Document {
        let (wins, states) = (100.0 * self.first_player_wins, grouped(self.states));
        title(&self.rules)
            + remark(format!(
                "With perfect play on both sides, the first player wins {wins:.4}% of games."
            ))
            + remark("A game that never ends counts as half a win for each player.")
            + remark(format!(
                "The residual is {:.1e}: no chance in the {states} states changed by more in its \
                 last sweep.",
                self.residual
            ))
    }

    fn warnings(&self) -> Vec<String> {
        let warning = "some values were still moving at the last sweep, as they do where games can \
                       go round in circles for very long; the residual says by how much";
        Vec::from_iter((self.residual > self.tolerance).then(|| warning.to_owned()))
    }
}
