//! The players: one seat, a set of seats, and a value for each seat.

use std::fmt;
use std::ops::{Index, IndexMut};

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

    /// How many turns it comes after an `earlier` seat, among so many `players`.
    #[inline(always)]
    pub fn turns_after(self, earlier: Self, players: usize) -> usize {
        self.index() + if self < earlier { players } else { 0 } - earlier.index()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// A value for each seat. It is a plain array, which a [`Seat`] can index too.
pub type BySeat<T> = [T; MAX_PLAYERS];

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat.index() % MAX_PLAYERS]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index() % MAX_PLAYERS]
    }
}

/// Some seats, such as a team or the winners of a game. It is shown as `player 2`,
/// `players 1 and 3` or `nobody`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatSet(pub(crate) u8);

impl SeatSet {
    /// The empty set.
    pub const NOBODY: Self = Self(0);

    /// `seat` and the partner who sits opposite, in a game of teams.
    #[inline]
    pub(crate) fn partners(seat: Seat) -> Self {
        Self(0b101 << (seat.0 % 2))
    }

    /// Whether it has no seat.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NOBODY
    }

    /// The number of seats.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether `seat` is one of them.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// The lowest seat, which is the one that names a team.
    #[inline]
    pub fn first(self) -> Option<Seat> {
        (!self.is_empty()).then(|| Seat(self.0.trailing_zeros() as u8))
    }

    /// The seats, in turn order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(MAX_PLAYERS).filter(move |&seat| self.contains(seat))
    }
}

impl From<Seat> for SeatSet {
    #[inline]
    fn from(seat: Seat) -> Self {
        Self(1 << seat.0)
    }
}

impl FromIterator<Seat> for SeatSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |set, seat| set | 1 << seat.0))
    }
}

impl fmt::Display for SeatSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut seats: Vec<String> = self.iter().map(|seat| seat.to_string()).collect();
        match seats.pop() {
            None => write!(f, "nobody"),
            Some(only) if seats.is_empty() => write!(f, "player {only}"),
            Some(last) => write!(f, "players {} and {last}", seats.join(", ")),
        }
    }
}
