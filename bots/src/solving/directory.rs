//! Numbers the pairs of sides that can stand on the board together.
//!
//! With four pegs each, two pairs in five would put two pegs on one space. A bit for every pair, and
//! a running count, spare those their cells.

use itertools::Itertools;

const WORD: usize = u32::BITS as usize;

/// The pairs of one side with 32 others.
#[derive(Clone, Copy)]
struct Word {
    cells_before: u32,
    has_cell: u32,
}

/// A row of words for each side, which pairs it with itself and all earlier sides.
pub(super) struct Directory {
    rows: Vec<u32>,
    words: Vec<Word>,
    cells: u32,
}

impl Directory {
    /// Leaves out the pairs that clash if they sit opposite on a track of so many `spaces`.
    pub(super) fn new(sides: &[u64], spaces: usize) -> Self {
        let with_a_peg_on = |step: usize| {
            let bits = |some: &[u64]| some.iter().rfold(0, |bits, it| bits << 1 | it >> step & 1);
            sides.chunks(WORD).map(|some| bits(some) as u32).chain([0]).collect_vec()
        };
        let on_step = (0..spaces).map(with_a_peg_on).collect_vec();
        let mut directory = Self { rows: Vec::new(), words: Vec::new(), cells: 0 };
        for (count, side) in (1..).zip(sides) {
            let mut row = vec![u32::MAX; count / WORD];
            row.push((1 << (count % WORD)) - 1);
            for step in (0..spaces).filter(|step| side >> step & 1 == 1) {
                let clashes = &on_step[(step + spaces / 2) % spaces];
                row.iter_mut().zip(clashes).for_each(|(word, clashes)| *word &= !clashes);
            }
            directory.rows.push(directory.words.len() as u32);
            for has_cell in row {
                directory.words.push(Word { cells_before: directory.cells, has_cell });
                directory.cells += has_cell.count_ones();
            }
        }
        directory
    }

    pub(super) fn cells(&self) -> usize {
        self.cells as usize
    }

    /// The number of a pair's cell, or of the next cell if it has none.
    #[inline(always)]
    pub(super) fn cell(&self, side: usize, earlier: usize) -> u32 {
        let word = self.words[self.rows[side] as usize + earlier / WORD];
        word.cells_before + (word.has_cell & ((1 << (earlier % WORD)) - 1)).count_ones()
    }

    #[inline(always)]
    pub(super) fn has_cell(&self, side: usize, earlier: usize) -> bool {
        self.cell(side, earlier + 1) > self.cell(side, earlier)
    }
}
