//! How the results of Trouble simulations look.
//!
//! Each kind of result is a [`Report`], which gives a [`Table`] for programs and a [`Document`] for
//! people. [`files`] lists what its folder holds.

#![forbid(unsafe_code)]

mod board;
mod charts;
pub mod command;
mod comparison;
mod document;
mod explanation;
pub mod export;
pub mod files;
mod lesson;
mod metric;
pub mod narration;
mod people;
mod report;
mod rule_file;
mod rulebook;
pub mod story;
mod strength;
mod table;
mod test_result;
mod text;
pub mod tournament;
mod tuning;
mod win_rates;

pub use board::{Moves, draw_board};
pub use charts::picture_of;
pub use document::Document;
pub use report::{Listing, Report};
pub use rule_file::rule_file;
pub use rulebook::{RuleSection, Rulebook, dead_end_notes, describe_changes, describe_rules};
pub use strength::{Hint, Solved};
pub use table::{Cell, Table, TableBuilder};
pub use text::wrapped;
pub use trouble_lab::words::{counted, grouped, in_bytes, listed};
