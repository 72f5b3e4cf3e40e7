//! `greedy`: the greedy capturer.

use trouble_engine::lanes::{Bits, Choices, Lanes, OptionSet, Policy};

use super::with_front_peg;
use crate::{Reflex, Strategy};

pub(super) fn strategy() -> Strategy {
    let summary = "Takes the capture that costs an opponent most. Otherwise it brings a peg out, \
                   or into the finish, or moves its front peg.";
    Strategy::new("greedy", summary, |_, _| Ok(Reflex(Greedy)))
}

pub(super) struct Greedy;

impl Policy for Greedy {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let options = choices
            .all()
            .prefer(choices.landing_on(costliest_victims(choices)))
            .prefer(choices.entries())
            .prefer(choices.finishing());
        with_front_peg(choices, options)
    }
}

/// Of the pegs that can be captured, those that have come farthest from their own start.
#[inline(always)]
fn costliest_victims<L: Lanes>(choices: &Choices<L>) -> Bits<L> {
    let state = choices.state();
    let landings = choices.landings(choices.all());
    let mut steps_lost = state.bits(0);
    for rival in state.rivals() {
        steps_lost = steps_lost | (state.pegs(rival) & state.seen_by(rival, landings));
    }
    let most = steps_lost.highest();
    let mut victims = state.bits(0);
    for rival in state.rivals() {
        victims = victims | state.seen_by_mover(rival, state.pegs(rival) & most);
    }
    victims
}
