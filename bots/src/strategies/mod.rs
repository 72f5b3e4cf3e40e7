//! The built-in strategies, a file for each.

mod casual;
mod expectimax;
mod greedy;
mod mcts;
mod perfect;
mod random;
mod shield_hoarder;
mod thumb;

use std::sync::Arc;

use trouble_engine::lanes::{Choices, Lanes, OptionSet};

use crate::Strategy;
use crate::learning::BuiltIn;

pub(crate) fn all() -> Vec<Strategy> {
    let built_in = Arc::new(BuiltIn::default());
    vec![
        random::strategy(),
        greedy::strategy(),
        shield_hoarder::strategy(),
        expectimax::strategy(built_in.clone()),
        mcts::strategy(),
        perfect::strategy(),
        thumb::strategy(),
        casual::strategy(built_in),
    ]
}

/// Of `options`, the one that gets the front peg on the track farthest.
#[inline(always)]
fn with_front_peg<L: Lanes>(choices: &Choices<L>, options: OptionSet<L>) -> OptionSet<L> {
    let options = options.avoid(choices.backward() | choices.warping_back());
    let front = (options.sources() & choices.state().track()).highest();
    options.prefer(choices.leaving(front)).prefer(choices.adding_one())
}
