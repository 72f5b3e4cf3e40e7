//! What a bot may ask about the options of a pop.

use super::board::{EVERY_AIM, Targets};
use super::{Board, Masks, OptionSet, State};
use crate::dice::take_digit;
use crate::lanes::{Bits, Flag, Lanes, Num};
use crate::{Face, Pop, SixPopsAgain};

/// A pop for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Roll<L: Lanes> {
    pub(crate) number: Num<L>,
    /// The side of the Power Die, as a set of one. See [`Masks::sides`](super::Masks::sides).
    pub(crate) side: Num<L>,
    /// The fraction that is left of the draw, for a random choice.
    pub(crate) luck: Num<L>,
}

impl<L: Lanes> Roll<L> {
    #[inline(always)]
    pub(crate) fn of(board: &Board<L>, pop: Pop) -> Self {
        let (number, side) = (board.num(pop.number.into()), board.num(Masks::spare_side(pop.face)));
        Self { number, side, luck: board.num(0) }
    }
}

/// A position, a pop and its options, for each lane. Every set that it gives holds legal
/// options only, and steps are in the mover's count.
#[derive(Clone, Copy)]
pub struct Choices<'a, L: Lanes> {
    pub(crate) before: State<'a, L>,
    pub(crate) roll: Roll<L>,
    /// Bit `r` is set if the number 1 brings a peg of rival `r` out.
    pub(crate) freed: Num<L>,
    /// Bit 0 is set if the plain options have an entry, and bit 1 if the bonus ones do.
    pub(crate) entries: Num<L>,
    pub(crate) legal: OptionSet<L>,
}

