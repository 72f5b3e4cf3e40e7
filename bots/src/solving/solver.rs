//! Value iteration, in an order that lets one sweep carry values from the end of the game back to
//! its start.
//!
//! No peg ever leaves the finish or moves back within it, so each pair of finishes is a *block*
//! that can be settled by itself once the fuller ones are. Within a block, a sweep runs from the
//! most advanced sides to the least. Only captures, swaps and moves that lose ground point against that
//! order, and they are why a block takes several sweeps.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use trouble_engine::{Frontier, Game};

use super::cells::Cells;
use super::guess::{self, Guesser};
use super::layout::{Layout, Size};
use super::places::Places;
use super::{WIN, chance};
use crate::BotError;
use crate::huge_pages::HugePages;

/// A block that has not settled after this many sweeps is left with its residual.
const MAX_SWEEPS: usize = 2000;
/// The most states in a tile with one side to pop: enough to use most of each cache line that it
/// reads, and few enough that those stay in the cache.
const TILE: usize = 1 << 14;
/// The most tiles that are updated at once, which bounds the memory for their new values.
const WAVE: usize = 128;

/// The cells of a range of one player's sides against a range of the other's.
type Tile = (Range<usize>, Range<usize>);

/// The value of every state of a two-player game under perfect play.
///
/// A game that never ends counts as half a win for each player.
///
/// ```
/// use trouble_bots::Solution;
/// use trouble_engine::{Game, Preset, Rules};
///
/// let mut settings = Preset::Classic.settings();
/// settings.pegs = 1;
/// let solution = Solution::find(&Game::new(&Rules::new(settings)?, 2)?, 1e-7, &|_| ())?;
/// assert_eq!(format!("{:.5}", solution.first_player_wins()), "0.52626");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solution {
    pub(super) layout: Layout,
    pub(super) values: HugePages,
    residual: f64,
}

impl Solution {
    /// Sweeps, on the current rayon pool, until no chance changes by more than `tolerance`. The
    /// values are the same on any number of threads. `progress` is told the share that is done.
    ///
    /// Check [`Size::of`] against the memory first.
    pub fn find(game: &Game, tolerance: f64, progress: &dyn Fn(f64)) -> Result<Self, BotError> {
        let bytes = Size::of(game)?.bytes;
        if bytes > Size::MAX_BYTES {
            return Err(BotError::new("the table would be too large; solve a smaller game"));
        }
        let too_little = || BotError::new("there is too little memory; solve a smaller game");
        let (layout, mut memory) =
            (Layout::new(game), HugePages::new(bytes).ok_or_else(too_little)?);
        let values: &[AtomicU32] = memory.atomics();
        values.par_iter().for_each(|value| value.store(WIN / 2, Relaxed));
        let sides = 0..layout.sides.len();
        for (winner, loser) in iproduct!(sides.clone().filter(|&side| layout.has_won(side)), sides)
        {
            let first = layout.place(winner as u32, loser as u32) as usize;
            values[first..][..layout.situations.len()]
                .iter()
                .for_each(|value| value.store(WIN, Relaxed));
        }
        if let Some(network) = guess::network_for(game)? {
            let room = || (Cells::new(&layout, values), Guesser::new(game, &network));
            (0..layout.sides.len()).into_par_iter().for_each_init(
                room,
                |(cells, guesser), side| {
                    cells.guess(side, 0..side + 1, guesser);
                },
            );
        }

        let stages = layout.stages();
        let width = |stage: &[Range<usize>]| stage.iter().map(Range::len).sum::<usize>() as f64;
        let all: f64 = stages.iter().map(|stage| width(stage)).sum();
        let sweeper = Sweeper { layout: &layout, values, idle: Mutex::default() };
        let (mut done, mut residual) = (0.0, 0.0);
        for (index, first) in stages.iter().enumerate().rev() {
            for second in stages[..=index].iter().rev() {
                let share = width(first) * width(second) / (all * all);
                let share = if first == second { share } else { 2.0 * share };
                let waves = sweeper.waves(first, second);
                let mut change = 1.0;
                for _ in 0..MAX_SWEEPS {
                    change =
                        chance(waves.iter().map(|wave| sweeper.update(wave)).fold(0, u32::max));
                    if change <= tolerance {
                        break;
                    }
                    progress(done + share * change.ln() / tolerance.ln());
                }
                done += share;
                residual = change.max(residual);
            }
        }
        drop(sweeper);
        Ok(Self { layout, values: memory, residual })
    }

