//! `random`: the baseline.

use trouble_engine::{Decision, Decisions};

use crate::bot::evenly;
use crate::{Bot, BotError, Odds, Strategy};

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

    fn odds(&mut self, decision: &Decision) -> Result<Option<Odds>, BotError> {
        Ok(Some(evenly(0..decision.options().len())))
    }

    fn picks_at_random(&self) -> bool {
        true
    }
}
