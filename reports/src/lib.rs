//! The results of Trouble simulations: their statistics, and their renderings.
//!
//! Integer tallies come in, and estimates with intervals are made from them in [`stats`]. Each kind
//! of result is a [`Report`], which gives a [`Table`] for programs and a [`Document`] for people.
//!
//! The form that serde gives a type may change in any release.

#![forbid(unsafe_code)]

mod board;
mod charts;
mod document;
pub mod lab;
mod manifest;
mod report;
mod rulebook;
mod sheet;
pub mod stats;
pub mod story;
mod strength;
mod table;
mod test_result;
mod text;
pub mod tournament;
mod win_rates;

pub use board::{Moves, draw_board};
pub use document::Document;
pub use manifest::Manifest;
pub use report::Report;
pub use rulebook::{RuleSection, Rulebook, describe_rules};
pub use strength::{Grade, Hint, LearningCurve, Regrets, Solved};
pub use table::{Cell, Table};
pub use test_result::TestResult;
pub use text::{counted, grouped, in_bytes, listed, two_columns};
pub use win_rates::{Entrant, MatchResult, SeatResult, Split, WinRates};

pub(crate) use rulebook::describe_changes;
