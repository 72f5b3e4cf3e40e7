//! `greedy`: the greedy capturer.

use trouble_engine::lanes::{Bits, Choices, Lanes, OptionSet, Policy, State};

use super::habits::{self, running};
use crate::Strategy;
use crate::features::knocked_back;

pub(super) fn strategy() -> Strategy {
    let summary = "Takes the capture that costs an opponent most. Otherwise it brings a peg out, \
                   or into the finish, or moves its front peg.";
    habits::strategy("greedy", summary, |_| Greedy)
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
        running(choices, options)
    }
}

/// Of the pegs that can be captured, those that would lose the most steps.
#[inline(always)]
fn costliest_victims<L: Lanes>(choices: &Choices<L>) -> Bits<L> {
    let state = choices.state();
    let landings = choices.landings(choices.all());
    // Bit `s` stands for a loss of `s + 1` steps, which is what a peg on step `s` loses by going home.
    let mut losses = state.bits(0);
    for rival in state.rivals() {
        let mut loss = state.pegs(rival) & state.seen_by(rival, landings);
        if state.has_knock_back() {
            let knocked = knocked_back(&state, rival, loss);
            loss = loss ^ knocked | (!knocked.is_empty()).then(knock_back_loss(&state, rival));
        }
        losses = losses | loss;
    }
    let most = losses.highest();
    let mut victims = state.bits(0);
    for rival in state.rivals() {
        let mut steps = most;
        if state.has_knock_back() {
            let knocked = knocked_back(&state, rival, state.track());
            steps = most & !knocked | most.meets(knock_back_loss(&state, rival)).then(knocked);
        }
        victims = victims | state.seen_by_mover(rival, state.pegs(rival) & steps);
    }
    victims
}

/// The bit for the steps that a rival's peg loses by being knocked back.
#[inline(always)]
fn knock_back_loss<L: Lanes>(state: &State<L>, rival: usize) -> Bits<L> {
    (state.start() << state.knock_back(rival)) >> 1
}
