//! `thumb`: rules that a person can follow at the table, so that each can be measured.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use trouble_engine::lanes::{Choices, Lanes, Num, OptionSet, Policy, State};
use trouble_engine::{Decision, Decisions, Luck, MAX_OPTIONS, UnknownName};

use crate::bot::evenly;
use crate::features::has_spare_pegs;
use crate::{Bot, BotError, Cost, Odds, Parameter, Strategy};

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// With pegs to spare this comes first, since the other rules would often pass over a win.
    Win,
    Capture,
    Finish,
    Safe,
    Enter,
    Front,
    Rear,
}

const RULES: [(&str, Rule); 6] = [
    ("capture", Rule::Capture),
    ("finish", Rule::Finish),
    ("safe", Rule::Safe),
    ("enter", Rule::Enter),
    ("front", Rule::Front),
    ("rear", Rule::Rear),
];

pub(super) fn strategy() -> Strategy {
    let summary = "Follows rules of thumb in order, and picks at random among the options left.";
    let values = "any of capture, finish, enter, safe, front and rear, joined by +";
    let all = "capture+finish+enter+safe+front";
    Strategy::new("thumb", summary, |game, arguments| {
        let rule = |name| UnknownName::look_up("rule of thumb", name, RULES).map_err(BotError::new);
        let first = has_spare_pegs(game).then_some(Ok(Rule::Win));
        let rules = first.into_iter().chain(arguments.text("follow").split('+').map(rule));
        rules.try_collect().map(Thumb)
    })
    .with_cost(|_| Cost::Quick)
    .with(Parameter::text("follow", "The rules, the weightiest first.", values, all))
}

struct Thumb(Vec<Rule>);

impl Bot for Thumb {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let left = decision.preferred_by(self).collect_vec();
        Ok(left[pick(decision.luck(), left.len())])
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        decisions.answer_among(self, pick);
        Ok(())
    }

    fn odds(&mut self, decision: &Decision) -> Result<Option<Odds>, BotError> {
        Ok(Some(evenly(decision.preferred_by(self).collect_vec().into_iter())))
    }
}

/// One of the options that are `left`, at random.
fn pick(luck: Luck, left: usize) -> usize {
    let indices: [usize; MAX_OPTIONS] = std::array::from_fn(|index| index);
    indices[..left].choose(&mut luck.rng()).copied().unwrap_or_default()
}

impl Policy for Thumb {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let mut options = choices.all();
        let forward = choices.leaving(choices.state().track()) & !choices.backward();
        for &rule in &self.0 {
            let sources = (options & forward).sources();
            options = options.prefer(match rule {
                Rule::Capture => choices.captures(),
                Rule::Finish => choices.finishing(),
                Rule::Enter => choices.entries(),
                Rule::Front => forward & choices.leaving(sources.highest()),
                Rule::Rear => (options & choices.entries())
                    .is_empty()
                    .select(forward & choices.leaving(sources.lowest()), choices.entries()),
                Rule::Win | Rule::Safe => choices.cheapest(
                    options,
                    #[inline(always)]
                    |result| match rule {
                        Rule::Win => (!result.is_won()).count(),
                        _ => steps_at_risk(result),
                    },
                ),
            });
        }
        options
    }
}

/// The steps that captures would cost the mover's pegs which are within an opponent's reach.
#[inline(always)]
fn steps_at_risk<L: Lanes>(state: &State<L>) -> Num<L> {
    let mut pegs = (!state.is_protected(0)).then(state.pegs(0) & state.opponents_reach());
    let knock_back = state.knock_back(0);
    let most = knock_back.equals(0).select(state.num(u64::BITS), knock_back);
    let mut steps = state.num(0);
    // Stopping after the last peg would be slower, since no processor could foresee when.
    for _ in 0..4 {
        let peg = pegs.lowest();
        steps = steps + peg.step_from_one().min(most);
        pegs = pegs ^ peg;
    }
    steps
}
