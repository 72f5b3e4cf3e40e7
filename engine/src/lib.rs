//! The rules of Trouble, for one game or a vector of games.
//!
//! [`Rules`] and a number of players make a [`Game`], which lists the options of any
//! [`Position`] for any [`Pop`]:
//!
//! ```
//! use trouble_engine::{Game, Position, Preset};
//!
//! let rules = Preset::Classic.rules();
//! let position = Position::parse("h,h,h,8/h,h,h,0", &rules)?;
//! let game = Game::new(&rules, position.players())?;
//!
//! let options = game.options(&position, "6".parse()?);
//! assert_eq!(options[0].to_string(), "enter");
//! assert_eq!(options[1].to_string(), "8 to 14 capturing player 2");
//! assert_eq!(options[1].result().to_string(), "h,h,h,14/h,h,h,h");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Batch`] plays hundreds of games in lockstep, and a [`Frontier`] expands positions for a
//! search. All three run the same rules, which are stated once over the types in [`lanes`].

#![warn(missing_docs)]

mod asked;
mod backend;
mod batch;
mod builder;

mod dead_ends;
mod decision;
mod dice;
mod effects;
mod frontier;
mod game;
mod gathering;
mod intent;
mod kernel;
pub mod lanes;
mod listing;
mod mechanics;
mod moves;
mod notation;
mod policy;
mod pop;
mod position;
mod rules;
mod score;
mod seat;
mod signs;

mod spelling;
mod taken;
pub mod typed;

pub use backend::{Backend, BackendError};
pub use batch::{Batch, Ended, Outcome};
pub use builder::{PositionBuilder, PositionError};

pub use dead_ends::DeadEnds;
pub use decision::{AnswerError, Decision, Decisions};
pub use dice::{Dice, Luck};
pub use effects::Effect;
pub use frontier::{Frontier, Origin};
pub use game::Game;
pub use intent::Intent;
pub use moves::{Action, Again, Move, Options};
pub use pop::{Pop, PopError};
pub use position::{Place, Position};
pub use rules::{
    BackwardPastStart, Finish, Key, PlayersError, PopsAgainOn, Preset, Rules, RulesError, Scope,
    Setting, Settings, Shield, SixPopsAgain, Slide, Takes, TwoPlayerSeats, Value,
};
pub use score::{Detail, Scorecard, Scorer, SeatScore};
pub use seat::{BySeat, Seat, SeatSet};
pub use signs::{Face, SpaceKind};
pub use spelling::UnknownName;
pub use taken::TakenOption;

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 4;

/// The most spaces that a track can have.
pub const MAX_TRACK: usize = 56;

/// The largest number that a pop can give.
pub const MAX_NUMBER: u8 = 12;

/// The most sides that either die can have.
pub const MAX_SIDES: usize = 12;

/// The most options that a pop can give.
pub const MAX_OPTIONS: usize = 8;
