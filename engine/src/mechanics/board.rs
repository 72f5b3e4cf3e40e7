//! The board's geometry in one player's count: where a peg lands, and from where.
//!
//! A peg that leaves the track *aims* some steps past its end. A set of aims is a small number
//! with bit 0 for `f1`, bit 3 for `f4`, and up to three more bits for overshooting.

use super::{Masks, Switches};
use crate::lanes::{Bits, Flag, Lanes, Num, Pair};
use crate::{BackwardPastStart, Finish};

const SLOTS: u32 = 0b1111;
pub(super) const EVERY_AIM: u32 = 0b111_1111;

/// Where to land.
#[derive(Clone, Copy)]
pub(crate) struct Targets<L: Lanes> {
    /// Spaces of the track.
    pub(crate) spaces: Bits<L>,
    /// Aims past it, unless there never are any, which saves some of the work.
    pub(crate) aims: Option<Num<L>>,
}

/// A rule set, on some lanes.
#[derive(Clone, Copy)]
pub(crate) struct Board<L: Lanes> {
    pub(crate) lanes: L,
    pub(crate) masks: Masks,
}

impl<L: Lanes> Board<L> {
    #[inline(always)]
    pub(crate) fn new(lanes: L, masks: &Masks) -> Self {
        Self { lanes, masks: masks.known_for(L::SHAPE, L::PLAYERS) }
    }

    /// This board on two vectors at a time.
    #[inline(always)]
    pub(crate) fn paired(&self) -> Board<Pair<L>> {
        Board { lanes: Pair(self.lanes, self.lanes), masks: self.masks }
    }

    /// Which rules are in play.
    #[inline(always)]
    pub(crate) fn on(&self) -> Switches {
        self.masks.on
    }

    #[inline(always)]
    pub(crate) fn num(&self, value: u32) -> Num<L> {
        Num::splat(self.lanes, value)
    }

    #[inline(always)]
    pub(crate) fn flag(&self, value: bool) -> Flag<L> {
        Flag::splat(self.lanes, value)
    }

    #[inline(always)]
    pub(crate) fn bits(&self, steps: u64) -> Bits<L> {
        Bits::splat(self.lanes, steps)
    }

