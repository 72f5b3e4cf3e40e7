//! A first guess at every value, which saves a third of the sweeps of a large game.

use trouble_engine::{Frontier, Game, Key, Position, Preset, Settings};

use super::strip::Strip;
use super::{Play, Size, WIN};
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
/// is therefore only for rules in which nothing can hold a peg back, and for the printed editions.
pub(super) fn network_for(game: &Game) -> Result<Option<Network>, BotError> {
    let settings = game.rules().settings();
    let changes = |base: &Settings| settings.changes_from(base).into_iter().map(|it| it.key);
    let is_like = |preset: Preset| changes(&preset.settings()).all(|key| key == Key::Pegs);
    let may_jam = game.rules().has_power_die()
        || changes(&Settings::default()).any(|key| key.scope().is_some() || MAY_JAM.contains(&key));
    if may_jam && !is_like(Preset::Edition2024) && !is_like(Preset::Warp)
        || Size::of(game, Play::Perfect)?.states < FEWEST_STATES
    {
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

    /// A value for the mover in each cell, in one `view` and the situation of `example`.
    pub(super) fn guess(
        &mut self,
        strip: &Strip,
        view: usize,
        example: &Position,
    ) -> impl Iterator<Item = u32> {
        strip.fill(&mut self.positions, view, example);
        self.evaluation.evaluate(&self.positions, &mut self.values);
        self.values.by_seat[example.turn().index()].iter().map(|value| value * (WIN / Values::WIN))
    }
}
