//! The one statement of the rules, branch-free over [lanes](crate::lanes).
//!
//! | file | answers |
//! |---|---|
//! | `masks` | what the settings mean in bits |
//! | `known` | which of them a kernel has as constants |
//! | `board` | where a peg lands |
//! | `state` | who stands where |
//! | `options` | which options a pop gives |
//! | `outcome` | what follows from taking one |
//! | `repeats` | which pops share their results |
//!
//! An `if` here only ever tests a switch of the rule set, which is the same for every lane.

mod board;
mod choices;
mod columns;
mod known;
mod masks;
mod option_set;
mod options;
mod outcome;
mod repeats;
mod state;

pub use choices::Choices;
pub use option_set::OptionSet;
pub use state::State;

pub(crate) use board::Board;
pub(crate) use choices::Roll;
pub(crate) use columns::{ChoicesColumns, OptionColumns, StateColumns};
pub(crate) use masks::Masks;
use masks::Switches;
pub(crate) use outcome::Step;
