//! What a kernel knows of its game at compile time.
//!
//! The number of players is always known, so that loops over them unroll and positions stay in
//! registers. The more else is known, the more of the rules compile to nothing. Every shape adds to
//! the time that a build takes, so there are only those that many runs use.

/// `classic`, with any pegs, entry rolls and pegs to win.
pub(crate) const CLASSIC: u8 = 0;

/// `2024`, with any pegs, entry rolls and pegs to win.
pub(crate) const EDITION_2024: u8 = 1;

/// `warp`, with any pegs, entry rolls and pegs to win.
pub(crate) const WARP: u8 = 2;

/// Any rules on a track of up to 28 spaces, which fits one word with its finish.
pub(crate) const SHORT: u8 = 3;

/// Any rules on a longer track.
pub(crate) const LONG: u8 = 4;

/// A short track with only the common rules. With no Power Die there are half as many options to
/// keep track of.
pub(crate) const SHORT_PLAIN_DIE: u8 = 5;

/// A long track with only the common rules, and no Power Die.
pub(crate) const LONG_PLAIN_DIE: u8 = 6;

/// A short track with only the common rules, and a Power Die.
pub(crate) const SHORT_POWER_DIE: u8 = 7;

/// A long track with only the common rules, and a Power Die.
pub(crate) const LONG_POWER_DIE: u8 = 8;

pub(crate) const fn is_edition(shape: u8) -> bool {
    matches!(shape, CLASSIC | EDITION_2024 | WARP)
}

pub(crate) const fn is_long(shape: u8) -> bool {
    matches!(shape, LONG | LONG_PLAIN_DIE | LONG_POWER_DIE)
}
