//! The page's names for the holes of the board, which are the same for every player: `h0` for a
//! home, `t27` for a space of the ring and `f1.4` for a finish slot, with seats counted from 0.

use trouble_engine::{Game, Place, Seat};
use trouble_lab::game::journey;

/// The slot that is `place` in the count of `seat`.
pub(crate) fn slot(game: &Game, seat: Seat, place: Place) -> String {
    match place {
        Place::Home => format!("h{}", seat.index()),
        Place::Track(step) => format!("t{}", game.space(seat, step)),
        Place::Finish(slot) => format!("f{}.{slot}", seat.index()),
    }
}

/// What `seat` calls the slot with this name, unless it is another player's or there is none.
pub(crate) fn place_named(game: &Game, seat: Seat, name: &str) -> Result<Place, &'static str> {
    let place = journey(game).find(|&place| slot(game, seat, place) == name);
    place.ok_or("A peg goes only to the track or to its own finish.")
}
