//! Value iteration, a step at a time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use itertools::iproduct;
use rayon::prelude::*;
use trouble_engine::{Frontier, Game};

use super::guess;
use super::layout::Layout;
use super::opponent::Rival;
use super::order::{self, Block, Tile};
use super::places::Places;
use super::strip::{Cell, LANES, Strip};
use super::worker::Worker;
use super::{Play, Size, WIN, chance};
use crate::huge_pages::HugePages;
use crate::{BotError, BotSpec, Network};

/// A block that has not settled after this many sweeps is left with its residual.
const MAX_SWEEPS: u32 = 2000;
/// Once a whole block moves by less than so many times the tolerance, the tiles that are within
/// the tolerance are left alone. That saves a quarter of the work.
const NEARLY: f64 = 100.0;
/// In the 2024 edition values creep one way from sweep to sweep, so going this much too far saves a
/// sweep or two. Where pegs make more moves between captures, it adds up and costs sweeps instead.
const OVERSHOOT: f32 = 1.045;

/// The value of every state of a two-player game: under perfect play, or for the best reply to a
/// bot. The values are the same on any number of threads, and however often the work was stopped.
///
/// A game that never ends counts as half a win for each player.
///
/// ```
/// use trouble_bots::Solution;
/// use trouble_engine::{Game, Preset, Rules};
///
/// let mut settings = Preset::Classic.settings();
/// settings.pegs = 1;
/// let solution = Solution::begin(&Game::new(&Rules::new(settings)?, 2)?, 1e-7, None)?.finish()?;
/// assert_eq!(format!("{:.5}", solution.wins()[0]), "0.52626");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solution {
    pub(super) layout: Layout,
    /// The values of each part of the table, and then the last change in each tile of the block.
    pub(super) values: HugePages,
    /// The places of all parts.
    pub(super) places: usize,
    pub(super) tolerance: f64,
    pub(super) rival: Option<Rival>,
    pub(super) at: Cursor,
    blocks: Vec<Block>,
    pub(super) network: Option<Network>,
    /// Those that no thread is using, kept to save making them again.
    idle: Mutex<Vec<Worker>>,
}

/// How far the work has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// Counted on through all parts of the table.
    pub(super) block: u32,
    /// Sweep 0 gives the first guess.
    pub(super) sweep: u32,
    pub(super) wave: u32,
    /// The largest change so far in this sweep, in the one before, and in the last of any block.
    pub(super) change: u32,
    pub(super) last_change: u32,
    pub(super) residual: u32,
}

impl Solution {
    /// Sets out to sweep until no chance changes by more than `tolerance`. Check the [`Size`]
    /// against the memory first.
    pub fn begin(game: &Game, tolerance: f64, against: Option<&BotSpec>) -> Result<Self, BotError> {
        let play = Play::against(against);
        let size = Size::of(game, play)?;
        if size.bytes > size.most_bytes {
            return Err(BotError::new("the table would be too large; solve a smaller game"));
        }
        let rival = against.map(|bot| Rival::new(game, bot)).transpose()?;
        let layout = Layout::new(game, play, true);
        let (blocks, places) = (order::blocks(&layout), play.parts() * layout.places());
        let tiles = blocks.iter().map(|block| block.tiles).max().unwrap_or(0);
        let mut values = HugePages::new(((places + tiles) * size_of::<u32>()) as u64)
            .ok_or_else(|| BotError::new("there is too little memory; solve a smaller game"))?;
        values.atomics()[..places]
            .chunks(layout.places())
            .for_each(|part| mark_wins(&layout, part));
        let (network, (at, idle)) = (guess::network_for(game)?, Default::default());
        Ok(Self { layout, values, places, tolerance, rival, at, blocks, network, idle })
    }

    /// Takes every step that is left.
    pub fn finish(mut self) -> Result<Self, BotError> {
        while self.progress() < 1.0 {
            self.step()?;
        }
        Ok(self)
    }

    /// Does about a second's work at most, on the current rayon pool.
    pub fn step(&mut self) -> Result<(), BotError> {
        let Cursor { block, sweep, wave, residual, .. } = self.at;
        if self.progress() == 1.0 {
            return Ok(());
        }
        let change = self.at.change.max(self.update_wave()?);
        let next = Cursor { block, residual, ..Cursor::default() };
        self.at = if wave as usize + 1 < self.blocks[block as usize % self.blocks.len()].waves.len()
        {
            Cursor { wave: wave + 1, change, ..self.at }
        } else if sweep == 0 || chance(change) > self.tolerance && sweep < MAX_SWEEPS {
            Cursor { sweep: sweep + 1, last_change: change, ..next }
        } else {
            // In the next part of the table, the bot has the other seat.
            self.idle = Mutex::default();
            Cursor { block: block + 1, residual: residual.max(change), ..next }
        };
        Ok(())
    }

