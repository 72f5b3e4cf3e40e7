//! The numbers of flags, with the mend for each kind that cannot be [read](typed).

use trouble_engine::{MAX_PLAYERS, typed};
use trouble_reports::grouped;

/// A whole number, whose range an experiment checks.
pub(super) fn whole(text: &str) -> Result<u64, &'static str> {
    let count: u128 =
        typed::whole(text).ok_or("write a whole number, such as 5000, 5_000, 5e3 or 5k")?;
    Ok(count.try_into().unwrap_or(u64::MAX))
}

/// A whole number from 1 to `MOST`.
pub(super) fn up_to<const MOST: u64>(text: &str) -> Result<u64, String> {
    let count = Some(whole(text)?).filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("it takes 1 to {}", grouped(MOST)))
}

pub(super) fn players(text: &str) -> Result<usize, &'static str> {
    let count = typed::whole(text).filter(|count| (2..=MAX_PLAYERS).contains(count));
    count.ok_or("a game has 2, 3 or 4 players")
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    typed::whole(text).ok_or_else(|| format!("write a whole number from 0 to {}", u64::MAX))
}

pub(super) fn port(text: &str) -> Result<u16, String> {
    typed::whole(text).ok_or_else(|| format!("write a whole number from 0 to {}", u16::MAX))
}

/// A number that need not be whole.
pub(super) fn amount(text: &str) -> Result<f64, &'static str> {
    typed::amount(text).ok_or("write a plain number, such as 7.5 or 1500")
}

pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    typed::share(text).ok_or("write a fraction such as 0.01, or a percentage such as 1%")
}
