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
pub(crate) use estimate::normal_critical;
pub use estimate::{CONFIDENCE, Estimate};
pub(crate) use families::{holm, simultaneous, widest_gap};
pub use grouped::{Grouped, Sums};
pub(crate) use histogram::Histogram;
pub(crate) use jackknife::Jackknife;
pub(crate) use ratings::{Field, Ratings, Seating};
pub(crate) use ratio::Ratio;
pub use sprt::{Sprt, Verdict};
