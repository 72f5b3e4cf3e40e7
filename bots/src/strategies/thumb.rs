//! `thumb`: rules that a person can follow at the table, so that each can be measured.

use rand::seq::IndexedRandom;
use trouble_engine::{Action, Decision, Move, Place, UnknownName};

use crate::{Bot, BotError, Parameter, Strategy};

/// Scores an option. The rule keeps those with the highest score.
type Rule = fn(&Decision, &Move) -> i32;

const RULES: [(&str, Rule); 6] = [
    ("capture", |_, option| option.victim().is_some().into()),
    ("finish", |_, option| {
        matches!(option.action().ends(), Some((Place::Track(_), Place::Finish(_)))).into()
    }),
    ("safe", |decision, option| -steps_at_risk(decision, option)),
    ("enter", |_, option| (option.action() == Action::Enter).into()),
    ("front", |_, option| match option.action() {
        Action::Forward { from: Place::Track(step), .. } => i32::from(step) + 1,
        _ => 0,
    }),
    ("rear", |_, option| match option.action() {
        Action::Forward { from: Place::Track(step), .. } => -i32::from(step),
        Action::Enter => 1,
        _ => i32::MIN,
    }),
];

pub(super) fn strategy() -> Strategy {
    let summary = "Follows rules of thumb in order, and picks at random among the options left.";
    let values = "any of capture, finish, enter, safe, front and rear, joined by +";
    let all = "capture+finish+enter+safe+front";
    Strategy::new("thumb", summary, |_, arguments| {
        let rule = |name| UnknownName::look_up("rule of thumb", name, RULES).map_err(BotError::new);
        arguments.text("follow").split('+').map(rule).collect::<Result<_, _>>().map(Thumb)
    })
    .with(Parameter::text("follow", "The rules, the weightiest first.", values, all))
}

struct Thumb(Vec<Rule>);

impl Bot for Thumb {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let options = decision.options();
        let mut left: Vec<usize> = (0..options.len()).collect();
        for rule in &self.0 {
            let best = left.iter().map(|&index| rule(decision, &options[index])).max();
            left.retain(|&index| Some(rule(decision, &options[index])) == best);
        }
        Ok(left.choose(&mut decision.luck().rng()).copied().unwrap_or_default())
    }
}

/// The steps, counted from home, of the pegs that an option leaves within a rival's reach.
fn steps_at_risk(decision: &Decision, option: &Move) -> i32 {
    let (game, mover, result) = (decision.game(), decision.position().turn(), option.result());
    let reach = game.reach_of_opponents(&result, mover);
    let at_risk = |peg| match peg {
        Place::Track(step) if reach >> step & 1 == 1 => Some(i32::from(step) + 1),
        _ => None,
    };
    result.pegs(mover).filter_map(at_risk).sum()
}
