//! `shield-hoarder`: gets the shield and makes the most of it.

use trouble_engine::Face;
use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};

use super::with_front_peg;
use crate::features::reach;
use crate::{Reflex, Strategy};

pub(super) fn strategy() -> Strategy {
    let summary = "Takes the shield whenever it may. Without it, it seeks extra pops and keeps out \
                   of reach; with it, it brings pegs out and blocks opponents' starts. Where there \
                   is no shield it is the cautious player.";
    Strategy::new("shield-hoarder", summary, |game, _| {
        Ok(Reflex(ShieldHoarder { shield_exists: game.rules().faces().contains(&Face::Shield) }))
    })
}

struct ShieldHoarder {
    shield_exists: bool,
}

impl Policy for ShieldHoarder {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let options = if self.shield_exists {
            let options = choices.all().prefer(choices.shield());
            let seeking = out_of_reach(choices, options.prefer(choices.popping_again()));
            choices.state().holds_shield(0).select(blockading(choices, options), seeking)
        } else {
            out_of_reach(choices, choices.all())
        };
        with_front_peg(choices, options)
    }
}

/// Rescues a threatened peg; or else finishes one, or brings one out, or lands out of reach.
#[inline(always)]
fn out_of_reach<L: Lanes>(choices: &Choices<L>, options: OptionSet<L>) -> OptionSet<L> {
    let state = choices.state();
    let mut danger = state.bits(0);
    for rival in state.rivals() {
        danger = danger | reach(&state, rival);
    }
    let into_danger = choices.landing_on(danger);
    options
        .prefer(choices.leaving(danger) & !into_danger)
        .prefer(choices.finishing())
        .prefer(choices.entries())
        .avoid(into_danger)
}

/// Brings pegs out, and keeps them on the starts of rivals who have a peg at home: nobody may
/// land on the holder's pegs, so that peg cannot come out.
#[inline(always)]
fn blockading<L: Lanes>(choices: &Choices<L>, options: OptionSet<L>) -> OptionSet<L> {
    let state = choices.state();
    let mut starts = state.bits(0);
    for rival in state.rivals() {
        starts = starts | state.has_peg_at_home(rival).then(state.start_of(rival));
    }
    options
        .prefer(choices.entries())
        .prefer(choices.landing_on(starts))
        .avoid(choices.leaving(starts))
        .prefer(choices.finishing())
}
