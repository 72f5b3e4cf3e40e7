//! Where the pegs of a handicap begin, in words.

use itertools::Itertools;
use trouble_engine::{Place, Position, Seat};

use crate::story::colour;
use crate::text::{counted, listed};

/// As in `Player 1 (Red) begins with 3 pegs at home and 1 peg on their start.`, for each player.
pub(super) fn in_words(opening: &Position) -> String {
    let of_player = |seat| {
        let groups = opening.pegs(seat).dedup_with_count();
        let groups =
            groups.map(|(pegs, at)| format!("{} {}", counted(pegs as u64, "peg"), place(at)));
        format!("Player {seat} ({}) begins with {}.", colour(seat), listed(groups, "and"))
    };
    Seat::all(opening.players()).map(of_player).join(" ")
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
