//! What solving a game showed.

use crate::document::{remark, title};
use crate::{Document, Report, Table, grouped};

/// The value of a two-player game.
pub struct Solved {
    /// The name of the rule set.
    pub rules: String,
    /// The bot that was replied to, unless both play perfectly.
    pub against: Option<String>,
    /// The unfinished positions, seen from the player to pop.
    pub states: u64,
    /// How often each seat wins by the table's play.
    pub wins: [f64; 2],
    /// The most that any chance changed in its last sweep.
    pub residual: f64,
    /// The residual that was asked for.
    pub tolerance: f64,
}

impl Solved {
    /// How often the best reply wins, over both seats.
    fn reply_wins(&self) -> f64 {
        self.wins[0].midpoint(self.wins[1])
    }
}

impl Report for Solved {
    fn table(&self) -> Table {
        let table =
            Table::answer(self).text("rules", |it| &it.rules).count("states", |it| it.states);
        let table = match &self.against {
            None => table.figure("first_player_wins", |it| it.wins[0]),
            Some(bot) => (table.text("against", |_| bot))
                .figure("reply_wins", Self::reply_wins)
                .figure("reply_wins_first", |it| it.wins[0])
                .figure("reply_wins_second", |it| it.wins[1]),
        };
        table.figure("residual", |it| it.residual).finish()
    }

    fn document(&self) -> Document {
        // No more digits are shown than the tolerance can vouch for.
        let digits = (-self.tolerance.log10() - 2.0).round().clamp(1.0, 4.0) as usize;
        let [first, second, mean] = [self.wins[0], self.wins[1], self.reply_wins()]
            .map(|it| format!("{:.digits$}%", 100.0 * it));
        let answer = match &self.against {
            None => {
                format!("With perfect play on both sides, the first player wins {first} of games.")
            }
            Some(bot) => format!(
                "The best reply to {bot} wins {mean} of games: {first} going first, and {second} going second."
            ),
        };
        title(&self.rules)
            + remark(answer)
            + remark("A game that never ends counts as half a win for each player.")
            + remark(format!(
                "The residual is {:.1e}: no chance in the {} states changed by more in its last sweep.",
                self.residual,
                grouped(self.states)
            ))
    }

    fn warnings(&self) -> Vec<String> {
        let warning = "some values were still moving at the last sweep, as they do where games can \
                       go round in circles for very long; the residual says by how much";
        Vec::from_iter((self.residual > self.tolerance).then(|| warning.to_owned()))
    }
}
