//! Programs as bots. Each worker thread talks to a process of its own, in JSON lines.

mod bot;
mod link;
mod process;
mod program;
mod protocol;
mod session;
mod tail;
mod warden;

pub use program::External;
#[cfg(feature = "cli")]
pub(crate) use protocol::sample_input;
