//! Experiments in Trouble: who plays whom, on every core, tallied in integers.
//!
//! ```
//! use trouble_bots::Registry;
//! use trouble_engine::Preset;
//! use trouble_reports::stats::CONFIDENCE;
//! use trouble_sim::{Matchup, RuleSet, Runner};
//!
//! let registry = Registry::standard();
//! let bots = [registry.parse("greedy")?, registry.parse("random")?];
//! let seed = 7;
//! let matchup = Matchup::new(&RuleSet::from(Preset::Classic), &bots, seed)?;
//!
//! let result = Runner::default().play_match(&matchup, 10_000)?;
//! let greedy = result.entrants[0].wins.rate(CONFIDENCE).unwrap();
//! assert!(greedy.value > 0.6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`main`] is the whole command line, for a program that adds bots of its own.

mod cli;
mod conformance;
mod error;
mod external;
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
pub use {trouble_bots as bots, trouble_engine as engine, trouble_reports as reports};
