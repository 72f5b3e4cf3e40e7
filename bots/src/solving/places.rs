//! Finds the places of positions in a table, on vectors.

use trouble_engine::Frontier;
use trouble_engine::lanes::{Bits, Lanes, Num, State, Visitor};

use super::layout::Layout;
use super::situations::Situations;

type Column = [u32; Frontier::CAPACITY];

/// The place of each position of a frontier.
pub(super) struct Places {
    situations: Situations,
    first_ranks: [u32; 5],
    /// The rank of the mover's side, and of the rival's.
    ranks: Box<[Column; 2]>,
    /// The first place of each position's cell, and its offset from that.
    pub(super) cells: Box<Column>,
    pub(super) offsets: Box<Column>,
    pub(super) movers: Box<Column>,
}

impl Places {
    pub(super) fn new(layout: &Layout) -> Self {
        let [cells, offsets, movers] = [(); 3].map(|()| Box::new([0; _]));
        let (situations, first_ranks) = (layout.situations, layout.first_ranks);
        Self { situations, first_ranks, ranks: Box::new([[0; _]; 2]), cells, offsets, movers }
    }

    #[inline(always)]
    pub(super) fn find(&mut self, layout: &Layout, positions: &Frontier) {
        positions.visit(self);
        let ([own, rival], view, count) = (&*self.ranks, self.situations.count(), positions.len());
        let (side_of_rank, directory) = (&*layout.side_of_rank, &layout.directory);
        let places = self.cells[..count].iter_mut().zip(&mut self.offsets[..count]);
        for ((cell, offset), (&own, &rival)) in places.zip(own.iter().zip(rival)) {
            let (own, rival) = (side_of_rank[own as usize], side_of_rank[rival as usize]);
            *cell = directory.cell(own.max(rival) as usize, own.min(rival) as usize) * 2 * view;
            *offset += u32::from(own < rival) * view;
        }
    }

    /// The place of one of the positions that were last found.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> usize {
        (self.cells[index] + self.offsets[index]) as usize
    }

    /// Numbers sets by their size and then by their value: the combinatorial number system.
    #[inline(always)]
    fn rank<L: Lanes>(&self, state: &State<L>, mut pegs: Bits<L>) -> Num<L> {
        /// Multiplying by this divides a multiple of 3 by 3.
        const THIRD: u32 = 0xAAAA_AAAB;
        let mut rank = state.num(0);
        for count in 1..=4 {
            let peg = pegs.lowest();
            pegs = pegs ^ peg;
            let step = peg.step();
            let pairs = (step * (step - 1)) >> 1;
            let triples = pairs * (step - 2) * THIRD;
            let lower_sets = [step, pairs, triples, (triples * (step - 3)) >> 2][count - 1];
            let smaller_sets = self.first_ranks[count].wrapping_sub(self.first_ranks[count - 1]);
            rank = rank + (!peg.is_empty()).then(lower_sets + smaller_sets);
        }
        rank
    }
}

impl Visitor for Places {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        // Only games of two players get here, so the compiler may leave the others out.
        if state.players().end == 2 {
            self.rank(state, state.pegs(0)).store(&mut self.ranks[0][first..]);
            self.rank(state, state.pegs(1)).store(&mut self.ranks[1][first..]);
            self.situations.index_of(state).store(&mut self.offsets[first..]);
            state.seat().store(&mut self.movers[first..]);
        }
    }
}
