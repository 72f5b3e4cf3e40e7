//! Which options a pop gives.

use super::{Choices, OptionSet, Roll, State};
use crate::lanes::{Bits, Lanes, Num};
use crate::{Face, Shield};

impl<'a, L: Lanes> Choices<'a, L> {
    /// Finds the options. There is always at least one.
    #[inline(always)]
    pub(crate) fn find(before: State<'a, L>, roll: Roll<L>) -> Self {
        let (none, zero) = (before.bits(0), before.num(0));
        let mut choices = Self {
            before,
            roll,
            freed: roll.number.equals(1).then(freed_by_a_one(&before)),
            entries: zero,
            legal: OptionSet { plain: none, bonus: none },
        };
        let open = open_steps(&choices.state());
        choices.entries = choices.find_entries(open);
        choices.legal = choices.find_moves(open);
        choices.legal = choices.with_shield();
        choices.legal = choices.with_stay();
        choices.legal = choices.filtered();
        choices
    }

    /// The moves that would land on `steps`, whether or not there is a peg to make them.
    #[inline(always)]
    pub(super) fn moves_onto(&self, steps: Bits<L>) -> OptionSet<L> {
        let (board, number) = (self.before.board, self.number());
        let plain = board.forward_sources(steps, number);
        let mut bonus = board.bits(0);
        if board.on().power_die {
            bonus = self.shows(Face::PlusOne).then(board.forward_sources(steps, number + 1))
                | self.shows(Face::Arrows).then(board.backward_sources(steps, number));
        }
        OptionSet { plain: plain << 1, bonus: bonus << 1 }
    }

    #[inline(always)]
    fn find_entries(&self, open: Bits<L>) -> Num<L> {
        let state = &self.before;
        let entering_numbers = state.num(state.board.masks.entry_rolls) >> self.number();
        let numbers_in_play = self.shows(Face::PlusOne).select(state.num(0b11), state.num(0b01));
        let may_enter = state.has_peg_at_home(0) & open.meets(state.start());
        may_enter.then(entering_numbers & numbers_in_play)
    }

    #[inline(always)]
    fn find_moves(&self, open: Bits<L>) -> OptionSet<L> {
        let OptionSet { mut plain, bonus } = self.moves_onto(open);
        if self.before.board.on().one_frees_opponents {
            plain = (!self.number().equals(1) | self.shows(Face::Arrows)).then(plain);
        }
        let own = self.before.pegs[0] << 1;
        let power_die = self.before.board.on().power_die;
        let bonus_entry = if power_die { self.entries >> 1 } else { self.before.num(0) };
        OptionSet {
            plain: (plain & own) | Bits::from_low(self.entries & 1),
            bonus: (bonus & own) | Bits::from_low(bonus_entry),
        }
    }

    #[inline(always)]
    fn with_shield(&self) -> OptionSet<L> {
        let OptionSet { plain, bonus } = self.legal;
        let offered = self.shows(Face::Shield);
        let plain = match self.before.board.on().shield {
            Shield::Forced => (!offered).then(plain),
            Shield::Optional => plain,
        };
        OptionSet { plain, bonus: bonus | Bits::from_low(offered.count()) }
    }

    /// A number with nothing to do stays, but adding one is never a way to pass.
    #[inline(always)]
    fn with_stay(&self) -> OptionSet<L> {
        let OptionSet { plain, bonus } = self.legal;
        let two_numbers = self.shows(Face::PlusOne);
        let plain_stays = plain.is_empty() & (bonus.is_empty() | two_numbers);
        let bonus_stays = plain.is_empty() & bonus.is_empty() & two_numbers;
        OptionSet {
            plain: plain | Bits::from_low(plain_stays.count()),
            bonus: bonus | Bits::from_low(bonus_stays.count()),
        }
    }

    #[inline(always)]
    fn filtered(&self) -> OptionSet<L> {
        let state = &self.before;
        let on = state.board.on();
        let mut options = self.legal;
        if on.must_clear_start {
            options = options.prefer(state.has_peg_at_home(0).then(self.leaving(state.start())));
        }
        if on.must_enter {
            options = options.prefer(self.entries());
        }
        if on.must_capture {
            options = options.prefer(self.captures());
        }
        options
    }
}

/// Bit `r` for each rival `r` who has a peg at home and an empty start, if a 1 frees them.
#[inline(always)]
fn freed_by_a_one<L: Lanes>(state: &State<L>) -> Num<L> {
    let mut freed = state.num(0);
    if state.board.on().one_frees_opponents {
        let empty = !(state.pegs[0] | state.rival_pegs());
        for rival in state.rivals() {
            let start_is_empty = (empty >> state.distance_to(rival)).low & 1;
            freed = freed | state.has_peg_at_home(rival).then(start_is_empty) << rival as u32;
        }
    }
    freed
}

/// The steps on which the mover may land.
#[inline(always)]
fn open_steps<L: Lanes>(state: &State<L>) -> Bits<L> {
    let on = state.board.on();
    let mut closed = state.pegs[0];
    if on.safe_spaces || on.power_die {
        for rival in state.rivals() {
            let pegs = state.pegs[rival];
            let protected = state.holds_shield(rival).select(pegs, pegs & state.safe_spaces());
            closed = closed | state.seen_by_mover(rival, protected);
        }
    }
    (state.track() | state.finish()) & !closed
}
