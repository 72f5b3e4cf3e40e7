//! A first guess at every value, which saves a third of the sweeps of a large game.

use trouble_engine::{Frontier, Game, Key, Position, Settings};

use super::{Size, WIN};
use crate::learning::rough_network;
use crate::{BotError, Evaluation, Learned, Network, Values};

/// A smaller game is solved sooner than a network is learned for it.
const FEWEST_STATES: u64 = 2_000_000;
/// The settings that may hold a peg back for ever, if they are not as in `classic`.
const MAY_JAM: [Key; 8] = [
    Key::OneFreesOpponents,
    Key::MustCapture,
    Key::WarpSpaces,
    Key::SafeSpaces,
    Key::Die,
    Key::AgainRolls,
    Key::Slides,
    Key::Protected,
];

/// The network to guess with, if that would pay and cannot change the answer.
///
/// Sweeps leave the value of a jammed game as they find it, so it must start at one half. Guessing
/// is therefore only for rules in which nothing can hold a peg back.
pub(super) fn network_for(game: &Game) -> Result<Option<Network>, BotError> {
    let changes = game.rules().settings().changes_from(&Settings::default());
    let may_jam = game.rules().has_power_die()
        || changes.iter().any(|it| it.key.scope().is_some() || MAY_JAM.contains(&it.key));
    if may_jam || Size::of(game)?.states < FEWEST_STATES {
        return Ok(None);
    }
    rough_network(game).map(Some)
}

pub(super) struct Guesser {
    evaluation: Learned,
    positions: Frontier,
    values: Values,
}

impl Guesser {
    pub(super) fn new(game: &Game, network: &Network) -> Self {
        let (evaluation, positions) = (Learned::new(game, network), Frontier::new(game));
        Self { evaluation, positions, values: Values::default() }
    }

    /// A value for the mover in each of `positions`.
    pub(super) fn guess(&mut self, positions: &[Position]) -> Vec<u32> {
        let mut guesses = Vec::with_capacity(positions.len());
        for some in positions.chunks(Frontier::CAPACITY) {
            self.positions.fill(some.iter().copied());
            self.evaluation.evaluate(&self.positions, &mut self.values);
            let value = |(index, position): (_, &Position)| self.values.get(index, position.turn());
            guesses.extend(
                some.iter().enumerate().map(value).map(|value| value * (WIN / Values::WIN)),
            );
        }
        guesses
    }
}
