//! The order in which an expansion takes the pops, and which of them may share their results.

use crate::mechanics::Switch;
use crate::{Face, Game, MAX_SIDES, Pop};

/// The place among the blank pops that stands for there being no such pop.
pub(super) const NO_BLANK: usize = MAX_SIDES;

/// The pops of a game, with the blank ones first so that the others can refer to them.
pub(super) struct Plan {
    pub(super) pops: Vec<PlannedPop>,
    /// Where the blank pops begin in [`Game::pops`], which lists them last.
    pub(super) first_blank: usize,
}

#[derive(Clone, Copy)]
pub(super) struct PlannedPop {
    pub(super) pop: Pop,
    /// Its place in [`Game::pops`].
    pub(super) index: usize,
    /// The places among the blank pops of its number, and of its second number.
    pub(super) same_number: usize,
    pub(super) second_number: usize,
    /// Whether the pop before has its face, and neither has a number that frees or counts as a six.
    pub(super) is_like_the_last: bool,
}

impl Plan {
    pub(super) fn of(game: &Game) -> Self {
        let pops = game.pops();
        let first_blank = pops.partition_point(|(pop, _)| pop.face != Face::Blank);
        let blank = |number| pops[first_blank..].iter().position(|(pop, _)| pop.number == number);
        let freeing = u32::from(game.masks.on.has(Switch::OneFreesOpponents)) << 1;
        let special = freeing | game.tables.sixes();
        let is_ordinary = |pop: Pop| pop.numbers().all(|number| special >> number & 1 == 0);
        let planned = |index: usize| {
            let (pop, last) = (pops[index].0, index.checked_sub(1).map(|last| pops[last].0));
            PlannedPop {
                pop,
                index,
                same_number: blank(pop.number).unwrap_or(NO_BLANK),
                second_number: pop.second_number().and_then(blank).unwrap_or(NO_BLANK),
                is_like_the_last: is_ordinary(pop)
                    && last.is_some_and(|last| last.face == pop.face && is_ordinary(last)),
            }
        };
        Self {
            pops: (first_blank..pops.len()).chain(0..first_blank).map(planned).collect(),
            first_blank,
        }
    }
}
