//! `shield-hoarder`: gets the shield and makes the most of it.

use trouble_engine::Face;
use trouble_engine::lanes::{Bits, Choices, Lanes, OptionSet, Policy, State};

use super::habits::{self, Traffic, running};
use crate::Strategy;
use crate::features::danger;

pub(super) fn strategy() -> Strategy {
    let summary = "Takes the shield whenever it may. Without it, it seeks extra pops and keeps out \
                   of reach; with it, it brings pegs out and blocks opponents' starts. Where there \
                   is no shield it is the cautious player.";
    habits::strategy("shield-hoarder", summary, |game| ShieldHoarder {
        shield_exists: game.rules().has_face(Face::Shield),
    })
}

struct ShieldHoarder {
    shield_exists: bool,
}

impl Policy for ShieldHoarder {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let (state, mut options) = (choices.state(), choices.all());
        let holds_shield = state.holds_shield(0);
        let (mut seeking, mut spaces) = (options, danger(&state));
        if self.shield_exists {
            options = options.prefer(choices.shield());
            seeking = options.prefer(choices.popping_again());
            spaces = holds_shield.select(needed_starts(&state), spaces);
        }
        let traffic = Traffic::of(choices, spaces);
        let mut best = out_of_reach(choices, seeking, &traffic);
        if self.shield_exists {
            best = holds_shield.select(blockading(choices, options, &traffic), best);
        }
        running(choices, best)
    }
}

/// The starts of the opponents who have a peg at home.
#[inline(always)]
fn needed_starts<L: Lanes>(state: &State<L>) -> Bits<L> {
    let mut starts = state.bits(0);
    for rival in state.rivals() {
        if !state.are_partners(0, rival) {
            starts = starts | state.has_peg_at_home(rival).then(state.start_of(rival));
        }
    }
    starts
}

/// Rescues a threatened peg; or else finishes one, or brings one out, or lands out of reach.
#[inline(always)]
fn out_of_reach<L: Lanes>(
    choices: &Choices<L>,
    options: OptionSet<L>,
    danger: &Traffic<L>,
) -> OptionSet<L> {
    options
        .prefer(danger.leaving & !danger.landing)
        .prefer(choices.finishing())
        .prefer(choices.entries())
        .avoid(danger.landing)
}

/// Brings pegs out, and keeps them on the starts that rivals need: nobody may land on the holder's
/// pegs, so no peg can come out there.
#[inline(always)]
fn blockading<L: Lanes>(
    choices: &Choices<L>,
    options: OptionSet<L>,
    starts: &Traffic<L>,
) -> OptionSet<L> {
    options
        .prefer(choices.entries())
        .prefer(starts.landing)
        .avoid(starts.leaving)
        .prefer(choices.finishing())
}
