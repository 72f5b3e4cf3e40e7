//! The board's geometry in one player's count: where a peg lands, and from where.
//!
//! A peg that leaves the track *aims* some steps past its end. A set of aims is a small number
//! with bit 0 for `f1`, bit 3 for `f4`, and up to three more bits for overshooting.

use super::{Masks, Switches};
use crate::lanes::{Bits, Flag, Lanes, Num, Pair};
use crate::{BackwardPastStart, Finish};

pub(super) const SLOTS: u32 = 0b1111;
const EVERY_AIM: u32 = 0b111_1111;

/// Steps to land on.
#[derive(Clone, Copy)]
pub(crate) struct Targets<L: Lanes> {
    pub(crate) steps: Bits<L>,
    /// The finish slots among them, unless there never are any, which saves most of the work.
    pub(crate) slots: Option<Num<L>>,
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

    /// The same on two vectors at a time.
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
        self.bits(self.masks.track_steps)
    }

    #[inline(always)]
    pub(crate) fn finish(&self) -> Bits<L> {
        self.bits(u64::from(SLOTS) << self.masks.track)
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

    /// The steps that are `number` short of some `aims`.
    #[inline(always)]
    fn short_of(&self, aims: Num<L>, number: Num<L>) -> Bits<L> {
        if L::WIDE {
            self.past_track(aims) >> number
        } else {
            Bits::from_low(aims << self.rest_of_lap(number))
        }
    }

    /// The aims that are `number` on from some `steps`.
    #[inline(always)]
    fn aims_from(&self, steps: Bits<L>, number: Num<L>) -> Num<L> {
        if L::WIDE { self.slots(steps << number) } else { steps.low >> self.rest_of_lap(number) }
    }

    /// The track spaces of `steps`, carried `distance` round the ring.
    #[inline(always)]
    pub(crate) fn rotated(&self, steps: Bits<L>, distance: Num<L>) -> Bits<L> {
        let steps = steps & self.track();
        (steps.far_forward(distance) | steps.far_back(self.rest_of_lap(distance))) & self.track()
    }

    #[inline(always)]
    pub(crate) fn rest_of_lap(&self, distance: Num<L>) -> Num<L> {
        self.num(self.masks.track) - distance
    }

    /// The steps from which `number` forward lands on one of `targets`.
    #[inline(always)]
    pub(crate) fn forward_sources(&self, targets: Targets<L>, number: Num<L>) -> Bits<L> {
        let by_count = targets.steps >> number;
        let Some(slots) = targets.slots else { return by_count };
        let leaving_track = self.short_of(self.aims_at(slots), number);
        match self.on().finish {
            Finish::Exact => by_count,
            Finish::Bounce => by_count | (leaving_track & self.track()),
            Finish::Any => (by_count | leaving_track) & self.track(),
        }
    }

    /// The steps from which `number` backward lands on one of `targets`.
    #[inline(always)]
    pub(crate) fn backward_sources(&self, targets: Targets<L>, number: Num<L>) -> Bits<L> {
        let on_track = targets.steps & self.track();
        let past_start = match self.on().backward_past_start {
            BackwardPastStart::Forbidden => self.num(0),
            BackwardPastStart::Wrap => self.aims_from(on_track, number),
            BackwardPastStart::Finish => {
                let last_space = self.aims_from(on_track, self.num(1));
                match targets.slots {
                    Some(slots) => (self.aims_at(slots) << 1 | last_space).mirrored(number),
                    None => last_space << (number - 1),
                }
            }
        };
        (on_track << number | Bits::from_low(past_start)) & self.track()
    }

    /// The track spaces on which pegs land that move `number` backward from `sources`.
    #[inline(always)]
    pub(crate) fn backward_on_track(&self, sources: Bits<L>, number: Num<L>) -> Bits<L> {
        let past_start = match self.on().backward_past_start {
            BackwardPastStart::Forbidden => self.bits(0),
            BackwardPastStart::Wrap => self.short_of(sources.low & EVERY_AIM, number),
            BackwardPastStart::Finish => {
                self.short_of((sources.low >> (number - 1)) & 1, self.num(1))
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
        let mut aim = self.aims_from(source, number);
        if on.power_die {
            on_track = backward.select(self.backward_on_track(source, number), on_track);
            aim = backward.select(source.low.mirrored(number) >> 1, aim);
            aim = on_track.is_empty().then(aim);
        }
        on_track | self.past_track(self.slot_for(aim, own))
    }

    /// The aims that end on one of `slots`.
    #[inline(always)]
    fn aims_at(&self, slots: Num<L>) -> Num<L> {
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
