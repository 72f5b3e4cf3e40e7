//! The bots that follow [`Habits`]: `greedy`, `shield-hoarder`, and the models of people who do not
//! look ahead.

use itertools::Itertools;
use trouble_engine::{Decision, Decisions, Dice, Face, Game};

use super::habits::{Captures, Caution, Habits};
use crate::bot::evenly;
use crate::roles::{ADULT, CHILD, SMALL_CHILD};
use crate::{Bot, BotError, Cost, Odds, Reflex, Strategy};

pub(super) fn greedy() -> Strategy {
    let summary = "Takes the capture that costs an opponent most. Otherwise it brings a peg out, \
                   or into the finish, or moves its front peg.";
    following("greedy", summary, greedy_habits)
}

pub(super) fn greedy_habits(game: &Game) -> Habits {
    Habits { captures: Captures::Costliest, finishes: true, runs: true, ..Habits::fewest(game) }
}

pub(super) fn shield_hoarder() -> Strategy {
    let summary = "Takes the shield whenever it may. Without it, it seeks extra pops and keeps out \
                   of reach; with it, it brings pegs out and blocks opponents' starts. Where there \
                   is no shield it is the cautious player.";
    following("shield-hoarder", summary, |game| Habits {
        hoards_shield: game.rules().has_face(Face::Shield),
        seeks_extra_pops: game.rules().has_face(Face::Shield),
        caution: Caution::Great,
        runs: true,
        ..Habits::fewest(game)
    })
}

pub(super) fn small_child() -> Strategy {
    let summary = "A model of a small child: brings a peg out if it can, and otherwise moves any.";
    following(SMALL_CHILD, summary, Habits::fewest)
}

pub(super) fn child() -> Strategy {
    let summary = "A model of a child: captures, brings a peg out or finishes one if it can, and \
                   otherwise moves any.";
    following(CHILD, summary, |game| Habits {
        captures: Captures::Any,
        finishes: true,
        ..Habits::fewest(game)
    })
}

pub(super) fn adult() -> Strategy {
    let summary = "A model of an adult: takes short cuts, captures and extra pops, brings pegs out, \
                   keeps out of reach, and runs the front peg.";
    following(ADULT, summary, |game| Habits {
        takes_short_cuts: true,
        captures: Captures::Any,
        seeks_extra_pops: true,
        caution: Caution::Some,
        runs: true,
        ..Habits::fewest(game)
    })
}

fn following(name: &str, summary: &str, habits: fn(&Game) -> Habits) -> Strategy {
    Strategy::new(name, summary, move |game, _| Ok(Simple(Reflex(habits(game)))))
        .with_cost(|_| Cost::Quick)
}

struct Simple(Reflex<Habits>);

impl Bot for Simple {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.0.choose(decision)
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        self.0.choose_batch(decisions)
    }

    /// Its only luck is one pick among all options, so it is asked once with each pick.
    fn odds(&mut self, decision: &Decision) -> Result<Option<Odds>, BotError> {
        let (Self(reflex), game, options) = (self, decision.game(), decision.options());
        let lucks = (0..).map(|block| Dice::new(0, block).pop(game).1);
        let picks = lucks.unique_by(|luck| luck.pick(options)).take(options.len());
        let ask = |luck| Decision::new(game, *decision.position(), decision.pop(), luck);
        let answers = picks.map(|luck| ask(luck).answer_of(reflex));
        Ok((!reflex.0.runs).then(|| evenly(answers.collect_vec().into_iter())))
    }
}
