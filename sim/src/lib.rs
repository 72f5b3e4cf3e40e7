#![doc = include_str!("guide.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "cli")]
mod cli;
mod external;
mod front_door;
mod inputs;
mod journal;
mod room;
mod rule_file;
pub mod save;
#[cfg(feature = "cli")]
mod serve;
mod solve;
mod upgrade;

#[cfg(feature = "cli")]
pub use cli::{main, main_with};
pub use external::External;
pub use front_door::{Experiment, RuleSet};
pub use journal::Journal;
pub use lab::experiment::{Compare, Explain, Match, Regret, Replay, Test, Tournament, Train, Tune};
pub use lab::journal::Shard;
pub use lab::{
    Answer, Conformance, Ending, Error, ErrorKind, Event, Matchup, Results, Runner, Setup, Stop,
};
pub use solve::Solve;
pub use {trouble_bots as bots, trouble_engine as engine, trouble_lab as lab};

/// How results look, and the estimates in them.
pub mod reports {
    pub use trouble_reports::{Cell, Document, Report, Solved, Table};

    /// Estimates and their intervals.
    pub mod stats {
        pub use trouble_lab::stats::{BlockSums, CONFIDENCE, Estimate};
    }
}
