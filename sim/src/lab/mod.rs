//! The house-rule lab: plays many rule sets on shared dice, to compare them or to search them.

mod bench;
mod compare;
mod sweep;
mod tune;

pub(crate) use bench::{Bench, Cast, STYLES};
pub(crate) use sweep::{Axis, Grid};
pub(crate) use tune::{Effort, Search, Space};
