//! What a bot may ask about the options of a pop.

use super::board::{EVERY_AIM, Targets};
use super::{Board, Masks, OptionSet, State, Switch, on};
use crate::dice::take_digit;
use crate::lanes::{Bits, Flag, Lanes, Num, each_rival};
use crate::{Face, Pop};

/// A pop for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Roll<L: Lanes> {
    pub(crate) number: Num<L>,
    /// The second number, where the face offers one.
    pub(crate) second: Num<L>,
    /// The side of the Power Die, as a set of one. See [`Masks::sides`](super::Masks::sides).
    pub(crate) side: Num<L>,
    /// The fraction that is left of the draw, for a random choice.
    pub(crate) luck: Num<L>,
}

impl<L: Lanes> Roll<L> {
    #[inline(always)]
    pub(crate) fn new(board: &Board<L>, number: Num<L>, side: Num<L>, luck: Num<L>) -> Self {
        let mut second = number + 1;
        if on!(board, OtherFaces) {
            for &face in Face::ALL {
                if let Some((times, plus)) = face.second_number() {
                    let is_shown = !(side & board.masks.sides[face as usize]).equals(0);
                    second = is_shown.select(number * u32::from(times) + u32::from(plus), second);
                }
            }
        }
        Self { number, second, side, luck }
    }

