//! `expectimax`: the search, with the built-in evaluation.

use crate::{Expectimax, Heuristic, Parameter, Strategy};

/// Each level of the 2024 rules has about sixty times the positions of the one before, so at this
/// depth one decision there takes about half a second.
const MAX_DEPTH: u64 = 4;

pub(super) fn strategy() -> Strategy {
    let summary = "Looks ahead over every pop of both dice, with each player taking the option \
                   that is best for them.";
    let depth = Parameter::number("depth", "Pops to look ahead.", 0..=MAX_DEPTH, 1);
    Strategy::new("expectimax", summary, |game, arguments| {
        Ok(Expectimax::new(game, Heuristic::new(game), arguments.number("depth") as usize))
    })
    .with(depth)
}
