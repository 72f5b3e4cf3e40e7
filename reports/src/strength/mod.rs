//! How well a game can be played: hints, solutions, regret and learning curves.

mod curve;
mod hint;
mod regret;
mod solved;

pub use hint::Hint;
pub use solved::Solved;
