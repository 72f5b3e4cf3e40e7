//! Experiments in Trouble: who plays whom, tallied in integers, with results as plain values.
//!
//! An [`Experiment`] holds all that decides its [`Results`], and a [`Runner`] says how it is run.
//! Each module uses only those before it in this list:
//!
//! | module | job |
//! |---|---|
//! | [`stats`] | estimates and their intervals, from sums |
//! | [`metric`] | what can be measured of a rule set or a bot |
//! | [`matchup`] | some bots under one rule set: their seats, and their failures |
//! | [`game`] | single games: recorded, and judged |
//! | [`env`](mod@env) | games that wait for an agent |
//! | [`protocol`] | the messages of a bot that is a program |
//! | [`tally`] | the game loop, and what it counts |
//! | [`journal`] | the tallies of a run so far |
//! | [`runner`] | threads, progress and stopping |
//! | [`experiment`] | each kind of question, and its answer |

#![forbid(unsafe_code)]

mod conformance;
pub mod env;
mod error;
pub mod experiment;
pub mod game;
pub mod journal;
pub mod matchup;
pub mod metric;
pub mod protocol;
mod rule_set;
pub mod rule_text;
pub mod runner;
mod seed;
pub mod stats;
mod stored_rules;
pub mod tally;
pub mod words;

pub use conformance::{Conformance, ask_again};
pub use error::{Error, ErrorKind, Incident};
pub use experiment::{Answer, Ending, Experiment, Results, Setup};
pub use matchup::Matchup;
pub use rule_set::RuleSet;
pub use runner::{Event, Runner, Stop};
pub use seed::fresh_seed;
pub use stored_rules::{StoredRules, keys_of, settings_of};
