//! `thumb`: rules that a person can follow at the table, so that each can be measured.

use rand::seq::IndexedRandom;
use trouble_engine::{Action, Decision, Move, Place, Settings, UnknownName};

use crate::bot::evenly;
use crate::features::{has_spare_pegs, settings_of};
use crate::{Bot, BotError, Odds, Parameter, Strategy};

/// Scores an option, given the settings of whoever decides. It keeps those with the highest score.
type Rule = fn(&Decision, &Settings, &Move) -> i32;

/// With pegs to spare this comes first, since the other rules would often pass over a win.
const WIN: Rule = |_, _, option| option.result().winner().is_some().into();

const RULES: [(&str, Rule); 6] = [
    ("capture", |_, _, option| option.victim().is_some().into()),
    ("finish", |_, _, option| {
        matches!(option.action().ends(), Some((Place::Track(_), Place::Finish(_)))).into()
    }),
    ("safe", |decision, settings, option| -steps_at_risk(decision, settings, option)),
    ("enter", |_, _, option| (option.action() == Action::Enter).into()),
    ("front", |_, _, option| match option.action() {
        Action::Forward { from: Place::Track(step), .. }
        | Action::Swap { from: Place::Track(step), .. } => i32::from(step) + 1,
        _ => 0,
    }),
    ("rear", |_, _, option| match option.action() {
        Action::Forward { from: Place::Track(step), .. }
        | Action::Swap { from: Place::Track(step), .. } => -i32::from(step),
        Action::Enter => 1,
        _ => i32::MIN,
    }),
];

pub(super) fn strategy() -> Strategy {
    let summary = "Follows rules of thumb in order, and picks at random among the options left.";
    let values = "any of capture, finish, enter, safe, front and rear, joined by +";
    let all = "capture+finish+enter+safe+front";
    Strategy::new("thumb", summary, |game, arguments| {
        let rule = |name| UnknownName::look_up("rule of thumb", name, RULES).map_err(BotError::new);
        let first = has_spare_pegs(game).then_some(Ok(WIN));
        let rules = first.into_iter().chain(arguments.text("follow").split('+').map(rule));
        let by_seat = game.seats().map(|seat| settings_of(game, seat)).collect();
        Ok(Thumb { rules: rules.collect::<Result<_, _>>()?, by_seat })
    })
    .with(Parameter::text("follow", "The rules, the weightiest first.", values, all))
}

struct Thumb {
    rules: Vec<Rule>,
    by_seat: Vec<Settings>,
}

impl Thumb {
    /// The options that its rules leave.
    fn left(&self, decision: &Decision) -> Vec<usize> {
        let options = decision.options();
        let settings = &self.by_seat[decision.position().turn().index()];
        let mut left: Vec<usize> = (0..options.len()).collect();
        for rule in &self.rules {
            let score = |index: usize| rule(decision, settings, &options[index]);
            let best = left.iter().map(|&index| score(index)).max();
            left.retain(|&index| Some(score(index)) == best);
        }
        left
    }
}

impl Bot for Thumb {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        Ok(self.left(decision).choose(&mut decision.luck().rng()).copied().unwrap_or_default())
    }

    fn odds(&mut self, decision: &Decision) -> Result<Option<Odds>, BotError> {
        Ok(Some(evenly(self.left(decision).into_iter())))
    }
}

/// The steps that captures would cost the pegs which an option leaves within an opponent's reach.
fn steps_at_risk(decision: &Decision, settings: &Settings, option: &Move) -> i32 {
    let (game, mover, result) = (decision.game(), decision.position().turn(), option.result());
    let reach = if settings.protected { 0 } else { game.reach_of_opponents(&result, mover) };
    let at_risk = |peg| match peg {
        Place::Track(step) if reach >> step & 1 == 1 => {
            i32::from(settings.knock_back.unwrap_or(u8::MAX).min(step + 1))
        }
        _ => 0,
    };
    result.pegs(mover).map(at_risk).sum()
}
