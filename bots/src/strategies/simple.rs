//! The bots that follow [`Habits`]: `greedy`, `shield-hoarder`, and the models of people who do not
//! look ahead.

use trouble_engine::{Face, Game};

use super::habits::{Captures, Caution, Habits};
use crate::roles::{ADULT, CHILD, SMALL_CHILD};
use crate::{Cost, Reflex, Strategy};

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
    Strategy::new(name, summary, move |game, _| Ok(Reflex(habits(game)))).with_cost(|_| Cost::Quick)
}
