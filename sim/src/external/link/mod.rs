//! Lines to and from a child, carried so that nothing it does can block `sim` or fill its memory.
//!
//! Waking another thread costs as much as several decisions, so where pipes can be polled the
//! worker does that itself. Elsewhere each pipe gets a thread.

#[cfg(unix)]
mod polled;
#[cfg(all(test, unix))]
mod tests;
#[cfg(any(not(unix), test))]
mod threaded;

#[cfg(unix)]
pub(super) use polled::Link;
#[cfg(not(unix))]
pub(super) use threaded::Link;

/// The longest line that a bot may write. The answer to a full batch takes under a kilobyte.
pub(super) const MAX_LINE: usize = 1 << 20;

/// What came of listening for a while.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Heard {
    /// A line that is not blank. The last one may lack its newline.
    Line(Vec<u8>),
    Nothing,
    /// More than [`MAX_LINE`] with no newline.
    TooMuch,
    End,
}
