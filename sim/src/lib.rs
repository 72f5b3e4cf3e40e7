#![doc = include_str!("guide.md")]
#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the commands use some parts"))]

#[cfg(feature = "cli")]
mod cli;
mod conformance;
mod draft;
mod error;
mod experiment;
mod external;
mod journal;
mod matchup;
mod replay;
mod rule_set;
mod runner;
#[cfg(feature = "cli")]
mod serve;
mod tally;

#[cfg(feature = "cli")]
pub use cli::{main, main_with};
pub use conformance::Conformance;
pub use error::{Error, ErrorKind};
pub use experiment::{
    Axis, Change, Compare, Ending, Experiment, Explain, Export, ExportSize, Match, Regret, Replay,
    Replayed, Results, Setup, Test, Tournament, Train, Trained, Tune, Tuned,
};
pub use external::External;
pub use journal::Journal;
pub use matchup::Matchup;
pub use rule_set::RuleSet;
pub use runner::{Event, Runner, Shard, Stop};
pub use {trouble_bots as bots, trouble_engine as engine};

/// Results, their statistics and their renderings: all of `trouble-reports`.
pub mod reports {
    pub use trouble_reports::*;

    /// Estimates and their intervals.
    pub mod stats {
        pub use trouble_reports::stats::*;
    }
}
