//! The built-in strategies, a file for each.

mod expectimax;
mod greedy;
mod mcts;
mod perfect;
mod random;
mod shield_hoarder;
mod thumb;

use trouble_engine::lanes::{Choices, Lanes, OptionSet};

use crate::Strategy;

pub(crate) fn all() -> Vec<Strategy> {
    vec![
        random::strategy(),
        greedy::strategy(),
        shield_hoarder::strategy(),
        expectimax::strategy(),
        mcts::strategy(),
        perfect::strategy(),
        thumb::strategy(),
    ]
}

/// Of `options`, the one that gets the front peg on the track farthest.
#[inline(always)]
fn with_front_peg<L: Lanes>(choices: &Choices<L>, options: OptionSet<L>) -> OptionSet<L> {
    let options = options.avoid(choices.backward());
    let front = (options.sources() & choices.state().track()).highest();
    options.prefer(choices.leaving(front)).prefer(choices.adding_one())
}
