//! Single games: a [`Record`] of what happened, and the [`Story`] that a [`Judge`] makes of it.

mod judge;
mod record;
mod review;
mod story;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod wish;

pub use judge::Judge;
pub use record::Record;
pub use review::Account;
pub use story::{Chances, Offer, Play, Story};
pub use wish::{Wish, journey};
