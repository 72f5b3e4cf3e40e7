//! A moment in a game.

use std::fmt;

use crate::{BySeat, Seat, SeatSet};

/// Where a peg is, in its owner's count. Places sort by progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// Waiting to come out: `h`.
    Home,
    /// So many steps past its owner's start.
    Track(u8),
    /// In a finish slot from 1 to 4: `f1` to `f4`.
    Finish(u8),
}

impl Place {
    pub(crate) fn at_step(step: u32, track: u8) -> Self {
        let step = step as u8;
        if step < track { Self::Track(step) } else { Self::Finish(step - track + 1) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home => write!(f, "h"),
            Self::Track(step) => write!(f, "{step}"),
            Self::Finish(slot) => write!(f, "f{slot}"),
        }
    }
}

/// Where every peg is and whose pop it is. Every value of this type is a possible position: it
/// comes from [`Position::parse`], from [`Position::builder`] or from a [`Game`](crate::Game).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Bit `s` is a peg on step `s` of the owner's count.
    pub(crate) boards: BySeat<u64>,
    pub(crate) turn: Seat,
    /// At most one seat. As a set it takes one byte, which keeps a position to five words.
    pub(crate) shield: SeatSet,
    pub(crate) winners: SeatSet,
    pub(crate) extra: u8,
    pub(crate) tries: u8,
    pub(crate) size: Size,
}

/// What a position needs of its rules to be read alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub(crate) players: u8,
    pub(crate) track: u8,
    pub(crate) pegs: u8,
}

impl Position {
    /// The number of players.
    pub fn players(&self) -> usize {
        self.size.players.into()
    }

    /// Who pops next. In a finished game it is the [`winner`](Self::winner).
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Who holds the shield.
    pub fn shield(&self) -> Option<Seat> {
        self.shield.first()
    }

    /// The extra pops of this turn so far; always 0 where they are unlimited.
    pub fn extra(&self) -> u8 {
        self.extra
    }

    /// The failed tries in a row of this turn so far.
    pub fn tries(&self) -> u8 {
        self.tries
    }

    /// Who has won, if the game is over. A team is named by the lower of its seats, so count wins
    /// with [`winners`](Self::winners).
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        self.winners.first()
    }

    /// The winner, or both partners of the winning team. It is empty until the game is over.
    #[inline]
    pub fn winners(&self) -> SeatSet {
        self.winners
    }

    /// A player's pegs: those at home first, then by rising steps.
    pub fn pegs(&self, seat: Seat) -> impl Iterator<Item = Place> + use<> {
        let Size { track, pegs, .. } = self.size;
        let mut board = self.bitboard(seat);
        let at_home = u32::from(pegs) - board.count_ones();
        let out = std::iter::from_fn(move || {
            let step = (board != 0).then(|| board.trailing_zeros())?;
            board &= board - 1;
            Some(Place::at_step(step, track))
        });
        std::iter::repeat_n(Place::Home, at_home as usize).chain(out)
    }

    /// A player's pegs as a set: bit `s` is step `s` of their own count, and the four finish
    /// slots follow the track.
    pub fn bitboard(&self, seat: Seat) -> u64 {
        self.boards[seat]
    }

    /// How many pegs a player has in the finish.
    #[inline]
    pub fn pegs_in_finish(&self, seat: Seat) -> u32 {
        (self.bitboard(seat) >> self.size.track).count_ones()
    }

    /// Whether a player has a peg on the track.
    #[inline]
    pub fn is_on_track(&self, seat: Seat) -> bool {
        self.bitboard(seat).trailing_zeros() < self.size.track.into()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
