//! Which option was taken in each game of a batch.

use crate::{Batch, Pop, Position};

/// An option that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TakenOption {
    /// Which pop of its game it was, from 1.
    pub number: u32,
    /// The position before the pop.
    pub position: Position,
    /// The pop.
    pub pop: Pop,
    /// Its index among the [options](crate::Game::options).
    pub option: usize,
}

impl Batch {
    /// Just before [`advance`](Self::advance): each lane that had at least so many options, with
    /// the option that was taken there.
    pub fn taken_options(&self, fewest_options: u32) -> impl Iterator<Item = (usize, TakenOption)> {
        let (columns, offered) = (&self.columns.choices, &self.columns.offered);
        let lanes = self
            .live
            .into_iter()
            .filter(move |&lane| offered.get(lane).count_ones() >= fewest_options);
        lanes.map(|lane| {
            let passed_over =
                offered.get(lane) & ((1 << columns.legal.get(lane).trailing_zeros()) - 1);
            let choice = TakenOption {
                number: self.pops(lane) + 1,
                position: columns.states.get(&self.game.masks, lane),
                pop: self.popped(lane),
                option: passed_over.count_ones() as usize,
            };
            (lane, choice)
        })
    }
}
