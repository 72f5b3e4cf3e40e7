//! Search, and the evaluations at its leaves.

mod evaluation;
mod expectimax;
mod heuristic;

pub use evaluation::{Evaluation, Values};
pub use expectimax::Expectimax;
pub use heuristic::Heuristic;
