//! `casual`: a good player whose mind wanders.

use std::sync::Arc;

use trouble_engine::{Decision, Decisions};

use crate::bot::evenly;
use crate::learning::BuiltIn;
use crate::{Bot, BotError, Odds, Parameter, Strategy};

pub(super) fn strategy(built_in: Arc<BuiltIn>) -> Strategy {
    let summary = "Plays well, as expectimax:depth=0 does, but at random in some of its choices.";
    Strategy::shared("casual", summary, move |game, arguments| {
        let slips = arguments.fraction("slips");
        Ok(built_in
            .factory("casual", game, 0)?
            .wrapping(move |_, careful| Casual { slips, careful }))
    })
    .with(Parameter::fraction(
        "slips",
        "The share of its choices that it makes at random.",
        0.25,
    ))
}

struct Casual {
    slips: f64,
    careful: Box<dyn Bot>,
}

impl Bot for Casual {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        match decision.luck().happens(self.slips) {
            true => Ok(decision.luck().pick(decision.options())),
            false => self.careful.choose(decision),
        }
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        for lane in decisions.lanes() {
            if decisions.luck(lane).happens(self.slips) {
                let index = decisions.pick(lane);
                decisions.answer(lane, index)?;
            }
        }
        self.careful.choose_batch(decisions)
    }

    fn odds(&mut self, decision: &Decision) -> Result<Option<Odds>, BotError> {
        let mut odds = evenly(0..decision.options().len()).map(|share| share * self.slips);
        odds[self.careful.choose(decision)?] += 1.0 - self.slips;
        Ok(Some(odds))
    }
}
