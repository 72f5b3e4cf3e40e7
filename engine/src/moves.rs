//! The options of a pop, one by one.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayVec;

use crate::{MAX_OPTIONS, MAX_PLAYERS, Place, Position, Seat};

/// What an option does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Nothing moves.
    Stay,
    /// The player takes the shield.
    TakeShield,
    /// A peg comes out onto step 0.
    Enter,
    /// A peg moves forward.
    Forward {
        /// Where it was.
        from: Place,
        /// Where it ends up, after any warp.
        to: Place,
    },
    /// A peg moves backward, on the arrows.
    Backward {
        /// Where it was.
        from: Place,
        /// Where it ends up, after any warp.
        to: Place,
    },
}

impl Action {
    /// Where its peg comes from and ends up, if one moves.
    pub fn ends(self) -> Option<(Place, Place)> {
        match self {
            Self::Enter => Some((Place::Home, Place::Track(0))),
            Self::Forward { from, to } | Self::Backward { from, to } => Some((from, to)),
            Self::Stay | Self::TakeShield => None,
        }
    }
}

/// One option of a pop, with the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) action: Action,
    pub(crate) mover: Seat,
    /// The rest, as the bits below. A larger move would slow every plain bot.
    pub(crate) facts: u16,
    pub(crate) result: Position,
}

impl Move {
    /// The first of a bit for each player, counted from the mover.
    pub(crate) const FREES: u16 = 1;
    pub(crate) const CAPTURES: u16 = 1 << MAX_PLAYERS;
    pub(crate) const ADDS_ONE: u16 = Self::CAPTURES << MAX_PLAYERS;
    pub(crate) const HOUSE_PEG: u16 = Self::ADDS_ONE << 1;
    pub(crate) const WARPS: u16 = Self::ADDS_ONE << 2;
    pub(crate) const CAPTURES_BEFORE_WARP: u16 = Self::ADDS_ONE << 3;

    /// What it does.
    pub fn action(&self) -> Action {
        self.action
    }

    /// Whether it adds one to the popped number.
    pub fn adds_one(&self) -> bool {
        self.has(Self::ADDS_ONE)
    }

    /// The warp space that its peg lands on, and from which it goes on across the board.
    pub fn warp(&self) -> Option<Place> {
        let track = self.result.size.track;
        match self.action.ends() {
            Some((_, Place::Track(to))) if self.has(Self::WARPS) => {
                Some(Place::Track((to + track / 2) % track))
            }
            _ => None,
        }
    }

    /// Whose peg it captures. A warp never has a peg on both ends, so there is one at most.
    #[inline]
    pub fn victim(&self) -> Option<Seat> {
        let rivals = self.facts / Self::CAPTURES % (1 << MAX_PLAYERS);
        (rivals != 0).then(|| self.mover.after(rivals.ilog2() as usize, self.result.players()))
    }

    /// Whether the same player pops next, for an extra pop or for another try.
    pub fn pops_again(&self) -> bool {
        self.result.turn == self.mover && self.result.winner().is_none()
    }

    /// The position after it, side effects of the pop included.
    pub fn result(&self) -> Position {
        self.result
    }

    pub(crate) fn has(&self, fact: u16) -> bool {
        self.facts & fact != 0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.action {
            Action::Stay => write!(f, "stay")?,
            Action::TakeShield => write!(f, "take the shield")?,
            Action::Enter => write!(f, "enter")?,
            Action::Forward { from, to } => write!(f, "{from} to {to}")?,
            Action::Backward { from, to } => write!(f, "{from} back to {to}")?,
        }
        if let Some(warp) = self.warp() {
            write!(f, " by the warp at {warp}")?;
        }
        if self.adds_one() {
            write!(f, " with plus one")?;
        }
        match self.victim() {
            Some(victim) => write!(f, " capturing player {victim}"),
            None => Ok(()),
        }
    }
}

/// The options of a pop, as a slice of [`Move`]s in a fixed order:
///
/// 1. for the popped number, *stay* or *enter*, then *forward* by rising step of the peg;
/// 2. what the face adds: *take the shield*, or *backward* by rising step, or the options for
///    one more in the order of 1.
///
/// Random choices, records and outside bots depend on this order, so it will not change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(pub(crate) ArrayVec<Move, MAX_OPTIONS>);

impl Deref for Options {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Options {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
