//! The one statement of the rules, branch-free over [lanes](crate::lanes).
//!
//! To read the rules, begin at [`Choices::find`] and [`Choices::take_only`], in which each step is
//! named for its rule. `engine/tests/engine/model.rs` says the same peg by peg in plain Rust, and
//! the tests hold the two together.
//!
//! | file | answers |
//! |---|---|
//! | `switches` | which rules are in play |
//! | `masks` | what the settings mean in bits |
//! | `tables` | what they mean for each player |
//! | `known` | which of them a kernel has as constants |
//! | `board` | where a peg lands |
//! | `state` | who stands where |
//! | `players` | what holds for one player |
//! | `options` | which options a pop gives |
//! | `choices` | what a bot may ask about them |
//! | `outcome` | what follows from taking one |
//! | `repeats` | which pops share their results |
//!
//! An `if` here only ever tests a switch of the rule set, with [`on!`], which is the same for every
//! lane. For a fact about one game, use `flag.then(value)` or `flag.select(yes, no)`.

mod board;
mod choices;
mod columns;
mod known;
mod masks;
mod option_set;
mod options;
mod outcome;
mod players;
mod repeats;
mod state;
mod switches;
mod tables;

pub use choices::Choices;
pub use option_set::OptionSet;
pub use state::State;

pub(crate) use board::Board;
pub(crate) use choices::Roll;
pub(crate) use columns::{ChoicesColumns, OptionColumns, StateColumns};
pub(crate) use masks::Masks;
pub(crate) use outcome::Step;
pub(crate) use repeats::Standstills;
pub(crate) use switches::{Switch, Switches, on};
pub(crate) use tables::{Table, Tables};
