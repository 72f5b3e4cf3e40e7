//! Which options of a pop only repeat those of a pop with a blank face. A search that skips them
//! has less than half as many positions to look at under the 2024 rules.

use super::{Choices, OptionSet};
use crate::Face;
use crate::lanes::{Bits, Flag, Lanes};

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
        let face_may_act = self.shows(Face::House) & self.before.has_peg_at_home(0);
        let same_number = (plain ^ same).is_empty() & !same.is_empty() & !face_may_act;
        let next_number = (bonus ^ next).is_empty() & !next.is_empty() & self.shows(Face::PlusOne);
        let fresh =
            OptionSet { plain: (!same_number).then(plain), bonus: (!next_number).then(bonus) };
        Repeats { same_number, next_number, fresh }
    }
}
