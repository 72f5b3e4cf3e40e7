//! The holes of the board, as everyone at the table sees them.

use std::fmt;

use trouble_engine::{Game, Place, Seat};

/// A home, a space of the ring, or a finish slot. The page knows them as `h0`, `t27` and `f1.4`,
/// with seats counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A player's home.
    Home(Seat),
    /// A [space](Game::space) of the ring.
    Ring(usize),
    /// One of a player's finish slots, from 1 to 4.
    Finish(Seat, u8),
}

impl Slot {
    /// The slot that is `place` in the count of `seat`.
    pub fn of(game: &Game, seat: Seat, place: Place) -> Self {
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
