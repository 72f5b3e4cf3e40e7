//! Which options of a pop only repeat those of another. A search that skips them has less than half
//! as many positions to look at under the 2024 rules.

use super::{Board, Choices, OptionSet};
use crate::Face;
use crate::lanes::{Bits, Flag, Lanes, Num};

/// What a pop has in common with the blank pops of the same position.
pub(crate) struct Repeats<L: Lanes> {
    /// Where its plain options have the results of the blank pop of its own number.
    pub(crate) same_number: Flag<L>,
    /// Where its bonus options have the results of the blank pop of the second number.
    pub(crate) second_number: Flag<L>,
    /// The options that are left.
    pub(crate) fresh: OptionSet<L>,
}

impl<L: Lanes> Choices<'_, L> {
    /// Compares these options with those of the blank pops of the `same` number and of the
    /// `second`, each of which is empty if there is no such pop. `face` is the one that every lane
    /// shows.
    #[inline(always)]
    pub(crate) fn repeats(&self, face: Face, same: Bits<L>, second: Bits<L>) -> Repeats<L> {
        let OptionSet { plain, bonus } = self.legal;
        let state = &self.before;
        let face_may_act = match face {
            // A rival only leaves the start for a peg that captures them there.
            Face::House => state.has_peg_at_home(0) & !state.rival_pegs().meets(state.start()),
            // These faces add options and leave the plain ones alone, as a second number does.
            Face::Shield | Face::Arrows | Face::Swap => state.board.flag(false),
            _ => state.board.flag(face.second_number().is_none()),
        };

        let same_number = (plain ^ same).is_empty() & !same.is_empty() & !face_may_act;
        let second_number = (bonus ^ second).is_empty() & !second.is_empty();
        let fresh =
            OptionSet { plain: (!same_number).then(plain), bonus: (!second_number).then(bonus) };
        Repeats { same_number, second_number, fresh }
    }
}

/// Follows the pops of one face, by rising number. Where no peg on the board can move, all that
/// sets their numbers apart is which of them enter, and what a 1 and a six do.
pub(crate) struct Standstills<L: Lanes> {
    /// Its options and entries in four bits, or 0 where one of them moves a peg on the board.
    standstill: Num<L>,
}

impl<L: Lanes> Standstills<L> {
    #[inline(always)]
    pub(crate) fn none(board: &Board<L>) -> Self {
        Self { standstill: board.num(0) }
    }

    /// Goes on to the `choices` of the next pop, and tells where they have the results of the last.
    /// `fresh` are those of its options that no blank pop has. The two pops `are_alike` if they
    /// have one face, and no number that frees a peg or counts as a six.
    #[inline(always)]
    pub(crate) fn replace(
        &mut self,
        choices: &Choices<L>,
        are_alike: bool,
        fresh: OptionSet<L>,
    ) -> Flag<L> {
        let (all, board) = (choices.all(), choices.before.board);
        let summary = all.plain.low | all.bonus.low << 1 | choices.entries << 2;
        let standstill = all.sources().is_empty().then(summary);
        let before = std::mem::replace(&mut self.standstill, standstill);
        board.flag(are_alike)
            & standstill.equals(before)
            & !standstill.equals(0)
            & !fresh.is_empty()
    }
}
