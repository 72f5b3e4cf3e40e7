//! Options that are listed first and taken afterwards.
//!
//! Some positions have one option and some have eight, so a vector that took them where they are
//! found would have most of its lanes idle. From a list, every lane takes one.

use super::{CAPACITY, Level};
use crate::lanes::{BitsColumn, Choices, Column, Flag, Lanes, Num, OptionSet, Permuted, WIDEST};
use crate::mechanics::{Board, Roll, StateColumns, on};

/// With room to load a whole vector from the last.
const ROOM: usize = CAPACITY + WIDEST;

/// Where the fields of a [`Note`] begin. The lane of the position comes first.
const IS_BONUS: u32 = 4;
const NUMBER: u32 = 5;
const ENTRIES: u32 = 9;
const FREED: u32 = 11;
const SIDE: u32 = 15;

/// The option that leads to each position of a level.
pub(super) struct Untaken {
    options: BitsColumn<ROOM>,
    notes: Column<ROOM>,
}

impl Untaken {
    pub(super) const ZERO: Self = Self { options: BitsColumn::ZERO, notes: Column::ZERO };
}

/// All that is needed of some [`Choices`] to take an option, in one number.
#[derive(Clone, Copy)]
pub(super) struct Note<L: Lanes>(Num<L>);

impl<L: Lanes> Note<L> {
    #[inline(always)]
    pub(super) fn of(choices: &Choices<L>) -> Self {
        let board = choices.before.board;
        let side =
            if on!(board, PowerDie) { choices.roll.side.bit_length() - 1 } else { board.num(0) };
        Self(
            Num::counting_from(board.lanes, 0)
                | choices.roll.number << NUMBER
                | choices.entries << ENTRIES
                | choices.freed << FREED
                | side << SIDE,
        )
    }

    #[inline(always)]
    fn field(self, first: u32, next: u32) -> Num<L> {
        self.0 >> first & ((1 << (next - first)) - 1)
    }
}

impl Level {
    /// Lists the first of `options`, and gives the lanes that had one.
    #[inline(always)]
    pub(super) fn list_first<L: Lanes>(&mut self, note: Note<L>, options: OptionSet<L>) -> Flag<L> {
        let (active, OptionSet { plain, bonus }) = (!options.is_empty(), options.first());
        let note = note.0 | plain.is_empty().count() << IS_BONUS;
        self.untaken.options.store(self.len, (plain | bonus).packed(active));
        self.untaken.notes.store(self.len, active.pack(note));
        self.len += active.to_bits().count_ones() as usize;
        active
    }

    /// Takes the options that are listed from index `first`, of the vector of `parents` at `at`.
    #[inline(always)]
    pub(super) fn take_listed<L: Lanes, const N: usize>(
        &mut self,
        board: &Board<L>,
        first: usize,
        (parents, at): (&StateColumns<N>, usize),
    ) {
        let (lanes, zero) = (board.lanes, board.num(0));
        for index in (first..self.len.min(CAPACITY)).step_by(L::COUNT) {
            let note = Note(self.untaken.notes.load(lanes, index));
            let option = self.untaken.options.load(lanes, index);
            let is_bonus =
                board.flag(on!(board, PowerDie)) & note.field(IS_BONUS, NUMBER).equals(1);
            let option =
                OptionSet { plain: (!is_bonus).then(option), bonus: is_bonus.then(option) };
            let side = if on!(board, PowerDie) { board.num(1) << (note.0 >> SIDE) } else { zero };
            let choices = Choices {
                before: parents.load(board, Permuted { first: at, offsets: note.0 }),
                roll: Roll::new(board, note.field(NUMBER, ENTRIES), side, zero),
                freed: if on!(board, OneFreesOpponents) { note.field(FREED, SIDE) } else { zero },
                entries: note.field(ENTRIES, FREED),
                legal: option,
            };
            let step = choices.take_only(option);
            self.states.store(index, &step.after);
            let is_listed = Num::counting_from(lanes, index).is_below(self.len as u32);
            let mut won = (is_listed & step.wins).to_bits();
            while won != 0 {
                self.finished.push(index + won.trailing_zeros() as usize);
                won &= won - 1;
            }
        }
    }
}
