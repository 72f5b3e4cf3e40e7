//! Programs as bots. Each worker thread talks to a process of its own, in JSON lines.

mod bot;
mod link;
mod process;
mod protocol;
mod session;
mod tail;
mod warden;

pub(crate) use bot::strategy;
pub(crate) use process::Program;
pub(crate) use protocol::sample_input;

/// A bot in Python, to copy and change.
pub(crate) const STARTER: &str = include_str!("starter.py");