    #[inline(always)]
    pub(crate) fn track(&self) -> Bits<L> {
        // A long track fills the low word, and saying so saves masking it.
        self.bits(self.masks.track_steps | if L::WIDE { u32::MAX.into() } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn finish(&self) -> Bits<L> {
        self.past_track(self.num(SLOTS))
    }

    /// The finish slots among `steps`. A long track fills the low word, so they are in the high.
    #[inline(always)]
    pub(crate) fn slots(&self, steps: Bits<L>) -> Num<L> {
        (if L::WIDE { steps.high } else { steps.low }) >> self.masks.track
    }

    /// The steps of some `aims`.
    #[inline(always)]
    fn past_track(&self, aims: Num<L>) -> Bits<L> {
        let word = aims << self.masks.track;
        if L::WIDE { Bits { low: self.num(0), high: word } } else { Bits::from_low(word) }
    }

    /// The track spaces among `steps`, with the last in the top bit: what lies behind the start.
    #[inline(always)]
    fn end_of_lap(&self, steps: Bits<L>) -> Num<L> {
        let track = self.masks.track;
        if L::WIDE { steps.low.shr_from(steps.high, track) } else { steps.low << (32 - track) }
    }

    /// Undoes [`end_of_lap`](Self::end_of_lap).
    #[inline(always)]
    fn steps_of_end(&self, end: Num<L>) -> Bits<L> {
        let track = self.masks.track;
        if L::WIDE { Bits::from_low(end) << track } else { Bits::from_low(end >> (32 - track)) }
    }

    /// The track spaces of `steps`, carried round the ring by a `distance` below 32.
    #[inline(always)]
    pub(crate) fn rotated(&self, steps: Bits<L>, distance: Num<L>) -> Bits<L> {
        steps.shl_from(self.end_of_lap(steps), distance) & self.track()
    }

    /// The other end of each warp among `steps`, half a lap away.
    #[inline(always)]
    pub(crate) fn far_ends(&self, steps: Bits<L>) -> Bits<L> {
        let (warps, half_lap) = (self.bits(self.masks.warp_steps), self.masks.track / 2);
        ((steps & warps) << half_lap | (steps & warps) >> half_lap) & warps
    }

    /// The aims that lie past one of the finish pegs among `own`.
    #[inline(always)]
    pub(crate) fn aims_past(&self, own: Bits<L>) -> Num<L> {
        let taken = self.slots(own);
        !(taken ^ (taken - 1)) & EVERY_AIM
    }

    /// The finish slots from which `number` forward passes one of `own`.
    #[inline(always)]
    pub(crate) fn slots_behind(&self, own: Bits<L>, number: Num<L>) -> Bits<L> {
        let taken = self.slots(own);
        self.past_track(number.is_above(1).then(taken >> 1) | number.is_above(2).then(taken >> 2))
    }

    /// The steps from which `number` forward is one of `targets`.
    #[inline(always)]
    pub(crate) fn forward_sources(&self, targets: Targets<L>, number: Num<L>) -> Bits<L> {
        let Some(aims) = targets.aims else { return targets.spaces >> number };
        let steps = targets.spaces | self.past_track(aims);
        if L::WIDE {
            return steps >> number;
        }
        Bits::from_low(steps.low.shr_from(aims >> (32 - self.masks.track), number))
    }

    /// The steps from which `number` backward is one of `targets`.
    #[inline(always)]
    pub(crate) fn backward_sources(&self, targets: Targets<L>, number: Num<L>) -> Bits<L> {
        let mut behind = self.end_of_lap(targets.spaces) & self.masks.behind_start;
        if let (Some(aims), BackwardPastStart::Finish) =
            (targets.aims, self.on().backward_past_start)
        {
            behind = behind | aims.mirrored(31);
        }
        targets.spaces.shl_from(behind, number)
    }

    /// The steps from which a peg may go `number` forward, if there is room where it aims.
    #[inline(always)]
    pub(crate) fn may_advance(&self, number: Num<L>) -> Bits<L> {
        match self.on().finish {
            Finish::Exact => self.bits(u64::MAX),
            Finish::Bounce => self.track() | self.past_track(self.num(SLOTS) >> number),
            Finish::Any => self.track(),
        }
    }

    /// The track spaces on which pegs land that move `number` backward from `sources`.
    #[inline(always)]
    pub(crate) fn backward_on_track(&self, sources: Bits<L>, number: Num<L>) -> Bits<L> {
        let past_start = self.past_start(sources, number) & self.masks.behind_start;
        sources >> number | self.steps_of_end(past_start)
    }

    /// The pegs that `number` backward carries past their start, with one past it in the top bit.
    #[inline(always)]
    fn past_start(&self, sources: Bits<L>, number: Num<L>) -> Num<L> {
        self.num(0).shr_from(sources.low, number)
    }

    /// Where the peg on `source` lands, which must be able to. `own` is its owner's pegs.
    #[inline(always)]
    pub(crate) fn landing(
        &self,
        source: Bits<L>,
        number: Num<L>,
        backward: Flag<L>,
        own: Bits<L>,
    ) -> Bits<L> {
        let (on, ahead) = (self.on(), source << number);
        if on.finish == Finish::Exact && !on.power_die {
            return ahead;
        }
        let space = backward.select(self.backward_on_track(source, number), ahead & self.track());
        let leaves_track = space.is_empty() & !source.is_empty();
        if on.finish == Finish::Any {
            let free = self.finish() & !own;
            return space | leaves_track.then(free.highest());
        }
        let mut aim = match L::WIDE {
            true => self.slots(ahead),
            false => source.low >> (self.num(self.masks.track) - number),
        };
        if on.power_die {
            aim = backward.select(self.past_start(source, number).mirrored(32) >> 1, aim);
        }
        if on.finish == Finish::Bounce {
            aim = (aim & SLOTS) | (aim >> 4).mirrored(3);
        }
        space | leaves_track.then(self.past_track(aim))
    }

    /// The aims that end on one of the finish slots among `steps`, of which there is at least one.
    #[inline(always)]
    pub(crate) fn aims_at(&self, steps: Bits<L>) -> Num<L> {
        let slots = self.slots(steps);
        match self.on().finish {
            Finish::Exact => slots,
            Finish::Bounce => slots | slots.mirrored(3) << 4,
            Finish::Any => self.num(EVERY_AIM),
        }
    }
}
