//! The bot that plays from a table.

use trouble_engine::{Decision, Frontier, MAX_PLAYERS, Move, Position, Seat};

use super::places::Places;
use super::{Play, SolvedGame};
use crate::{Bot, BotError, Forecast};

/// The bot that takes the option with the best chance against the opponent of its table.
pub struct Perfect {
    table: SolvedGame,
    positions: Frontier,
    places: Places,
}

impl Perfect {
    /// A bot for the game of `table`.
    pub fn new(table: &SolvedGame) -> Self {
        let (positions, places) = (Frontier::new(table.game()), Places::new(table.layout()));
        Self { table: table.clone(), positions, places }
    }

    /// The chance that each option leaves the player who decides.
    pub fn chances(&mut self, decision: &Decision) -> Result<Vec<f64>, BotError> {
        self.chances_of(decision.position().turn(), decision.options().iter().map(Move::result))
    }

    fn chances_of(
        &mut self,
        seat: Seat,
        positions: impl IntoIterator<Item = Position>,
    ) -> Result<Vec<f64>, BotError> {
        self.positions.fill(positions);
        self.places.find(self.table.layout(), &self.positions);
        let chance = |index: usize| {
            let movers = self.table.chance(seat, self.places.get(index))?;
            Ok(if self.positions.mover(index) == seat { movers } else { 1.0 - movers })
        };
        (0..self.positions.len()).map(chance).collect()
    }
}

impl Bot for Perfect {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        // A win now beats a win that is merely sure, which could be put off for ever.
        let wins = |index: usize| decision.options()[index].result().winner().is_some();
        let ranked = self.chances(decision)?.into_iter().enumerate().rev();
        let best = ranked.max_by(|a, b| a.1.total_cmp(&b.1).then(wins(a.0).cmp(&wins(b.0))));
        Ok(best.map_or(0, |(index, _)| index))
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        let mut chances = [0.0; MAX_PLAYERS];
        for seat in self.table.game().seats() {
            chances[seat.index()] = self.chances_of(seat, [*position])?[0];
        }
        // A reply's chances hold only against its bot, so they are not those of perfect play.
        let is_perfect = self.table.play() == Play::Perfect;
        Ok(Some(if is_perfect { Forecast::exact(chances) } else { Forecast::estimated(chances) }))
    }
}
