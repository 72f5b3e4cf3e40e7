//! The bots of one run: the built-in ones, and the functions that it was given.

use std::sync::Arc;

use pyo3::prelude::*;
use trouble_sim::bots::{Bot, Registry, Strategy};
use trouble_sim::engine::Game;

use crate::errors::{failed, refused};
use crate::function_bot::{Function, FunctionBot};
use crate::waiting::wait_for;
use crate::watch::Watch;

/// The built-in bots and these `functions`, which report to `watch`.
pub(crate) fn registry(functions: Vec<Function>, watch: &Arc<Watch>) -> PyResult<Registry> {
    let mut registry = Registry::standard();
    for function in functions {
        let (name, function, watch) = (function.name.clone(), Arc::new(function), watch.clone());
        let strategy = Strategy::new(&name, "A Python function.", move |game, _| {
            FunctionBot::new(function.clone(), game, watch.clone())
        });
        let refusal = |error| refused(format!("{error}, as in Bot(function, name=\"mine\")"));
        registry.add(strategy).map_err(refusal)?;
    }
    Ok(registry)
}

/// One bot for `game`. It may have to learn the rules first.
pub(crate) fn make_bot(
    py: Python,
    registry: &Registry,
    name: &str,
    game: &Game,
) -> PyResult<Box<dyn Bot>> {
    let (spec, game) = (registry.parse(name).map_err(refused)?, game.clone());
    // The threads of rayon's own pool would be missing in a process that was forked later.
    let pool = rayon::ThreadPoolBuilder::new().build().map_err(failed)?;
    let bot = wait_for(py, move || pool.install(|| spec.prepare(&game)?.make(&game)), || Ok(()))?;
    bot.map_err(|error| refused(format!("{name}: {error}")))
}
