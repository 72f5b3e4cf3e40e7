//! Bots for Trouble: the [`Bot`] trait, the built-in strategies, and the [`Registry`] that finds
//! them by name.
//!
//! ```
//! use trouble_bots::{Bot, BotError, Registry, Strategy};
//! use trouble_engine::{Decision, Game, Preset};
//!
//! struct Last;
//!
//! impl Bot for Last {
//!     fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
//!         Ok(decision.options().len() - 1)
//!     }
//! }
//!
//! let mut registry = Registry::standard();
//! registry.add(Strategy::new("last", "Takes the last option.", |_, _| Ok(Last)))?;
//!
//! let game = Game::new(&Preset::Classic.rules(), 2)?;
//! let bot: Box<dyn Bot> = registry.parse("last")?.prepare(&game)?.make(&game)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bot;
mod features;
mod forecast;
mod header;
mod huge_pages;
mod learning;
mod parameter;
mod registry;
pub mod roles;
mod search;
mod solving;
mod strategies;
mod strategy;

pub use bot::{Bot, BotError, Odds, Reflex};
pub use forecast::Forecast;
pub use learning::{Budget, Learned, Network, Training};
pub use parameter::{Arguments, Parameter};
pub use registry::{BotSpec, Registry, SpecError};
pub use search::{Evaluation, Expectimax, Heuristic, Values};
pub use solving::{Perfect, Play, Size, Solution, SolvedGame};
pub use strategy::{Cost, Factory, Strategy};
