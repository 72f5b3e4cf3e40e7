//! Gives states better values, from those of the states that follow them.
//!
//! Passing leads from one state of a [cell](super::layout) to another, often many times in a row.
//! So a cell is solved as a whole: with everyone's choices held fixed, it is a small linear system.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u32x16};
use prefetch_index::prefetch_index;
use trouble_engine::{Face, Frontier, MAX_SIDES, Position};

use super::WIN;
use super::guess::Guesser;
use super::layout::Layout;
use super::places::Places;

/// A cell is solved until its values move by less than this share of their first step.
const PRECISION: f32 = 0.05;
const MAX_ROUNDS: usize = 50;
/// The words of 32 bits that it takes to have a bit for every pop of any dice.
const POP_WORDS: usize = (MAX_SIDES * Face::ALL.len()).div_ceil(32);

/// A pop that leads from `state` to a `target` in the same cell. So this `share` of any change in
/// the target's value is a change in the state's.
struct Link {
    state: usize,
    target: usize,
    share: f32,
}

/// A few states, and what may follow them.
struct Step {
    parents: Frontier,
    children: Frontier,
    places: Places,
}

/// One thread's working space for a run of cells. Places are counted from the start of the run.
pub(super) struct Cells<'a> {
    layout: &'a Layout,
    table: &'a [AtomicU32],
    /// The possible states, each with its place and the first place of its cell.
    positions: Vec<Position>,
    states: Vec<(usize, usize)>,
    /// By how much one pop of looking ahead would change each place, and by how much it changes.
    residuals: Vec<f32>,
    changes: Vec<f32>,
    /// In the order of their states.
    links: Vec<Link>,
    /// While the values for one step are on their way from memory, the other is worked on.
    steps: [Step; 2],
    /// For each child, its value for each seat.
    values: Box<[[u32; Frontier::CAPACITY]; 2]>,
    /// For each pop, the best child's values, place and mover.
    best: Vec<[[u32; Frontier::PARENTS]; 4]>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(layout: &'a Layout, table: &'a [AtomicU32]) -> Self {
        Self {
            layout,
            table,
            positions: Vec::new(),
            states: Vec::new(),
            residuals: Vec::new(),
            changes: Vec::new(),
            links: Vec::new(),
            steps: [(); 2].map(|()| Step {
                parents: Frontier::new(&layout.game),
                children: Frontier::new(&layout.game),
                places: Places::new(layout),
            }),
            values: Box::new([[0; Frontier::CAPACITY]; 2]),
            best: vec![Default::default(); layout.game.pops().len()],
        }
    }

    /// New values for the cells of a side and some `earlier` ones, given the rest of the table.
    pub(super) fn update(
        &mut self,
        side: usize,
        earlier: Range<usize>,
    ) -> impl Iterator<Item = u32> {
        let run = self.layout.run(side, earlier.clone());
        self.links.clear();
        self.residuals.clear();
        self.residuals.resize(run.len(), 0.0);
        dispatch!(self.layout.game.backend().level(), simd => {
            self.list_states(side, earlier);
            let steps = self.states.len().div_ceil(Frontier::PARENTS);
            for step in 0..=steps {
                if step < steps {
                    self.expand(step);
                }
                if step > 0 {
                    self.choose(step - 1);
                    self.add_equations(simd, run.start, step - 1);
                }
            }
        });
        self.changes.clone_from(&self.residuals);
        self.follow_links();
        self.table[run]
            .iter()
            .zip(&self.changes)
            .map(|(old, &change)| old.load(Relaxed).saturating_add_signed(change as i32).min(WIN))
    }

    /// Sets the cells of a side and some `earlier` ones to a guess.
    pub(super) fn guess(&mut self, side: usize, earlier: Range<usize>, guesser: &mut Guesser) {
        let run = &self.table[self.layout.run(side, earlier.clone())];
        self.list_states(side, earlier);
        for (&(place, _), value) in self.states.iter().zip(guesser.guess(&self.positions)) {
            run[place].store(value, Relaxed);
        }
    }

    #[inline(always)]
    fn list_states(&mut self, side: usize, earlier: Range<usize>) {
        let Layout { game, sides, situations, .. } = self.layout;
        self.positions.clear();
        self.states.clear();
        for (index, other) in earlier.enumerate() {
            let cell = index * self.layout.cell_size();
            let views = [[sides[side], sides[other]], [sides[other], sides[side]]];
            for view in 0..if side == other { 1 } else { 2 } {
                for (place, situation) in (cell + view * situations.len()..).zip(situations) {
                    let by_seat = &views[view ^ situation.turn().index()];
                    if let Some(position) = game.with_pegs(situation, by_seat) {
                        self.positions.push(position);
                        self.states.push((place, cell));
                    }
                }
            }
        }
    }

    fn states_of(&self, step: usize) -> Range<usize> {
        step * Frontier::PARENTS..self.states.len().min((step + 1) * Frontier::PARENTS)
    }

    /// Finds what may follow the states of a step, and prefetches its values.
    #[inline(always)]
    fn expand(&mut self, step: usize) {
        let positions = &self.positions[self.states_of(step)];
        let Step { parents, children, places } = &mut self.steps[step % 2];
        parents.fill(positions.iter().copied());
        children.expand(parents, 0);
        for &place in places.find(self.layout, children) {
            prefetch_index(self.table, place as usize);
        }
    }

    /// Finds the best result of each pop.
    #[inline(always)]
    fn choose(&mut self, step: usize) {
        let Step { children, places, .. } = &self.steps[step % 2];
        let [places, movers] = places.with_movers();
        let ([first, second], count) = (&mut *self.values, children.len());
        for (value, &place) in first[..count].iter_mut().zip(places) {
            *value = self.table[place as usize].load(Relaxed);
        }
        for ((first, second), &mover) in first[..count].iter_mut().zip(&mut *second).zip(movers) {
            *first = if mover == 0 { *first } else { WIN - *first };
            *second = WIN - *first;
        }
        children.best_by_pop([&first[..], &second[..], places, movers], &mut self.best);
    }

    /// Adds the residuals and links of a step, in the run that begins at `origin`.
    #[inline(always)]
    fn add_equations<S: Simd>(&mut self, simd: S, origin: usize, step: usize) {
        let zero = u32x16::splat(simd, 0);
        let (mut movers, mut old, mut cells) = (zero, zero, zero);
        let states = &self.states[self.states_of(step)];
        for (parent, &(state, cell)) in states.iter().enumerate() {
            movers[parent] = self.steps[step % 2].parents.mover(parent).index() as u32;
            old[parent] = self.table[origin + state].load(Relaxed);
            cells[parent] = (origin + cell) as u32;
        }
        let pops = self.layout.game.pops();
        let one_way = 1.0 / self.layout.game.ways() as f32;
        let (mut residuals, mut staying) = (f32x16::splat(simd, 0.0), [zero; POP_WORDS]);
        for (pop, (&(_, ways), best)) in pops.iter().zip(&self.best).enumerate() {
            let [first, second] =
                [u32x16::from_slice(simd, &best[0]), u32x16::from_slice(simd, &best[1])];
            let gain = (movers.simd_eq(0).select(first, second) - old).cast_signed();
            residuals += gain.to_float::<f32x16<S>>() * (ways as f32 * one_way);
            let offsets = u32x16::from_slice(simd, &best[2]) - cells;
            let (word, stays) =
                (&mut staying[pop / 32], offsets.simd_lt(self.layout.cell_size() as u32));
            *word = stays.select(*word | 1 << (pop % 32), *word);
        }
        for (parent, &(state, _)) in states.iter().enumerate() {
            self.residuals[state] = residuals[parent];
            for (first_pop, word) in (0..pops.len()).step_by(32).zip(&staying) {
                let mut rest = word[parent];
                while rest != 0 {
                    let pop = first_pop + rest.trailing_zeros() as usize;
                    rest &= rest - 1;
                    let ([.., places, next_movers], share) =
                        (&self.best[pop], pops[pop].1 as f32 * one_way);
                    let share = if next_movers[parent] == movers[parent] { share } else { -share };
                    self.links.push(Link {
                        state,
                        target: places[parent] as usize - origin,
                        share,
                    });
                }
            }
        }
    }

    /// Solves the equations of each cell by repeated substitution.
    fn follow_links(&mut self) {
        let size = self.layout.cell_size();
        let mut rest = &self.links[..];
        while let Some(first) = rest.first() {
            let end = (first.state + 1).next_multiple_of(size);
            let cell;
            (cell, rest) = rest.split_at(rest.iter().take_while(|link| link.state < end).count());
            let mut first_step = None;
            for _ in 0..MAX_ROUNDS {
                let mut step: f32 = 0.0;
                for links in cell.chunk_by(|a, b| a.state == b.state) {
                    let passed = links.iter().map(|link| link.share * self.changes[link.target]);
                    let change = self.residuals[links[0].state] + passed.sum::<f32>();
                    step = step.max((change - self.changes[links[0].state]).abs());
                    self.changes[links[0].state] = change;
                }
                if step <= PRECISION * *first_step.get_or_insert(step) {
                    break;
                }
            }
        }
    }
}