impl<'a, L: Lanes> Choices<'a, L> {
    /// The board that the mover's pegs meet: on a 1, with the rivals' pegs that it frees.
    #[inline(always)]
    pub fn state(&self) -> State<'a, L> {
        self.before.with_freed(self.freed_in_the_way())
    }

    /// On plus one, a 1 can only enter or stay, and neither meets a rival's start.
    #[inline(always)]
    pub(super) fn freed_in_the_way(&self) -> Num<L> {
        (!self.shows(Face::PlusOne)).then(self.freed)
    }

    /// The popped number.
    #[inline(always)]
    pub fn number(&self) -> Num<L> {
        self.roll.number
    }

    /// Where the Power Die shows `face`.
    #[inline(always)]
    pub fn shows(&self, face: Face) -> Flag<L> {
        let board = self.before.board;
        if board.on().power_die {
            !(self.roll.side & board.masks.sides[face as usize]).equals(0)
        } else {
            board.flag(face == Face::Blank)
        }
    }

    /// Every option.
    #[inline(always)]
    pub fn all(&self) -> OptionSet<L> {
        self.legal
    }

    /// The options that bring a peg out.
    #[inline(always)]
    pub fn entries(&self) -> OptionSet<L> {
        self.legal & self.entering()
    }

    /// The entries, before any filter.
    #[inline(always)]
    pub(super) fn entering(&self) -> OptionSet<L> {
        let has_bonus = self.before.board.on().power_die;
        let bonus = if has_bonus { self.entries >> 1 } else { self.before.num(0) };
        OptionSet { plain: Bits::from_low(self.entries & 1), bonus: Bits::from_low(bonus) }
    }

    /// The options that move a peg that stands on one of `steps`.
    #[inline(always)]
    pub fn leaving(&self, steps: Bits<L>) -> OptionSet<L> {
        self.legal & OptionSet { plain: steps << 1, bonus: steps << 1 }
    }

    /// The options that land on one of the track spaces among `steps`. A peg that warps lands on
    /// both ends.
    #[inline(always)]
    pub fn landing_on(&self, steps: Bits<L>) -> OptionSet<L> {
        let spaces = self.before.with_far_ends(steps) & self.before.track();
        let entries = self.entering() & OptionSet { plain: spaces, bonus: spaces };
        self.legal & (self.moves_onto(Targets { spaces, aims: None }) | entries)
    }

    /// The options that take a peg from the track into the finish.
    #[inline(always)]
    pub fn finishing(&self) -> OptionSet<L> {
        let state = &self.before;
        let finish = Targets { spaces: state.bits(0), aims: Some(state.num(EVERY_AIM)) };
        self.leaving(state.track()) & self.moves_onto(finish)
    }

    /// The options that capture.
    #[inline(always)]
    pub fn captures(&self) -> OptionSet<L> {
        self.landing_on(self.state().rival_pegs())
    }

    /// The option that takes the shield.
    #[inline(always)]
    pub fn shield(&self) -> OptionSet<L> {
        self.shows(Face::Shield).then(self.bonus_options())
    }

    /// The options that add one to the number.
    #[inline(always)]
    pub fn adding_one(&self) -> OptionSet<L> {
        self.shows(Face::PlusOne).then(self.bonus_options())
    }

    /// The options that move backward.
    #[inline(always)]
    pub fn backward(&self) -> OptionSet<L> {
        self.shows(Face::Arrows).then(self.bonus_options())
    }

    /// The options that land on a warp which loses half a lap.
    #[inline(always)]
    pub fn warping_back(&self) -> OptionSet<L> {
        let board = self.before.board;
        if !board.on().warps {
            return self.legal & !self.legal;
        }
        let half_lap = board.masks.track / 2;
        let spaces = board.bits(board.masks.warp_steps >> half_lap << half_lap);
        self.legal & self.moves_onto(Targets { spaces, aims: None })
    }

    /// The options in which nothing happens.
    #[inline(always)]
    pub fn staying(&self) -> OptionSet<L> {
        let no_peg = self.before.bits(1);
        self.legal & OptionSet { plain: no_peg, bonus: no_peg } & !(self.entries() | self.shield())
    }

    /// The options that earn an extra pop.
    #[inline(always)]
    pub fn popping_again(&self) -> OptionSet<L> {
        let on = self.before.board.on();
        let sixes = self.sixes();
        let mut earning = match on.six_pops_again {
            SixPopsAgain::Always => sixes,
            SixPopsAgain::IfUsed => sixes & !self.staying(),
            SixPopsAgain::Never => sixes & !sixes,
        };
        if on.capture_pops_again {
            earning = earning | self.captures();
        }
        if on.finish_pops_again {
            earning = earning | self.finishing();
        }
        self.before.may_pop_again().then(earning | self.landing_on(self.before.double_trouble()))
    }

    /// The options whose number is six, as popped or as 5 + 1.
    #[inline(always)]
    pub(super) fn sixes(&self) -> OptionSet<L> {
        let (as_popped, adding_one) = (self.legal & !self.adding_one(), self.adding_one());
        self.number().equals(6).then(as_popped) | self.number().equals(5).then(adding_one)
    }

    /// The track spaces on which `options` land, with both ends of a warp.
    #[inline(always)]
    pub fn landings(&self, options: OptionSet<L>) -> Bits<L> {
        let (board, number) = (self.before.board, self.number());
        let (options, entries) = (options & self.legal, options & self.entries());
        let mut spaces = (options.plain >> 1) << number | entries.plain | entries.bonus;
        if board.on().power_die {
            let sources = options.bonus >> 1;
            let backward = board.backward_on_track(sources, number);
            spaces = spaces | self.shows(Face::Arrows).select(backward, sources << (number + 1));
        }
        self.before.with_far_ends(spaces) & board.track()
    }

    /// One option, picked by the pop's own randomness, each with the same chance.
    #[inline(always)]
    pub fn at_random(&self) -> OptionSet<L> {
        self.option_at(take_digit(self.roll.luck, self.legal.count()).0)
    }

    #[inline(always)]
    fn option_at(&self, index: Num<L>) -> OptionSet<L> {
        let OptionSet { plain, bonus } = self.legal;
        let board = self.before.board;
        let in_plain =
            if board.on().power_die { index.is_below(plain.count()) } else { board.flag(true) };
        let index = in_plain.select(index, index - plain.count());
        // A half has at most four options, one for each peg.
        let option = in_plain.select(plain, bonus).nth(index);
        OptionSet { plain: in_plain.then(option), bonus: option ^ in_plain.then(option) }
    }

    #[inline(always)]
    fn bonus_options(&self) -> OptionSet<L> {
        OptionSet { plain: self.before.bits(0), ..self.legal }
    }
}
