//! Estimates and their intervals. `docs/results.md` gives the methods.

mod blocks;
mod estimate;

pub use blocks::BlockSums;
pub use estimate::{CONFIDENCE, Estimate, wilson};
