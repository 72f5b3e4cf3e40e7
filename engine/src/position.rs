//! A moment in a game.

use std::fmt;

use crate::MAX_PLAYERS;

/// A player's place in the turn order. It is shown counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    /// The seats of a game of `players`, in turn order.
    #[inline]
    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..players.min(MAX_PLAYERS) as u8).map(Self)
    }

    /// The seat counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The seat that pops so many `turns` later, which are fewer than the `players`.
    #[inline(always)]
    pub(crate) fn after(self, turns: usize, players: usize) -> Self {
        let seat = self.index() + turns;
        Self(if seat < players { seat } else { seat - players } as u8)
    }

    /// Undoes [`after`](Self::after).
    #[inline(always)]
    pub(crate) fn turns_after(self, earlier: Self, players: usize) -> usize {
        self.index() + if self < earlier { players } else { 0 } - earlier.index()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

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
    /// By seat. Bit `s` is a peg on step `s` of the owner's count.
    pub(crate) boards: [u64; MAX_PLAYERS],
    pub(crate) turn: Seat,
    pub(crate) shield: Option<Seat>,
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

    /// Who pops next, or has won.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Who holds the shield.
    pub fn shield(&self) -> Option<Seat> {
        self.shield
    }

    /// The extra pops of this turn so far; always 0 where they are unlimited.
    pub fn extra(&self) -> u8 {
        self.extra
    }

    /// The failed tries in a row of this turn so far.
    pub fn tries(&self) -> u8 {
        self.tries
    }

    /// Who has won, if the game is over.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        self.has_finished(self.turn).then_some(self.turn)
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
        self.boards[seat.index()]
    }

    #[inline]
    pub(crate) fn has_finished(&self, seat: Seat) -> bool {
        (self.bitboard(seat) >> self.size.track).count_ones() == self.size.pegs.into()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
