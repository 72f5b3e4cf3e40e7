#![doc = include_str!("guide.md")]
#![forbid(unsafe_code)]

mod cli;
mod conformance;
mod course;
mod draft;
mod error;
mod external;
mod grading;
mod lab;
mod play;
mod replay;
mod rule_set;
mod serve;
mod state;
mod tournament;

pub use cli::main;
pub use conformance::Conformance;
pub use error::{Error, ErrorKind};
pub use play::{Matchup, Runner};
pub use rule_set::RuleSet;
pub use {trouble_bots as bots, trouble_engine as engine};

/// The results of matches, and their renderings: the stable part of `trouble-reports`.
pub mod reports {
    pub use trouble_reports::{
        Cell, Document, Entrant, MatchResult, Report, SeatResult, Split, Table, WinRates,
        draw_board,
    };

    /// Estimates and their intervals.
    pub mod stats {
        pub use trouble_reports::stats::{BlockSums, CONFIDENCE, Estimate};
    }
}
