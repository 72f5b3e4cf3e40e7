//! Estimates and their intervals. `docs/results.md` gives the methods.

mod adjusted;
mod blocks;
mod estimate;
mod families;
mod grouped;
mod histogram;
mod jackknife;
mod ratings;
mod ratio;
mod sprt;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use adjusted::suspense;
pub use adjusted::{Adjusted, BlockScores, Score};
pub use blocks::BlockSums;
pub use estimate::{CONFIDENCE, ENOUGH_BLOCKS, Estimate, normal_critical};
pub use families::{holm, simultaneous, widest_gap};
pub use grouped::{GROUPS, Grouped};
pub use histogram::Histogram;
pub use jackknife::Jackknife;
pub(crate) use ratings::{Field, Ratings};
pub use ratio::Ratio;
pub use sprt::{Sprt, Verdict};
pub use sums::Sums;
pub(crate) use sums::{repeats, sums};
