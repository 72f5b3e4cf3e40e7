//! Who is captured, and where.

use super::events::Events;
use super::{Scorecard, seat_bytes};
use crate::lanes::{Flag, Lanes, Num, State, each_rival};
use crate::mechanics::{Step, on};

/// The rival's peg that a step captured or swapped with, if any.
pub(super) struct Hit<L: Lanes> {
    pub(super) is_capture: Flag<L>,
    /// 1 in the [byte](seat_bytes) of its owner.
    pub(super) owner: Num<L>,
    /// The progress that they lost. A swap can gain them some, and then this wraps.
    pub(super) loss: Num<L>,
}

impl<L: Lanes> Hit<L> {
    #[inline(always)]
    pub(super) fn of(before: &State<L>, step: &Step<L>) -> Self {
        let (mut owner, mut peg) = (before.num(0), before.bits(0));
        each_rival!(rival => {
            owner = owner | (!step.hit[rival].is_empty()).then(before.num(1 << rival));
            peg = peg | step.hit[rival];
        });
        let mut loss = peg.step_from_one();
        if on!(before.board, Swaps) || on!(before.board, KnockBack) {
            loss = loss - step.put_back.step_from_one();
        }
        let owner = seat_bytes::of_players(before, owner);
        Self { is_capture: !peg.is_empty() & !step.swaps, owner, loss }
    }
}

/// The [spaces](crate::Game::space) of a round's captures.
pub(super) struct CaptureSpaces(Events);

impl CaptureSpaces {
    pub(super) const NONE: Self = Self(Events::NONE);

    #[inline(always)]
    pub(super) fn add<L: Lanes>(
        &mut self,
        at: usize,
        happens: Flag<L>,
        before: &State<L>,
        step: &Step<L>,
    ) {
        let masks = &before.board.masks;
        let space = before.seat * masks.spacing + step.hit_at.step_from_one() - 1;
        self.0.add(at, happens, space.min(space - masks.track));
    }

    pub(super) fn move_to(&mut self, cards: &mut [Scorecard]) {
        for (lane, space) in self.0.drain() {
            let here = &mut cards[lane].captures_at[space as usize];
            *here = here.saturating_add(1);
        }
    }
}
