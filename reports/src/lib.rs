//! The results of Trouble simulations: their statistics, and their renderings.
//!
//! Integer tallies come in, estimates with intervals are made from them in [`stats`], and each
//! kind of result renders as text for people and as a [`Table`] for programs.
//!
//! Only what this documentation shows is stable. The hidden items serve the commands of
//! `trouble-sim`, which requires the very same version, and may change in any release. So may the
//! form that serde gives a type. Programs should read the files that those commands write.

#![forbid(unsafe_code)]

mod board;
mod challenge;
mod html;
mod manifest;
mod rulebook;
mod sheet;
pub mod stats;
pub mod story;
mod strength;
mod table;
mod text;
mod win_rates;

#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod tournament;

pub use board::draw_board;
pub use rulebook::{RuleSection, describe_rules, rules_text};
pub use table::Table;
pub use win_rates::{Entrant, MatchResult, SeatResult, Split, WinRates};

#[doc(hidden)]
pub use {
    board::{options_table, options_text},
    challenge::Challenge,
    manifest::Manifest,
    strength::{Grade, Hint, LearningCurve, Regrets, Solved},
    table::Cell,
    text::{counted, grouped, in_bytes, listed, two_columns},
};

pub(crate) use rulebook::describe_changes;
