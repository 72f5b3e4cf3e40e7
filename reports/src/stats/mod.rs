//! Estimates and their intervals. `docs/results.md` gives the methods.

mod blocks;
mod estimate;
mod families;
mod grouped;
mod histogram;
mod jackknife;
mod ratings;
mod ratio;
mod sprt;
#[cfg(test)]
mod tests;

pub use blocks::BlockSums;
pub(crate) use blocks::ENOUGH_BLOCKS;
pub use estimate::{CONFIDENCE, Estimate, wilson};
pub use families::{holm, simultaneous, widest_gap};
pub use grouped::{Grouped, Sums};
pub use histogram::Histogram;
pub use jackknife::Jackknife;
pub(crate) use ratings::{Field, Ratings, Seating};
pub use ratio::Ratio;
pub use sprt::{Sprt, Verdict};
