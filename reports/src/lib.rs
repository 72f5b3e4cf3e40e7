//! The results of Trouble simulations: their statistics, and their renderings.
//!
//! Integer tallies come in, estimates with intervals are made from them in [`stats`], and each
//! kind of result renders as text for people and as a [`Table`] for programs.

mod board;
mod challenge;
mod html;
pub mod lab;
mod manifest;
mod rulebook;
mod sheet;
pub mod stats;
pub mod story;
mod strength;
mod table;
mod text;
pub mod tournament;
mod win_rates;

pub use board::{draw_board, options_table, options_text};
pub use challenge::Challenge;
pub use manifest::Manifest;
pub(crate) use rulebook::describe_changes;
pub use rulebook::{RuleSection, describe_rules, rules_text};
pub use strength::{Checkpoint, Grade, Hint, LearningCurve, Regret, Regrets, Solved};
pub use table::{Cell, Table};
pub use text::{counted, grouped, in_bytes, two_columns};
pub use win_rates::{Entrant, MatchResult, SeatResult, Split, WinRates};
