//! Which option was taken in each game of a batch.

use crate::{Batch, Pop, Position};

/// An option that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Which pop of its game it was, from 1.
    pub number: u32,
    /// The position before the pop.
    pub position: Position,
    /// The pop.
    pub pop: Pop,
    /// Its index among the [options](crate::Game::options).
    pub option: usize,
}

/// Sees the options of a [`Batch`] before they are answered, and so can tell which were taken.
#[derive(Clone, Debug, Default)]
pub struct Witness {
    /// Each lane that it follows in this round, with its options.
    offers: Vec<(usize, u128)>,
}

impl Witness {
    /// Call this just after [`Batch::pop`]. It follows the games with at least so many options.
    pub fn see(&mut self, batch: &Batch, fewest_options: u32) {
        let offers = batch.live.into_iter().map(|lane| (lane, batch.columns.choices.options(lane)));
        self.offers.clear();
        self.offers.extend(offers.filter(|(_, options)| options.count_ones() >= fewest_options));
    }

    /// Once all have answered, and before [`Batch::advance`]: each such lane, with its choice.
    pub fn choices(&self, batch: &Batch) -> impl Iterator<Item = (usize, Choice)> {
        let columns = &batch.columns.choices;
        self.offers.iter().map(move |&(lane, offered)| {
            let passed_over = offered & ((1 << columns.options(lane).trailing_zeros()) - 1);
            let choice = Choice {
                number: batch.pops(lane) + 1,
                position: columns.states.get(&batch.game.masks, lane),
                pop: batch.popped(lane),
                option: passed_over.count_ones() as usize,
            };
            (lane, choice)
        })
    }
}