    /// Updates the next wave, and gives its largest change. Nothing is written until all is read,
    /// so the order of the threads cannot matter.
    fn update_wave(&mut self) -> Result<u32, BotError> {
        let Self { layout, blocks, rival, network, at, tolerance, .. } = self;
        let (part, block) = (at.block as usize / blocks.len(), at.block as usize % blocks.len());
        let (tables, changes) = self.values.atomics::<AtomicU32>().split_at(self.places);
        let table = &tables[part * layout.places()..][..layout.places()];
        let change_of = |tile: &Tile| changes[tile.number].load(Relaxed);
        let may_rest = at.sweep > 1 && chance(at.last_change) <= NEARLY * *tolerance;
        let overshoots = at.sweep > 1 && network.is_some() && layout.game.rules().has_power_die();
        let times = if overshoots { OVERSHOOT } else { 1.0 };
        let wave = &blocks[block].waves[at.wave as usize];
        let is_moving = |tile: &&Tile| !may_rest || chance(change_of(tile)) > *tolerance;
        let moving: Vec<&Tile> = wave.iter().filter(is_moving).collect();

        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let hire = || {
            Worker::new(
                layout,
                rival.as_ref().zip(layout.game.seats().nth(1 - part)),
                network.as_ref(),
            )
        };
        let work = |tile: &&Tile| {
            let spare = idle().pop();
            let (mut worker, cells) = (spare.map_or_else(hire, Ok)?, tile.cells(layout));
            let mut values = vec![0; cells.len() * layout.cell_size()];
            let strips = cells.chunks(LANES).map(|cells| Strip { layout, table, cells });
            for (strip, values) in strips.zip(values.chunks_mut(LANES * layout.cell_size())) {
                match at.sweep {
                    0 => worker.guess(&strip, values),
                    _ => worker.improve(&strip, times, values)?,
                }
            }
            idle().push(worker);
            Ok((cells, values))
        };
        let new: Result<Vec<_>, BotError> = moving.par_iter().with_max_len(1).map(work).collect();
        moving.par_iter().zip(new?).for_each(|(tile, (cells, new))| {
            changes[tile.number]
                .store(store(table, &cells, new.chunks(layout.cell_size())), Relaxed);
        });
        Ok(wave.iter().map(change_of).fold(0, u32::max))
    }

    /// The share of the work that is done, which is 1 only at the end.
    pub fn progress(&self) -> f64 {
        let Cursor { block, sweep, wave, last_change, .. } = self.at;
        let all = self.blocks.len() * Play::against(self.rival.as_ref()).parts();
        let size = |count| self.blocks.iter().cycle().take(count).map(|it| it.size).sum::<usize>();
        let current = &self.blocks[block as usize % self.blocks.len()];
        // A sweep leaves about a quarter of the error.
        let left = chance(last_change) * 0.25f64.powf(f64::from(wave) / current.waves.len() as f64);
        let share = if sweep == 0 { 0.0 } else { (left.ln() / self.tolerance.ln()).min(0.99) };
        (size(block as usize) as f64 + share * current.size as f64) / size(all) as f64
    }

    /// The chance of winning from the opening for each seat, if it plays by these values.
    pub fn wins(&self) -> [f64; 2] {
        let (game, mut places) = (&self.layout.game, Places::new(&self.layout));
        let mut opening = Frontier::new(game);
        opening.fill([game.opening()]);
        places.find(&self.layout, &opening);
        let parts = self.values.words::<u32>()[..self.places].chunks(self.layout.places());
        let first_wins: Vec<_> = parts.map(|part| chance(part[places.get(0)])).collect();
        [first_wins[0], 1.0 - first_wins[first_wins.len() - 1]]
    }

    /// The most that any chance changed in its last sweep.
    pub fn residual(&self) -> f64 {
        chance(self.at.residual)
    }
}

/// Gives their values to the finished games, in which the winner counts as the mover.
fn mark_wins(layout: &Layout, table: &[AtomicU32]) {
    let winners = layout.stages().into_iter().filter(|(stage, _)| layout.has_won(*stage));
    let (directory, view) = (&layout.directory, layout.cell_size() / 2);
    for (winner, loser) in iproduct!(winners.flat_map(|(_, sides)| sides), 0..layout.sides.len()) {
        let (later, earlier) = (winner.max(loser), winner.min(loser));
        if directory.has_cell(later, earlier) {
            let first =
                (2 * directory.cell(later, earlier) as usize + usize::from(winner < loser)) * view;
            table[first..][..view].iter().for_each(|value| value.store(WIN, Relaxed));
        }
    }
}

/// Writes the `new` values of some cells, and gives the largest change.
fn store<'a>(table: &[AtomicU32], cells: &[Cell], new: impl Iterator<Item = &'a [u32]>) -> u32 {
    let mut largest_change = 0;
    for (cell, new) in cells.iter().zip(new) {
        for (value, &new) in table[cell.place as usize..].iter().zip(new) {
            largest_change = largest_change.max(value.load(Relaxed).abs_diff(new));
            value.store(new, Relaxed);
        }
    }
    largest_change
}
