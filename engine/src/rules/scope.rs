//! The players that a setting can be given for, as in `seat1.finish` or `stuck.entry_rolls`.

use crate::spelling::named_enum;
use crate::{Position, Seat};

named_enum! {
    /// Some of the players. Where several scopes hold and give a setting, the first one decides.
    pub Scope, "scope" {
        /// Player 1.
        Seat1 = "seat1",
        /// Player 2.
        Seat2 = "seat2",
        /// Player 3.
        Seat3 = "seat3",
        /// Player 4.
        Seat4 = "seat4",
        /// A player with no peg on the track.
        Stuck = "stuck",
        /// A player with fewer pegs in the finish than every other player, a partner included.
        Behind = "behind",
    }
}

impl Scope {
    /// The scopes of one seat each, in turn order.
    pub const SEATS: &[Self] = Self::ALL.split_at(Self::Stuck as usize).0;

    /// The seat, if this is the scope of one.
    pub fn seat(self) -> Option<Seat> {
        Self::SEATS.contains(&self).then_some(Seat(self as u8))
    }

    /// What a sentence calls the players that it holds for.
    pub fn words(self) -> String {
        match self {
            Self::Stuck => "a player with no peg on the track".to_owned(),
            Self::Behind => "a player with fewer pegs in the finish than every other".to_owned(),
            seat => format!("player {}", Seat(seat as u8)),
        }
    }

    /// Whether it holds for `seat` in the `position` before a pop.
    pub fn holds(self, position: &Position, seat: Seat) -> bool {
        let is_ahead = |other| position.pegs_in_finish(other) > position.pegs_in_finish(seat);
        match self {
            Self::Stuck => !position.is_on_track(seat),
            Self::Behind => {
                Seat::all(position.players()).all(|other| other == seat || is_ahead(other))
            }
            _ => self.seat() == Some(seat),
        }
    }
}
