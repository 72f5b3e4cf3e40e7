//! The options of a pop, one by one.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayVec;

use crate::{Face, MAX_OPTIONS, Place, Position, Seat};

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
        /// Where it ends up, after any slide or warp.
        to: Place,
    },
    /// A peg moves backward, on the arrows.
    Backward {
        /// Where it was.
        from: Place,
        /// Where it ends up, after any slide or warp.
        to: Place,
    },
    /// A peg trades spaces with an opponent's, on the swap face.
    Swap {
        /// Where it was, and where the other peg ends up.
        from: Place,
        /// Where it ends up, and where the other peg was.
        to: Place,
    },
}

impl Action {
    /// Where its peg comes from and ends up, if one moves.
    pub fn ends(self) -> Option<(Place, Place)> {
        match self {
            Self::Enter => Some((Place::Home, Place::Track(0))),
            Self::Forward { from, to } | Self::Backward { from, to } | Self::Swap { from, to } => {
                Some((from, to))
            }
            Self::Stay | Self::TakeShield => None,
        }
    }
}

/// Why the same player pops again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Again {
    /// The Power Die shows `pop_again`.
    Face,
    /// The number is a six, or another of the player's `again_rolls`.
    Six,
    /// The peg landed on Double Trouble.
    DoubleTrouble,
    /// The option captured, and `pops_again_on` has that.
    Capture,
    /// The peg entered the finish, and `pops_again_on` has that.
    Finish,
    /// A try to come out failed, and the player has another. This is no extra pop.
    Retry,
}

/// One option of a pop, with the position that it leads to.
// Every plain bot copies these, so the fields beside the result are kept to two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) action: Action,
    pub(crate) mover: Seat,
    pub(crate) face_used: Option<Face>,
    /// Bit `r` is set if a peg of rival `r`, counted from the mover, comes out first.
    pub(crate) freed: u8,
    /// The step from which a slide or a warp carries the peg, or 0, where neither ever begins.
    pub(crate) carried_from: u8,
    pub(crate) warps: bool,
    pub(crate) hit: Option<Hit>,
    pub(crate) house_peg: bool,
    /// A bit for each [`Again`] that earned an extra pop, whether or not the turn had room.
    pub(crate) earnings: u8,
    pub(crate) result: Position,
}

/// Another player's peg that is captured or swapped. Its places are in the mover's count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub(crate) owner: Seat,
    pub(crate) at: u8,
    pub(crate) to: Place,
}

impl Move {
    /// What it does.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The face, if this is one of the options that the face adds: one for a second number, a move
    /// backward, a swap, or taking the shield.
    pub fn face_used(&self) -> Option<Face> {
        self.face_used
    }

    /// Whether it is an option for the [second number](crate::Pop::second_number) of its pop.
    pub fn uses_second_number(&self) -> bool {
        self.face_used.and_then(Face::second_number).is_some()
    }

    /// Whether it adds one to the popped number.
    pub fn adds_one(&self) -> bool {
        self.face_used == Some(Face::PlusOne)
    }

    /// The warp space that its peg lands on, and from which it goes on across the board.
    pub fn warp(&self) -> Option<Place> {
        self.warps.then_some(Place::Track(self.carried_from))
    }

    /// The space that its peg aims at, if a slide carries it from there.
    pub fn slide(&self) -> Option<Place> {
        (self.carried_from != 0 && !self.warps).then_some(Place::Track(self.carried_from))
    }

    /// Whose peg it captures, whether that goes home or is knocked back. A warp never has a peg on
    /// both ends, so there is one at most.
    #[inline]
    pub fn victim(&self) -> Option<Seat> {
        self.hit.filter(|_| !self.is_swap()).map(|hit| hit.owner)
    }

    /// Whose peg it trades spaces with.
    pub fn swapped_with(&self) -> Option<Seat> {
        self.hit.filter(|_| self.is_swap()).map(|hit| hit.owner)
    }

    /// The space, in the mover's count, that a captured peg is knocked back to, unless it goes
    /// home.
    pub fn knocked_to(&self) -> Option<Place> {
        self.hit.map(|hit| hit.to).filter(|&to| to != Place::Home && !self.is_swap())
    }

    #[inline]
    fn is_swap(&self) -> bool {
        matches!(self.action, Action::Swap { .. })
    }

    /// Why the same player pops next, if they do. Of several reasons it gives the first.
    pub fn why_again(&self) -> Option<Again> {
        use Again::*;
        let has_earned = |&reason: &Again| self.earnings >> reason as u8 & 1 == 1;
        match self.pops_again() {
            true if self.result.tries > 0 => Some(Retry),
            true => [Face, Six, DoubleTrouble, Capture, Finish].into_iter().find(has_earned),
            false => None,
        }
    }

    /// Whether the same player pops next, for an extra pop or for another try.
    pub fn pops_again(&self) -> bool {
        self.result.turn == self.mover && self.result.winner().is_none()
    }

    /// The position after it, side effects of the pop included.
    pub fn result(&self) -> Position {
        self.result
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.action {
            Action::Stay => write!(f, "stay")?,
            Action::TakeShield => write!(f, "take the shield")?,
            Action::Enter => write!(f, "enter")?,
            Action::Forward { from, to } | Action::Swap { from, to } => {
                write!(f, "{from} to {to}")?
            }
            Action::Backward { from, to } => write!(f, "{from} back to {to}")?,
        }
        if let Some(warp) = self.warp() {
            write!(f, " by the warp at {warp}")?;
        }
        if let Some(slide) = self.slide() {
            write!(f, " by the slide at {slide}")?;
        }
        if let Some(face) = self.face_used.filter(|_| self.uses_second_number()) {
            write!(f, " with {}", face.words())?;
        }
        match self.hit {
            Some(Hit { owner, .. }) if self.is_swap() => write!(f, " swapping with player {owner}"),
            Some(Hit { owner, to: Place::Home, .. }) => write!(f, " capturing player {owner}"),
            Some(Hit { owner, to, .. }) => write!(f, " knocking player {owner} back to {to}"),
            None => Ok(()),
        }
    }
}

/// The options of a pop, as a slice of [`Move`]s in a fixed order:
///
/// 1. for the popped number, *stay* or *enter*, then *forward* by rising step of the peg;
/// 2. what the face adds: *take the shield*, or *backward* or *swap* by rising step, or the
///    options for the second number in the order of 1.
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
