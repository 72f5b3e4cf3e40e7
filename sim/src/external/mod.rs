//! Programs as bots. Each worker thread talks to a process of its own, in JSON lines.

mod bot;
mod link;
mod process;
mod program;
mod session;
mod tail;
mod warden;

use std::time::Duration;

use trouble_bots::Registry;

use crate::Error;
pub use program::External;

/// `registry` with those of a saved experiment's `programs` that it does not have already.
pub(crate) fn with_programs(registry: &Registry, programs: &[String]) -> Registry {
    let mut registry = registry.clone();
    programs.chunks(1).for_each(|it| _ = register(&mut registry, it, External::DEFAULT_TIMEOUT));
    registry
}

/// Adds the `programs` of a [`Setup`](crate::Setup) to `registry`, each with so long to answer.
pub(crate) fn register(
    registry: &mut Registry,
    programs: &[String],
    timeout: Duration,
) -> Result<(), Error> {
    programs.iter().try_for_each(|program| {
        let added = registry.add(program.parse::<External>()?.strategy(timeout));
        added.map_err(|error| Error::input(error).with_fields(&["externals"]))
    })
}
