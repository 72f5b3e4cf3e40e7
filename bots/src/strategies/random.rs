//! `random`: the baseline.

use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};

use crate::{Reflex, Strategy};

pub(super) fn strategy() -> Strategy {
    Strategy::new("random", "Picks any option, each with the same chance.", |_, _| {
        Ok(Reflex(Random))
    })
}

struct Random;

impl Policy for Random {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        choices.at_random()
    }
}