    #[inline(always)]
    pub(crate) fn of(board: &Board<L>, pop: Pop) -> Self {
        let (number, side) = (board.num(pop.number.into()), board.num(Masks::spare_side(pop.face)));
        Self::new(board, number, side, board.num(0))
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

    /// With two numbers, the pegs are only freed if the 1 is taken. That option can only enter or
    /// stay, and neither meets a rival's start, so all options are found as if none were freed.
    #[inline(always)]
    pub(super) fn freed_in_the_way(&self) -> Num<L> {
        (!self.has_second_number()).then(self.freed)
    }

    /// The popped number.
    #[inline(always)]
    pub fn number(&self) -> Num<L> {
        self.roll.number
    }

    /// Where the face offers a second number, as `plus_one` and `double` do.
    #[inline(always)]
    pub fn has_second_number(&self) -> Flag<L> {
        self.shows_one_of(self.before.board.masks.two_number_sides)
    }

    /// Where the Power Die shows `face`.
    #[inline(always)]
    pub fn shows(&self, face: Face) -> Flag<L> {
        let sides = self.before.board.masks.sides[face as usize];
        if face == Face::Blank { !self.shows_one_of(!sides) } else { self.shows_one_of(sides) }
    }

    #[inline(always)]
    fn shows_one_of(&self, sides: u32) -> Flag<L> {
        if const { !Switch::PowerDie.may_be_on(L::SHAPE) } {
            return self.before.board.flag(false);
        }
        !(self.roll.side & sides).equals(0)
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
        let bonus =
            if on!(self.before.board, PowerDie) { self.entries >> 1 } else { self.before.num(0) };
        OptionSet { plain: Bits::from_low(self.entries & 1), bonus: Bits::from_low(bonus) }
    }

    /// The options that move or swap a peg that stands on one of `steps`.
    #[inline(always)]
    pub fn leaving(&self, steps: Bits<L>) -> OptionSet<L> {
        self.legal & OptionSet { plain: steps << 1, bonus: steps << 1 }
    }

    /// The options that land on one of the track spaces among `steps`. A peg that warps lands on
    /// both ends, one that slides only on the slide's end, and one that swaps on no space.
    #[inline(always)]
    pub fn landing_on(&self, steps: Bits<L>) -> OptionSet<L> {
        let spaces = self.before.with_far_ends(steps) & self.before.track();
        let entries = self.entering() & OptionSet { plain: spaces, bonus: spaces };
        let spaces = self.before.board.before_slides(spaces);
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

    /// The options for the second number.
    #[inline(always)]
    pub fn with_second_number(&self) -> OptionSet<L> {
        self.has_second_number().then(self.bonus_options())
    }

    /// The options that move backward.
    #[inline(always)]
    pub fn backward(&self) -> OptionSet<L> {
        self.shows(Face::Arrows).then(self.bonus_options())
    }

    /// The options that trade spaces with an opponent's peg.
    #[inline(always)]
    pub fn swaps(&self) -> OptionSet<L> {
        if on!(self.before.board, Swaps) {
            self.shows(Face::Swap).then(self.bonus_options())
        } else {
            self.none()
        }
    }

    /// The swaps that carry the other peg back past its own start, so that it gains most of a lap.
    #[inline(always)]
    pub fn swaps_giving_a_lap(&self) -> OptionSet<L> {
        if !on!(self.before.board, Swaps) {
            return self.none();
        }
        let state = self.state();
        let (opponents, mut sources) = (state.opponent_pegs(), state.bits(0));
        each_rival!(rival => {
            let start = state.start_of(rival);
            let before_start = !(start | start.above());
            let first_past = (opponents & !before_start).lowest();
            let is_theirs = first_past.meets(state.seen_by_mover(rival, state.pegs[rival]));
            let in_the_way = (opponents & before_start).highest();
            let has_clear_way = in_the_way.is_empty().select(state.track(), in_the_way.above());
            sources = sources | is_theirs.then(before_start & has_clear_way);
        });
        self.swaps() & self.leaving(sources)
    }

    /// The options that land on a warp which loses half a lap.
    #[inline(always)]
    pub fn warping_back(&self) -> OptionSet<L> {
        let board = self.before.board;
        if !on!(board, Warps) {
            return self.none();
        }
        let half_lap = board.masks.track / 2;
        self.counting_to(board.bits(board.masks.warp_steps >> half_lap << half_lap))
    }

    /// The options that a slide carries on.
    #[inline(always)]
    pub fn sliding_on(&self) -> OptionSet<L> {
        if on!(self.before.board, Slides) {
            self.counting_to(self.before.slides_on())
        } else {
            self.none()
        }
    }

    /// The options that a slide carries back.
    #[inline(always)]
    pub fn sliding_back(&self) -> OptionSet<L> {
        if on!(self.before.board, Slides) {
            self.counting_to(self.before.slides_back())
        } else {
            self.none()
        }
    }

    /// The options whose count ends on one of `spaces`, before any slide or warp acts.
    #[inline(always)]
    fn counting_to(&self, spaces: Bits<L>) -> OptionSet<L> {
        self.legal & self.moves_onto(Targets { spaces, aims: None })
    }

    /// The options in which nothing happens.
    #[inline(always)]
    pub fn staying(&self) -> OptionSet<L> {
        let no_peg = self.before.bits(1);
        self.legal & OptionSet { plain: no_peg, bonus: no_peg } & !(self.entries() | self.shield())
    }

    /// The options that earn an extra pop, unless they also bring the mover's last peg in.
    #[inline(always)]
    pub fn popping_again(&self) -> OptionSet<L> {
        let board = self.before.board;
        let mut earning = if on!(board, SixEarnsNothing) { self.none() } else { self.sixes() };
        if on!(board, SixMustBeUsed) {
            earning = earning & !self.staying();
        }
        if on!(board, OtherFaces) {
            earning = earning | self.shows(Face::PopAgain).then(self.legal);
        }
        if on!(board, DoubleTrouble) {
            earning = earning | self.landing_on(self.before.double_trouble());
        }
        if on!(board, CapturePopsAgain) {
            earning = earning | self.captures();
        }
        if on!(board, FinishPopsAgain) {
            earning = earning | self.finishing();
        }
        self.before.may_pop_again().then(earning)
    }

    /// The options whose number counts as a six.
    #[inline(always)]
    pub(super) fn sixes(&self) -> OptionSet<L> {
        let second = self.with_second_number();
        self.is_six(self.number()).then(self.legal & !second)
            | self.is_six(self.roll.second).then(second)
    }

    /// Where `number` is one of the mover's `again_rolls`.
    #[inline(always)]
    pub(super) fn is_six(&self, number: Num<L>) -> Flag<L> {
        let state = &self.before;
        if !on!(state.board, OtherSixes) {
            return number.equals(6);
        }
        (state.setting_by_standing(&state.board.tables.again_rolls) >> number & 1).equals(1)
    }

    /// The track spaces on which `options` [land](Self::landing_on).
    #[inline(always)]
    pub fn landings(&self, options: OptionSet<L>) -> Bits<L> {
        let (board, number) = (self.before.board, self.number());
        let (options, entries) = (options & self.legal & !self.swaps(), options & self.entries());
        let mut spaces = (options.plain >> 1) << number | entries.plain | entries.bonus;
        if on!(board, PowerDie) {
            let sources = options.bonus >> 1;
            let backward = board.backward_on_track(sources, number);
            spaces =
                spaces | self.shows(Face::Arrows).select(backward, sources << self.roll.second);
        }
        self.before.with_far_ends(board.after_slides(spaces)) & board.track()
    }

    /// One option, picked by the pop's own randomness, each with the same chance.
    #[inline(always)]
    pub fn at_random(&self) -> OptionSet<L> {
        if !on!(self.before.board, PowerDie) {
            let index = take_digit(self.roll.luck, self.legal.plain.count()).0;
            return OptionSet { plain: self.legal.plain.nth(index), ..self.none() };
        }
        self.option_at(take_digit(self.roll.luck, self.legal.count()).0)
    }

    #[inline(always)]
    pub(super) fn none(&self) -> OptionSet<L> {
        OptionSet { plain: self.before.bits(0), bonus: self.before.bits(0) }
    }

    #[inline(always)]
    pub(crate) fn option_at(&self, index: Num<L>) -> OptionSet<L> {
        let OptionSet { plain, bonus } = self.legal;
        let in_plain = index.is_below(plain.count());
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
