//! Makes one bot, outside any experiment.

use pyo3::prelude::*;
use trouble_lab::Runner;
use trouble_sim::bots::{Bot, Registry};
use trouble_sim::engine::Game;

use crate::errors::{exception, refused};
use crate::waiting::wait_for;

/// One bot for `game`. It may have to learn the rules first.
pub(crate) fn make_bot(
    py: Python,
    registry: &Registry,
    name: &str,
    game: &Game,
) -> PyResult<Box<dyn Bot>> {
    let (spec, game) = (registry.parse(name).map_err(refused)?, game.clone());
    // The threads of rayon's global pool would be missing in a process that was forked later.
    let threads = Runner::default().threads().map_err(exception)?;
    let make = move || threads.install(|| spec.prepare(&game)?.make(&game));
    wait_for(py, make, || Ok(()))?.map_err(|error| refused(format!("{name}: {error}")))
}
