//! Where the pegs of a handicap begin, in words.

use itertools::Itertools;
use trouble_engine::{Place, Position, Seat};

use crate::text::{capitalised, counted, listed};

/// As in `Player 1 (Red) begins with 1 peg on their start. All other pegs begin at home.`
pub(super) fn in_words(opening: &Position, names: &[String]) -> String {
    let of_player = |seat: Seat| {
        let pegs = pegs_in_words(opening, seat)?;
        Some(format!("{} begins with {pegs}. ", capitalised(&names[seat.index()])))
    };
    let seats = || Seat::all(opening.players());
    let placed: String = seats().filter_map(of_player).collect();
    let rest = match seats().flat_map(|seat| opening.pegs(seat)).contains(&Place::Home) {
        true if placed.is_empty() => "All pegs begin at home.",
        true => "All other pegs begin at home.",
        false => "",
    };
    (placed + rest).trim_end().to_owned()
}

/// A player's pegs that are not at home, if there are any.
pub(crate) fn pegs_in_words(opening: &Position, seat: Seat) -> Option<String> {
    let (finished, out): (Vec<_>, Vec<_>) = opening
        .pegs(seat)
        .filter(|&at| at != Place::Home)
        .partition(|at| matches!(at, Place::Finish(_)));
    let one = |at| format!("1 peg {}", place(at));
    let mut pegs = out.into_iter().map(one).collect_vec();
    if finished.len() > 1 && finished[0] == Place::Finish(5 - finished.len() as u8) {
        pegs.push(format!("{} pegs at the far end of their finish", finished.len()));
    } else {
        pegs.extend(finished.into_iter().map(one));
    }
    (!pegs.is_empty()).then(|| listed(pegs, "and"))
}

fn place(place: Place) -> String {
    match place {
        Place::Home => "at home".to_owned(),
        Place::Track(0) => "on their start".to_owned(),
        Place::Track(step) => format!("{} past their start", counted(step.into(), "space")),
        Place::Finish(slot) => {
            let slot = ["first", "second", "third", "last"][usize::from(slot) - 1];
            format!("in the {slot} slot of their finish")
        }
    }
}
