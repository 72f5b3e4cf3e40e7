//! Opens what earlier releases stored. No other module knows their formats.
//!
//! | release | state files | folders |
//! |---|---|---|
//! | 1 | version 1: the experiment as a command, and a tally for each job | format 1 |
//! | 2 | version 2: no results, and one digest of all the bots of a call | format 1 |

mod calls;
mod command;
mod folder;
mod sheet;
mod state;
mod tallies;
#[cfg(test)]
mod tests;
mod tournament;

pub(crate) use folder::{folder_results, manifest};
pub(crate) use state::OldState;
