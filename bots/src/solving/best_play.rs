//! The equations of the states in which the mover takes the best option.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use itertools::izip;
use prefetch_index::prefetch_index;
use trouble_engine::Frontier;

use super::equations::Equations;
use super::layout::Layout;
use super::places::Places;
use super::situations::{Family, Member, result};
use super::strip::{LANES, Strip};

/// What may follow the states of one family and view.
pub(super) struct Expansion {
    /// A bit for each lane that has such states.
    possible: u64,
    /// Who pops in them.
    seat: usize,
    parents: Frontier,
    children: Frontier,
    places: Places,
    /// For each child, its [`result`] within its cell, and within the table. The second wraps round,
    /// which at worst mistakes a child for a pass and slows its cell down.
    results: Box<[[u32; Frontier::CAPACITY]; 2]>,
}

impl Expansion {
    pub(super) fn new(layout: &Layout) -> Self {
        let [parents, children] = [(); 2].map(|()| Frontier::new(&layout.game));
        let (places, results) = (Places::new(layout), Box::new([[0; _]; 2]));
        Self { possible: 0, seat: 0, parents, children, places, results }
    }

    /// Also asks for the values to be fetched from memory.
    #[inline(always)]
    pub(super) fn find(&mut self, strip: &Strip, view: usize, family: &Family) {
        self.possible = strip.fill(&mut self.parents, view, &family.head);
        self.seat = family.head.turn().index();
        self.children.expand(&self.parents, 0);
        self.places.find(strip.layout, &self.children);
        let (Places { cells, offsets, movers, .. }, count) = (&self.places, self.children.len());
        let ([in_cell, in_table], seat) = (&mut *self.results, self.seat as u32);
        let found = izip!(&cells[..count], &offsets[..count], &movers[..count]);
        for (in_cell, in_table, (cell, &offset, &mover)) in izip!(in_cell, in_table, found) {
            *in_cell = result(offset, mover != seat);
            *in_table = cell.wrapping_mul(2).wrapping_add(*in_cell);
        }
        let (table, last) = (strip.table, strip.layout.cell_size() - 1);
        for &cell in &cells[..count] {
            prefetch_index(table, cell as usize);
            prefetch_index(table, cell as usize + last);
        }
    }
}

/// One thread's working space.
pub(super) struct BestPlay {
    /// The chance of each pop.
    chances: Vec<f32>,
    /// The value of each child for whoever chose it.
    values: Box<[u32; Frontier::CAPACITY]>,
    /// For each pop, the value and the result of the best child of each lane.
    best: Vec<[[u32; LANES]; 2]>,
}

impl BestPlay {
    pub(super) fn new(layout: &Layout) -> Self {
        let (pops, ways) = (layout.game.pops(), layout.game.ways() as f32);
        let chances = pops.iter().map(|pop| pop.1 as f32 / ways).collect();
        Self { chances, values: Box::new([0; _]), best: vec![Default::default(); pops.len()] }
    }

    /// Finds the best result of each pop, for one `member` of the family that was expanded.
    #[inline(always)]
    pub(super) fn choose(&mut self, strip: &Strip, from: &Expansion, member: &Member) {
        let (values, [in_cell, in_table]) = (&mut *self.values, &*from.results);
        let (results, table, count) = (&*member.results, strip.table, from.children.len());
        for (value, &cell, &of_head) in izip!(&mut values[..count], &*from.places.cells, in_cell) {
            let (offset, passes) = results[of_head as usize];
            let found = table[cell as usize + offset as usize].load(Relaxed);
            *value = found.abs_diff(passes);
        }
        // Each player goes by the column of their own seat.
        let columns: [&[u32]; 2] =
            if from.seat == 0 { [values, in_table] } else { [in_table, values] };
        from.children.best_by_pop(columns, &mut self.best);
    }

    /// Weighs those results by the chances of their pops, for the equations of the `member` in one `view`.
    #[inline(always)]
    pub(super) fn weigh<S: Simd>(
        &self,
        simd: S,
        strip: &Strip,
        &Expansion { possible, seat, .. }: &Expansion,
        (view, member): (usize, &Member),
        equations: &mut Equations,
    ) {
        let state = strip.state(view, member.situation);
        let (mut old, mut cells) = ([0; LANES], [0; LANES]);
        for (lane, cell) in strip.cells.iter().enumerate() {
            (old[lane], cells[lane]) = (strip.value(lane, state), cell.place.wrapping_mul(2));
        }
        let (old, cells) = (u32x16::from_slice(simd, &old), u32x16::from_slice(simd, &cells));
        let zero = f32x16::splat(simd, 0.0);
        let mut residuals = zero;
        for (best, &chance) in self.best.iter().zip(&self.chances) {
            let values = u32x16::from_slice(simd, &best[seat % 2]);
            residuals += (values - old).cast_signed().to_float::<f32x16<S>>() * chance;

            let results = u32x16::from_slice(simd, &best[1 - seat % 2]) - cells;
            let mut staying = results.simd_lt(member.results.len() as u32).to_bitmask() & possible;
            while staying != 0 {
                let of_head = results[staying.trailing_zeros() as usize % LANES];
                let (lanes, (target, passes)) =
                    (results.simd_eq(of_head), member.results[of_head as usize]);
                staying &= !lanes.to_bitmask();
                let share = zero + if passes == 0 { chance } else { -chance };
                let shares = equations.shares(state, target as usize);
                (f32x16::from_slice(simd, shares) + lanes.select(share, zero)).store_slice(shares);
            }
        }
        let residuals = mask32x16::from_bitmask(simd, possible).select(residuals, zero);
        residuals.store_slice(&mut equations.residuals[state]);
    }
}
