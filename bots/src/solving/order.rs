//! The order of the work, which lets one sweep carry values from the end of the game back to its start.
//!
//! No peg ever leaves the finish or moves back within it, so each pair of finishes is a *block*
//! that can be settled by itself once the fuller ones are. A sweep of a block runs from the most
//! advanced sides to the least. Only captures and moves that lose ground point against that order,
//! and they are why a block takes several sweeps.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::layout::{Layout, Stage};
use super::strip::Cell;

/// The most states in a tile with one side to pop: enough to use most of each cache line that it
/// reads, and few enough that those stay in the cache.
const TILE: usize = 1 << 14;
/// The most tiles that are updated at once, which bounds the memory for their new values.
const WAVE: usize = 128;

/// The cells of a range of one player's sides against a range of the other's.
#[derive(Clone)]
pub(super) struct Tile {
    /// Counted within its block.
    pub(super) number: usize,
    sides: Range<usize>,
    others: Range<usize>,
}

impl Tile {
    /// Its cells, but for those whose pegs cannot stand together in any seats.
    pub(super) fn cells(&self, layout: &Layout) -> Vec<Cell> {
        let (Layout { game, sides, directory, .. }, size) = (layout, layout.cell_size() as u32);
        let cell = |(side, other)| Cell {
            place: directory.cell(side, other) * size,
            pegs: [sides[side], sides[other]],
        };
        let opening = game.opening();
        let is_possible =
            |cell: &Cell| (0..2).any(|view| cell.position(layout, view, &opening).is_some());
        let pairs = iproduct!(self.sides.clone(), self.others.clone());
        pairs
            .filter(|&(side, other)| other <= side && directory.has_cell(side, other))
            .map(cell)
            .filter(is_possible)
            .collect()
    }
}

#[derive(Default)]
pub(super) struct Block {
    /// In the order of a sweep. The tiles of a wave have the same progress in all, so that no move
    /// forward leads from one to another.
    pub(super) waves: Vec<Vec<Tile>>,
    pub(super) tiles: usize,
    /// Its pairs of sides.
    pub(super) size: usize,
}

/// The unfinished blocks, the fullest first.
pub(super) fn blocks(layout: &Layout) -> Vec<Block> {
    let stages = layout.stages();
    let finishes = stages.chunk_by(|(a, _), (b, _)| a.finish == b.finish);
    let finishes = finishes.filter(|stages| !layout.has_won(stages[0].0)).collect_vec();
    let width = (TILE / layout.situations.count() as usize).isqrt();
    let pairs = (0..finishes.len()).flat_map(|later| (0..=later).map(move |other| (later, other)));
    pairs.rev().map(|(own, rival)| Block::new(finishes[own], finishes[rival], width)).collect()
}

impl Block {
    fn new(own: &[(Stage, Range<usize>)], rival: &[(Stage, Range<usize>)], width: usize) -> Self {
        let pieces = |sides: &Range<usize>| {
            let (end, step) = (sides.end, sides.len().div_ceil(sides.len().div_ceil(width)));
            sides.clone().step_by(step).map(move |start| start..end.min(start + step))
        };
        let mut block = Self::default();
        let mut diagonals: BTreeMap<u32, Vec<Tile>> = BTreeMap::new();
        for ((a, own), (b, rival)) in iproduct!(own, rival) {
            for (sides, others) in
                iproduct!(pieces(own), pieces(rival)).filter(|it| it.0.end > it.1.start)
            {
                let number = block.tiles;
                (block.tiles, block.size) = (number + 1, block.size + sides.len() * others.len());
                diagonals.entry(a.steps + b.steps).or_default().push(Tile {
                    number,
                    sides,
                    others,
                });
            }
        }
        block.waves =
            diagonals.values().rev().flat_map(|it| it.chunks(WAVE)).map(Vec::from).collect();
        block
    }
}
