//! The results of Trouble simulations: their statistics, and their renderings.
//!
//! Integer tallies come in, and estimates with intervals are made from them in [`stats`]. Each kind
//! of result is a [`Report`], which gives a [`Table`] for programs and a [`Document`] for people.

#![forbid(unsafe_code)]

mod board;
mod charts;
mod digest;
mod document;
pub mod explanation;
pub mod lab;
mod manifest;
mod metric;
mod report;
mod rulebook;
mod sheet;
pub mod stats;
mod stored_rules;
pub mod story;
mod strength;
mod sums;
mod table;
mod test_result;
mod text;
pub mod tournament;
mod win_rates;

pub use board::{Moves, draw_board};
pub use digest::is_unedited_page;
pub use document::Document;
pub use manifest::Manifest;
pub use metric::Metric;
pub use report::{Listing, Report};
pub use rulebook::{RuleSection, Rulebook, describe_game, describe_rules};
pub use stored_rules::StoredRules;
pub use strength::{Grade, Hint, LearningCurve, Regrets, Solved};
pub use sums::{Counts, Outcomes, Scores};
pub use table::{Cell, Table};
pub use test_result::TestResult;
pub use text::{counted, grouped, in_bytes, listed, two_columns};
pub use win_rates::{Entrant, MatchResult, SeatResult, Split, WinRates};

pub(crate) use rulebook::describe_changes;
