//! The holes of the board, as everyone at the table sees them.

use std::fmt;

use trouble_engine::{Action, Game, Place, Seat};

/// A home, a space of the ring, or a finish slot. The page knows them as `h0`, `t27` and `f1.4`,
/// with seats counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Home(Seat),
    Ring(usize),
    Finish(Seat, u8),
}

impl Slot {
    pub(super) fn of(game: &Game, seat: Seat, place: Place) -> Self {
        match place {
            Place::Home => Self::Home(seat),
            Place::Track(step) => Self::Ring(game.space(seat, step)),
            Place::Finish(slot) => Self::Finish(seat, slot),
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home(seat) => write!(f, "h{}", seat.index()),
            Self::Ring(space) => write!(f, "t{space}"),
            Self::Finish(seat, slot) => write!(f, "f{}.{slot}", seat.index()),
        }
    }
}

/// Every place of a player, in the order of their journey.
pub(super) fn journey(game: &Game) -> impl Iterator<Item = Place> + Clone + use<> {
    let track = (0..game.rules().settings().track).map(Place::Track);
    [Place::Home].into_iter().chain(track).chain((1..=4).map(Place::Finish))
}

/// What `seat` calls the slot with this name, unless it is another player's or there is none.
pub(super) fn place_named(game: &Game, seat: Seat, name: &str) -> Option<Place> {
    journey(game).find(|&place| Slot::of(game, seat, place).to_string() == name)
}

/// Where the peg of an action comes from and lands, if one moves.
pub(super) fn ends(action: Action) -> Option<(Place, Place)> {
    match action {
        Action::Enter => Some((Place::Home, Place::Track(0))),
        Action::Forward { from, to } | Action::Backward { from, to } => Some((from, to)),
        _ => None,
    }
}

/// The places that the peg of an action visits, with both ends.
pub(super) fn route(game: &Game, action: Action) -> Vec<Place> {
    let Some((from, to)) = ends(action) else { return Vec::new() };
    let Action::Backward { from: Place::Track(step), .. } = action else {
        return journey(game).filter(|place| (from..=to).contains(place)).collect();
    };
    let track = game.rules().settings().track;
    let turning = if let Place::Track(landing) = to { landing } else { track - 1 };
    let back = (0..=(step + track - turning) % track).map(|count| (step + track - count) % track);
    let finish = (1..=4).map(Place::Finish).filter(|&slot| slot <= to);
    back.map(Place::Track).chain(finish).collect()
}
