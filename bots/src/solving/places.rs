//! Finds the places of positions in a table, on vectors.

use trouble_engine::Frontier;
use trouble_engine::lanes::{Bits, Lanes, Num, State, Visitor};

use super::layout::{Layout, Situations};

/// The place of each position of a frontier.
pub(super) struct Places {
    situations: Situations,
    first_ranks: [u32; 5],
    /// The rank of the mover's side and of the rival's, the situation, and the mover's seat.
    parts: Box<[[u32; Frontier::CAPACITY]; 4]>,
}

impl Places {
    pub(super) fn new(layout: &Layout) -> Self {
        Self {
            situations: Situations::of(&layout.game),
            first_ranks: layout.first_ranks,
            parts: Box::new([[0; Frontier::CAPACITY]; 4]),
        }
    }

    /// The place of each position.
    #[inline(always)]
    pub(super) fn find(&mut self, layout: &Layout, positions: &Frontier) -> &[u32] {
        positions.visit(self);
        let [own, rival, places, _] = &mut *self.parts;
        let count = positions.len();
        for (own, rival) in own[..count].iter_mut().zip(&mut rival[..count]) {
            (*own, *rival) =
                (layout.side_of_rank[*own as usize], layout.side_of_rank[*rival as usize]);
        }
        for ((place, &own), &rival) in places[..count].iter_mut().zip(&*own).zip(&*rival) {
            *place += layout.place(own, rival);
        }
        &places[..count]
    }

    /// Whole columns of the places that were last found, and of the seats of their movers.
    pub(super) fn with_movers(&self) -> [&[u32]; 2] {
        [&self.parts[2], &self.parts[3]]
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
            self.rank(state, state.pegs(0)).store(&mut self.parts[0][first..]);
            self.rank(state, state.pegs(1)).store(&mut self.parts[1][first..]);
            self.situations.index(state).store(&mut self.parts[2][first..]);
            state.seat().store(&mut self.parts[3][first..]);
        }
    }
}
