//! What a kernel knows of its game at compile time.
//!
//! The number of players is always known, so that loops over them unroll and positions stay in
//! registers. For the two editions the switches are known too, so the rules that they do not use
//! compile to nothing.

/// A short track with the switches of `classic`.
pub(crate) const CLASSIC: u8 = 0;
/// A short track with the switches of `2024`.
pub(crate) const EDITION_2024: u8 = 1;
/// Any rules on a track of up to 28 spaces, which fits one word with its finish.
pub(crate) const SHORT: u8 = 2;
/// Any rules on any track.
pub(crate) const LONG: u8 = 3;
