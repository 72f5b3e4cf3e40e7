//! The bot that plays from a table.

use itertools::iproduct;
use trouble_engine::{Decision, Frontier, MAX_PLAYERS, Move, Position, Seat};

use super::places::Places;
use super::{Play, SolvedGame};
use crate::{Bot, BotError, Forecast, Values};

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
        self.positions.fill(decision.options().iter().map(Move::result));
        self.places.find(self.table.layout(), &self.positions);
        (0..self.positions.len())
            .map(|index| self.chance(index, decision.position().turn()))
            .collect()
    }

    /// The chance of `seat` in one of the positions whose places were last found.
    fn chance(&self, index: usize, seat: Seat) -> Result<f64, BotError> {
        let movers = self.table.chance(seat, self.places.get(index))?;
        Ok(if self.places.movers[index] as usize == seat.index() { movers } else { 1.0 - movers })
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
        self.positions.fill([*position]);
        self.places.find(self.table.layout(), &self.positions);
        for seat in self.table.game().seats() {
            chances[seat.index()] = self.chance(0, seat)?;
        }
        // A reply's chances hold only against its bot, so they are not those of perfect play.
        let is_perfect = self.table.play() == Play::Perfect;
        Ok(Some(if is_perfect { Forecast::exact(chances) } else { Forecast::estimated(chances) }))
    }

    fn forecast_all(
        &mut self,
        positions: &Frontier,
        values: &mut Values,
    ) -> Result<bool, BotError> {
        self.places.find(self.table.layout(), positions);
        for (seat, index) in iproduct!(self.table.game().seats(), 0..positions.len()) {
            let value = self.chance(index, seat)? * f64::from(Values::WIN);
            values.set(index, seat, value.round() as u32);
        }
        Ok(true)
    }
}
