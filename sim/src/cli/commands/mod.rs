//! The commands, a file for each.

mod bots;
mod main_job;
mod moves;
mod rules;

use clap::Subcommand;
use trouble_bots::Registry;

pub(super) use main_job::MainJob;

use crate::Error;

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the presets, or print one rule set
    Rules(rules::Rules),
    /// List the bots and their parameters
    Bots(bots::Bots),
    /// Draw a position and list the options of a pop
    Moves(moves::Moves),
}

impl Command {
    pub(super) fn run(self, registry: &Registry) -> Result<(), Error> {
        match self {
            Self::Rules(command) => command.run(),
            Self::Bots(command) => command.run(registry),
            Self::Moves(command) => command.run(),
        }
    }
}
