//! Who is captured, and where.

use super::events::Events;
use super::{Scorecard, seat_bytes};
use crate::lanes::{Flag, Lanes, Num, State};
use crate::mechanics::Step;

/// What a step captured, if anything.
pub(super) struct Capture<L: Lanes> {
    pub(super) happens: Flag<L>,
    /// 1 in the [byte](seat_bytes) of the victim.
    pub(super) victim: Num<L>,
    /// The progress that they lost.
    pub(super) loss: Num<L>,
}

impl<L: Lanes> Capture<L> {
    #[inline(always)]
    pub(super) fn of(before: &State<L>, step: &Step<L>) -> Self {
        let (mut victim, mut peg) = (before.num(0), before.bits(0));
        for rival in before.rivals() {
            victim = victim | (!step.captured[rival].is_empty()).then(before.num(1 << rival));
            peg = peg | step.captured[rival];
        }
        let victim = seat_bytes::of_players(before, victim);
        Self { happens: !peg.is_empty(), victim, loss: peg.step_from_one() }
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
        let space = before.seat * masks.spacing + step.captured_at.step_from_one() - 1;
        self.0.add(at, happens, space.min(space - masks.track));
    }

    pub(super) fn move_to(&mut self, cards: &mut [Scorecard]) {
        for (lane, space) in self.0.drain() {
            let here = &mut cards[lane].captures_at[space as usize];
            *here = here.saturating_add(1);
        }
    }
}
