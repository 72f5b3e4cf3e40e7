//! Branch-free values with one *lane* for each game, for bots that work on many games at once.
//!
//! Code that is generic over [`Lanes`] compiles to plain integers for one game, and to vector
//! instructions for many. It computes with [`Num`], [`Flag`] and [`Bits`], and sees its games
//! as a [`State`] or as [`Choices`]. To use it, implement [`Policy`] or [`Visitor`].
//!
//! Every function that touches lanes must be `#[inline(always)]`, and no closure may: only
//! inlined code is compiled for the instruction set that is chosen at run time. A slip gives
//! the right answer ten times slower, which the project's `.ci/inlining` finds in a binary.

mod bits;
mod column;
mod each;
mod lane_set;
mod num;
mod pair;
mod register;
mod scalar;
pub(crate) mod shape;
#[cfg(target_arch = "x86_64")]
mod skylake;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use bits::Bits;
pub use num::{Flag, Num};
pub use register::Lanes;

pub use crate::frontier::Visitor;
pub use crate::mechanics::{Choices, OptionSet, State};
pub use crate::policy::Policy;

pub use crate::{each_player, each_rival};
pub(crate) use column::{BitsColumn, Chosen, Column, Permuted, Places, Scattered, vectors};
pub(crate) use lane_set::{LaneSet, Members};
pub(crate) use num::{Blend, Operand};
pub(crate) use pair::Pair;
pub(crate) use register::InstructionSet;
pub(crate) use scalar::Scalar;
#[cfg(target_arch = "x86_64")]
pub(crate) use skylake::Skylake;

/// The lanes in the widest vector. Columns are a whole number of these.
pub(crate) const WIDEST: usize = 16;

/// The games in a batch: few enough that the columns stay in the first-level cache.
pub(crate) const LANES: usize = 16 * WIDEST;
