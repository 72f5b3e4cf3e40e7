//! The board's geometry in one player's count: where a peg lands, and from where.
//!
//! A peg that leaves the track *aims* some steps past its end. A set of aims is a small number
//! with bit 0 for `f1`, bit 3 for `f4`, and up to three more bits for overshooting.

use super::{Masks, Switches};
use crate::lanes::{Bits, Flag, Lanes, Num, shape};
use crate::{BackwardPastStart, Finish};

const SLOTS: u32 = 0b1111;
const EVERY_AIM: u32 = 0b111_1111;

/// A rule set, on some lanes.
#[derive(Clone, Copy)]
pub(crate) struct Board<L: Lanes> {
    pub(crate) lanes: L,
    pub(crate) masks: Masks,
}

impl<L: Lanes> Board<L> {
    /// Which rules are in play: constants, where the shape of the lanes fixes them.
    #[inline(always)]
    pub(crate) fn on(&self) -> Switches {
        match L::SHAPE {
            shape::CLASSIC => const { Switches::classic(L::PLAYERS) },
            shape::EDITION_2024 => const { Switches::edition_2024(L::PLAYERS) },
            _ => self.masks.on,
        }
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
        self.bits(self.masks.track_steps)
    }

    #[inline(always)]
    pub(crate) fn finish(&self) -> Bits<L> {
        self.bits(u64::from(SLOTS) << self.masks.track)
    }

    /// The finish slots among `steps`.
    #[inline(always)]
    pub(crate) fn slots(&self, steps: Bits<L>) -> Num<L> {
        (steps >> self.masks.track).low
    }

    /// The track spaces of `steps`, carried `distance` round the ring.
    #[inline(always)]
    pub(crate) fn rotated(&self, steps: Bits<L>, distance: Num<L>) -> Bits<L> {
        let steps = steps & self.track();
        (steps << distance | steps >> self.rest_of_lap(distance)) & self.track()
    }

    #[inline(always)]
    pub(crate) fn rest_of_lap(&self, distance: Num<L>) -> Num<L> {
        self.num(self.masks.track) - distance
    }

    /// The steps from which `number` forward lands on one of `targets`.
    #[inline(always)]
    pub(crate) fn forward_sources(&self, targets: Bits<L>, number: Num<L>) -> Bits<L> {
        let by_count = targets >> number;
        let leaving_track = Bits::from_low(self.aims_at(targets)) << self.rest_of_lap(number);
        match self.on().finish {
            Finish::Exact => by_count,
            Finish::Bounce => by_count | (leaving_track & self.track()),
            Finish::Any => (by_count | leaving_track) & self.track(),
        }
    }

    /// The steps from which `number` backward lands on one of `targets`.
    #[inline(always)]
    pub(crate) fn backward_sources(&self, targets: Bits<L>, number: Num<L>) -> Bits<L> {
        let on_track = targets & self.track();
        let past_start = match self.on().backward_past_start {
            BackwardPastStart::Forbidden => self.bits(0),
            BackwardPastStart::Wrap => on_track >> self.rest_of_lap(number),
            BackwardPastStart::Finish => {
                let last_space = (on_track >> (self.masks.track - 1)).low;
                Bits::from_low((self.aims_at(targets) << 1 | last_space).mirrored(number))
            }
        };
        (on_track << number | past_start) & self.track()
    }

    /// The track spaces on which pegs land that move `number` backward from `sources`.
    #[inline(always)]
    pub(crate) fn backward_on_track(&self, sources: Bits<L>, number: Num<L>) -> Bits<L> {
        let past_start = match self.on().backward_past_start {
            BackwardPastStart::Forbidden => self.bits(0),
            BackwardPastStart::Wrap => sources << self.rest_of_lap(number),
            BackwardPastStart::Finish => {
                Bits::from_low(sources.low.mirrored(number) & 1) << (self.masks.track - 1)
            }
        };
        (sources >> number | past_start) & self.track()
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
        let on = self.on();
        if on.finish == Finish::Exact && !on.power_die {
            return source << number;
        }
        let mut on_track = (source << number) & self.track();
        let mut aim = (source >> self.rest_of_lap(number)).low;
        if on.power_die {
            on_track = backward.select(self.backward_on_track(source, number), on_track);
            aim = backward.select(source.low.mirrored(number) >> 1, aim);
            aim = on_track.is_empty().then(aim);
        }
        on_track | Bits::from_low(self.slot_for(aim, own)) << self.masks.track
    }

    /// The aims that end on a finish slot among `targets`.
    #[inline(always)]
    fn aims_at(&self, targets: Bits<L>) -> Num<L> {
        let slots = self.slots(targets);
        match self.on().finish {
            Finish::Exact => slots,
            Finish::Bounce => slots | slots.mirrored(3) << 4,
            Finish::Any => (!slots.equals(0)).then(self.num(EVERY_AIM)),
        }
    }

    /// The finish slot on which one `aim` ends.
    #[inline(always)]
    fn slot_for(&self, aim: Num<L>, own: Bits<L>) -> Num<L> {
        match self.on().finish {
            Finish::Exact => aim,
            Finish::Bounce => (aim & SLOTS) | (aim >> 4).mirrored(3),
            Finish::Any => {
                let free = self.slots(own) ^ SLOTS;
                (!aim.equals(0)).then(free & !(free >> 1 | free >> 2 | free >> 3))
            }
        }
    }
}
