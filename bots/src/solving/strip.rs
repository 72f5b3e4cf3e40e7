//! A few cells that get better values together, one in each lane of a vector.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use trouble_engine::{Frontier, Position};

use super::layout::Layout;

pub(super) const LANES: usize = Frontier::PARENTS;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) place: u32,
    /// The pegs of its later side, and of its earlier.
    pub(super) pegs: [u64; 2],
}

pub(super) struct Strip<'a> {
    pub(super) layout: &'a Layout,
    pub(super) table: &'a [AtomicU32],
    pub(super) cells: &'a [Cell],
}

impl Cell {
    /// Its position in one `view` and the situation of `example`, if that is possible.
    #[inline(always)]
    pub(super) fn position(
        self,
        layout: &Layout,
        view: usize,
        example: &Position,
    ) -> Option<Position> {
        let first_seat = view ^ example.turn().index();
        layout.game.with_pegs(example, &[self.pegs[first_seat % 2], self.pegs[1 - first_seat % 2]])
    }
}

impl Strip<'_> {
    /// Fills `frontier` with the cells' [positions](Cell::position), and gives a bit for each lane
    /// that has one. The `example` stands in for the others.
    #[inline(always)]
    pub(super) fn fill(&self, frontier: &mut Frontier, view: usize, example: &Position) -> u64 {
        let mut possible = 0;
        frontier.fill(self.cells.iter().enumerate().map(|(lane, cell)| {
            let position = cell.position(self.layout, view, example);
            possible |= u64::from(position.is_some()) << lane;
            position.unwrap_or(*example)
        }));
        possible
    }

    /// The offset of a state within each cell.
    #[inline(always)]
    pub(super) fn state(&self, view: usize, situation: usize) -> usize {
        view * self.layout.situations.count() as usize + situation
    }

    #[inline(always)]
    pub(super) fn value(&self, lane: usize, state: usize) -> u32 {
        self.table[self.cells[lane].place as usize + state].load(Relaxed)
    }
}
