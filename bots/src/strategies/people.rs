//! `small-child`, `child`, `adult` and `expert`: models of people, each stronger than the last.

use std::sync::Arc;

use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};

use super::habits::{self, Traffic, losing_ground, running};
use crate::features::danger;
use crate::learning::BuiltIn;
use crate::roles::{ADULT, CHILD, EXPERT, SMALL_CHILD};
use crate::{Cost, Strategy};

pub(super) fn strategies(built_in: Arc<BuiltIn>) -> [Strategy; 4] {
    let model = |name, age: Age, summary| habits::strategy(name, summary, move |_| age);
    let expert = "A model of an expert: judges each option's result, as expectimax:depth=0 does.";
    [
        model(
            SMALL_CHILD,
            Age::SmallChild,
            "A model of a small child: brings a peg out if it can, and otherwise moves any.",
        ),
        model(
            CHILD,
            Age::Child,
            "A model of a child: captures, brings a peg out or finishes one if it can, and \
             otherwise moves any.",
        ),
        model(
            ADULT,
            Age::Adult,
            "A model of an adult: takes short cuts, captures and extra pops, brings pegs out, \
             keeps out of reach, and runs the front peg.",
        ),
        Strategy::shared(EXPERT, expert, move |game, _| built_in.factory(EXPERT, game, 0))
            .with_cost(|_| Cost::Learns),
    ]
}

/// The three models that follow habits are one policy, so that their kernels are compiled once.
#[derive(Clone, Copy, PartialEq)]
enum Age {
    SmallChild,
    Child,
    Adult,
}

impl Policy for Age {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let (all, entries) = (choices.all(), choices.entries());
        let (captures, finishing) = (choices.captures(), choices.finishing());
        if *self != Self::Adult {
            let noticed = match self {
                Self::Child => all.prefer(captures).prefer(entries).prefer(finishing),
                _ => all.prefer(entries),
            };
            return noticed.prefer(choices.at_random());
        }
        let state = choices.state();
        let danger = Traffic::of(choices, (!state.holds_shield(0)).then(danger(&state)));
        let options = all
            .prefer(finishing & choices.backward())
            .avoid(losing_ground(choices))
            .prefer(choices.landing_on(state.warp_spaces()))
            .prefer(captures)
            .prefer(choices.popping_again())
            .prefer(entries)
            .prefer(danger.leaving & !danger.landing)
            .prefer(finishing)
            .avoid(danger.landing & !danger.leaving);
        running(choices, options)
    }
}
