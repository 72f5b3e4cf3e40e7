//! `casual`: a good player whose mind wanders.

use std::sync::Arc;

use rand::RngExt;
use trouble_engine::{Decision, Decisions, Luck};

use crate::learning::{BuiltIn, Source};
use crate::{Bot, BotError, Expectimax, Factory, Learned, Parameter, Strategy};

const QUICK_STUDY: &str = "casual has no weights of its own for these rules, so it uses an \
    evaluation learned on the spot by some brief self-play.";

pub(super) fn strategy(built_in: Arc<BuiltIn>) -> Strategy {
    let summary = "Plays well, as expectimax:depth=0 does, but at random in some of its choices.";
    Strategy::shared("casual", summary, move |game, arguments| {
        let (slips, (network, source)) = (arguments.fraction("slips"), built_in.network(game)?);
        let fingerprint = network.fingerprint();
        let factory = Factory::new(move |game| {
            Ok(Casual { slips, careful: Expectimax::new(game, Learned::new(game, &network), 0) })
        });
        let factory = factory.with_fingerprint(fingerprint);
        Ok(if source == Source::QuickStudy { factory.with_note(QUICK_STUDY) } else { factory })
    })
    .with(Parameter::fraction(
        "slips",
        "The share of its choices that it makes at random.",
        0.25,
    ))
}

struct Casual {
    slips: f64,
    careful: Expectimax<Learned>,
}

impl Casual {
    fn slips_with(&self, luck: Luck) -> bool {
        luck.rng().random_bool(self.slips)
    }
}

impl Bot for Casual {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        match self.slips_with(decision.luck()) {
            true => Ok(decision.luck().pick(decision.options())),
            false => self.careful.choose(decision),
        }
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        for lane in decisions.lanes() {
            if self.slips_with(decisions.luck(lane)) {
                let index = decisions.luck(lane).pick(decisions.get(lane).options());
                decisions.answer(lane, index)?;
            }
        }
        self.careful.choose_batch(decisions)
    }
}
