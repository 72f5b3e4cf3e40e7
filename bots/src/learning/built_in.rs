//! The weights that a game gets by default: shipped ones, or else ones learned on the spot.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use trouble_engine::Game;

use super::{Budget, Network, Training};
use crate::BotError;

/// By edition, and then by players. `weights/README.md` has the commands that made them.
const SHIPPED: [[&[u8]; 3]; 2] = [
    [
        include_bytes!("../../weights/classic-2.weights"),
        include_bytes!("../../weights/classic-3.weights"),
        include_bytes!("../../weights/classic-4.weights"),
    ],
    [
        include_bytes!("../../weights/2024-2.weights"),
        include_bytes!("../../weights/2024-3.weights"),
        include_bytes!("../../weights/2024-4.weights"),
    ],
];
/// One to three seconds of self-play.
const QUICK_STUDY: Budget = Budget::Pops(1_500_000);
/// An experiment asks for the same games again and again. Each takes 128 kB.
const REMEMBERED: usize = 1024;

/// Where a game's default weights come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Shipped,
    QuickStudy,
}

/// Finds default weights, and remembers those that it had to learn.
#[derive(Default)]
pub(crate) struct BuiltIn(Mutex<VecDeque<Network>>);

impl BuiltIn {
    pub(crate) fn network(&self, game: &Game) -> Result<(Network, Source), BotError> {
        let game = &game.without_opening();
        let bytes = SHIPPED[usize::from(game.rules().has_power_die())][game.players() - 2];
        let nearest = Network::from_bytes(Path::new("the built-in weights"), bytes)?;
        let suits = |network: &&Network| {
            network.game().rules() == game.rules() && network.game().players() == game.players()
        };
        if suits(&&nearest) {
            return Ok((nearest, Source::Shipped));
        }
        let studied = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(network) = studied().iter().find(suits) {
            return Ok((network.clone(), Source::QuickStudy));
        }
        let network = study(game, &nearest)?;
        let mut studied = studied();
        studied.push_front(network.clone());
        studied.truncate(REMEMBERED);
        Ok((network, Source::QuickStudy))
    }
}

/// Learns quickly, with a head start from `nearest` if it knows the same board.
fn study(game: &Game, nearest: &Network) -> Result<Network, BotError> {
    let board = |game: &Game| (game.rules().settings().track, game.rules().settings().pegs);
    let mut training = if board(game) == board(nearest.game()) {
        Training::from(nearest, game, QUICK_STUDY)?
    } else {
        Training::new(game, 0, QUICK_STUDY)?
    };
    while training.progress() < 1.0 {
        training.step()?;
    }
    Ok(training.network())
}
