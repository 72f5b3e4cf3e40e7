//! Search, and the evaluations at its leaves.

mod cache;
mod evaluation;
mod expectimax;
mod heuristic;
mod lookahead;
mod ranking;

pub use evaluation::{Evaluation, Values};
pub use expectimax::Expectimax;
pub use heuristic::Heuristic;
pub(crate) use lookahead::{Level, Lookahead};
