//! Which options of a pop only repeat those of another. A search that skips them has less than half
//! as many positions to look at under the 2024 rules.

use super::{Board, Choices, OptionSet};
use crate::lanes::{Bits, Flag, Lanes, Num};
use crate::{Face, Pop};

/// What a pop has in common with the blank pops of the same position.
pub(crate) struct Repeats<L: Lanes> {
    /// Where its plain options have the results of the blank pop of its own number.
    pub(crate) same_number: Flag<L>,
    /// Where its bonus options have the results of the blank pop of the next number.
    pub(crate) next_number: Flag<L>,
    /// The options that are left.
    pub(crate) fresh: OptionSet<L>,
}

impl<L: Lanes> Choices<'_, L> {
    /// Compares these options with those of the blank pops of the `same` number and of the
    /// `next`, each of which is empty if there is no such pop.
    #[inline(always)]
    pub(crate) fn repeats(&self, same: Bits<L>, next: Bits<L>) -> Repeats<L> {
        let OptionSet { plain, bonus } = self.legal;
        let state = &self.before;
        // A rival only leaves the start for a peg that captures them there.
        let may_come_out = state.has_peg_at_home(0) & !state.rival_pegs().meets(state.start());
        let face_may_act = self.shows(Face::House) & may_come_out;
        let same_number = (plain ^ same).is_empty() & !same.is_empty() & !face_may_act;
        let next_number = (bonus ^ next).is_empty() & !next.is_empty() & self.shows(Face::PlusOne);
        let fresh =
            OptionSet { plain: (!same_number).then(plain), bonus: (!next_number).then(bonus) };
        Repeats { same_number, next_number, fresh }
    }
}

/// Follows the pops of one face, by rising number. Where no peg on the board can move, all that
/// sets their numbers apart is which of them enter, and what a 1 and a 6 do.
pub(crate) struct Standstills<L: Lanes> {
    /// Its options and entries in four bits, or 0 where one of them moves a peg on the board.
    standstill: Num<L>,
}

impl<L: Lanes> Standstills<L> {
    #[inline(always)]
    pub(crate) fn none(board: &Board<L>) -> Self {
        Self { standstill: board.num(0) }
    }

    /// Goes on to the `choices` of the next `pop`, and tells where they have the results of the
    /// last. `fresh` are those of its options that no blank pop has.
    #[inline(always)]
    pub(crate) fn replace(
        &mut self,
        choices: &Choices<L>,
        pop: Pop,
        fresh: OptionSet<L>,
    ) -> Flag<L> {
        let (all, board) = (choices.all(), choices.before.board);
        let summary = all.plain.low | all.bonus.low << 1 | choices.entries << 2;
        let standstill = all.sources().is_empty().then(summary);
        let before = std::mem::replace(&mut self.standstill, standstill);
        let first_plain = if board.on().one_frees_opponents { 2 } else { 1 };
        let last_plain = if pop.face == Face::PlusOne { 4 } else { 5 };
        let both_plain = board.flag(first_plain < pop.number && pop.number <= last_plain);
        both_plain & standstill.equals(before) & !standstill.equals(0) & !fresh.is_empty()
    }
}
