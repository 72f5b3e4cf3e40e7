//! `random`: the baseline.

use trouble_engine::{Decision, Decisions};

use crate::{Bot, BotError, Strategy};

pub(super) fn strategy() -> Strategy {
    Strategy::new("random", "Picks any option, each with the same chance.", |_, _| Ok(Random))
}

struct Random;

impl Bot for Random {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        Ok(decision.luck().pick(decision.options()))
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        decisions.answer_at_random();
        Ok(())
    }

    fn picks_at_random(&self) -> bool {
        true
    }
}