    /// The chance that player 1 wins from the opening.
    pub fn first_player_wins(&self) -> f64 {
        let mut opening = Frontier::new(&self.layout.game);
        opening.fill([self.layout.game.opening()]);
        let mut places = Places::new(&self.layout);
        chance(self.values.words()[places.find(&self.layout, &opening)[0] as usize])
    }

    /// The most that any chance changed in its last sweep.
    pub fn residual(&self) -> f64 {
        self.residual
    }
}

struct Sweeper<'a> {
    layout: &'a Layout,
    values: &'a [AtomicU32],
    /// Working space that no thread is using, kept to save allocating it again.
    idle: Mutex<Vec<Cells<'a>>>,
}

impl Sweeper<'_> {
    /// The tiles of a block, in the order of a sweep. Those of one wave have the same progress in
    /// all, so that no move forward leads from one to another.
    fn waves(&self, first: &[Range<usize>], second: &[Range<usize>]) -> Vec<Vec<Tile>> {
        let width = (TILE / self.layout.situations.len()).isqrt();
        let pieces = |sides: &Range<usize>| {
            let (end, step) = (sides.end, sides.len().div_ceil(sides.len().div_ceil(width)));
            sides.clone().step_by(step).map(move |start| start..end.min(start + step))
        };
        let mut diagonals = vec![Vec::new(); first.len() + second.len()];
        for ((i, own), (j, rival)) in iproduct!(first.iter().enumerate(), second.iter().enumerate())
        {
            let tiles = pieces(own).cartesian_product(pieces(rival));
            diagonals[i + j].extend(tiles.filter(|(own, rival)| own.end > rival.start));
        }
        diagonals.iter().rev().flat_map(|tiles| tiles.chunks(WAVE)).map(Vec::from).collect()
    }

    /// Updates a wave, and gives the largest change. Nothing is written until all is read, so the
    /// order of the threads cannot matter.
    fn update(&self, wave: &[Tile]) -> u32 {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let solve = |tile: &Tile| {
            let spare = idle().pop();
            let mut cells = spare.unwrap_or_else(|| Cells::new(self.layout, self.values));
            let mut values =
                Vec::with_capacity(tile.0.len() * tile.1.len() * self.layout.cell_size());
            runs(tile).for_each(|(side, earlier)| values.extend(cells.update(side, earlier)));
            idle().push(cells);
            values
        };
        let write = |(tile, new): (&Tile, Vec<u32>)| {
            let (mut new, mut largest_change) = (new.into_iter(), 0);
            for (side, earlier) in runs(tile) {
                for (value, new) in self.values[self.layout.run(side, earlier)].iter().zip(&mut new)
                {
                    largest_change = largest_change.max(value.load(Relaxed).abs_diff(new));
                    value.store(new, Relaxed);
                }
            }
            largest_change
        };
        let new: Vec<Vec<u32>> = wave.par_iter().with_max_len(1).map(solve).collect();
        wave.par_iter().zip(new).map(write).max().unwrap_or(0)
    }
}

/// Each side of a tile, with those of the others that are no later.
fn runs((sides, others): &Tile) -> impl Iterator<Item = (usize, Range<usize>)> {
    let run = |side: usize| (side, others.start..others.end.min(side + 1));
    sides.clone().map(run).filter(|(_, earlier)| !earlier.is_empty())
}
