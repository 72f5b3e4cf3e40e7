//! Numbers the states of a two-player game.
//!
//! A *side* is one player's pegs. A state is the mover's side, the rival's side and a
//! [situation](super::situations). The states of two sides make a *cell*, and lie next to each
//! other: first the *view* in which the later side is to pop, and then the other view.

use std::ops::Range;

use itertools::Itertools;
use trouble_engine::{Finish, Game};

use super::Play;
use super::directory::Directory;
use super::situations::Situations;
use super::size::{goal, shared_settings, sit_opposite};

pub(super) struct Layout {
    pub(super) game: Game,
    /// As bitboards, by their [`Stage`]. Moving forward leads to a later side, unless a warp or a
    /// slide throws the peg back.
    pub(super) sides: Vec<u64>,
    pub(super) situations: Situations,
    pub(super) directory: Directory,
    /// The place in `sides` of each set of steps, ranked by size and then by value.
    pub(super) side_of_rank: Vec<u32>,
    /// The first rank of the sets of each number of pegs.
    pub(super) first_ranks: [u32; 5],
}

/// How far a side has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage {
    /// The slots of the finish that are filled, as bits.
    pub(super) finish: u64,
    /// The steps that the pegs on the track have made from home.
    pub(super) steps: u32,
}

impl Stage {
    fn of(side: u64, track: u8) -> Self {
        let pegs = (0..track).filter(|step| side >> step & 1 == 1).map(|step| u32::from(step) + 1);
        Self { finish: side >> track, steps: pegs.sum() }
    }
}

impl Layout {
    /// Tables of version 1 have a cell for every pair of sides, and later ones are `dense`.
    pub(super) fn new(game: &Game, play: Play, dense: bool) -> Self {
        let settings = shared_settings(game);
        let (track, steps) = (settings.track, u64::from(settings.track) + 4);
        let mut first_ranks = [0; 5];
        let mut by_rank: Vec<u64> = Vec::new();
        for (count, first_rank) in (0..=usize::from(settings.pegs)).zip(&mut first_ranks) {
            *first_rank = by_rank.len() as u32;
            let sets = (0..steps).map(|step| 1 << step).combinations(count);
            by_rank.extend(sets.map(|pegs| pegs.iter().sum::<u64>()).sorted());
        }
        if settings.finish == Finish::Any {
            // Only the number of pegs in the finish matters, so they stand in the farthest slots.
            for side in &mut by_rank {
                let slots = 0b1111_0000 >> (*side >> track).count_ones() & 0b1111;
                *side = *side & ((1 << track) - 1) | slots << track;
            }
        }
        let keys = by_rank.iter().map(|&side| (Stage::of(side, track), side)).collect_vec();
        let sorted = keys.iter().sorted().dedup().collect_vec();
        let place = |key| sorted.partition_point(|&earlier| earlier < key) as u32;
        let sides = sorted.iter().map(|&&(_, side)| side).collect_vec();
        Self {
            game: game.clone(),
            situations: Situations::of(game, play),
            directory: Directory::new(
                &sides,
                if dense && sit_opposite(game) { track.into() } else { 0 },
            ),
            side_of_rank: keys.iter().map(place).collect(),
            sides,
            first_ranks,
        }
    }

    pub(super) fn places(&self) -> usize {
        self.directory.cells() * self.cell_size()
    }

    #[inline]
    pub(super) fn cell_size(&self) -> usize {
        2 * self.situations.count() as usize
    }

    /// The sides with each stage, in order.
    pub(super) fn stages(&self) -> Vec<(Stage, Range<usize>)> {
        let (track, mut end) = (self.game.rules().settings().track, 0);
        let stages = self.sides.iter().map(|&side| Stage::of(side, track)).dedup_with_count();
        let with_sides = |(count, stage)| {
            end += count;
            (stage, end - count..end)
        };
        stages.map(with_sides).collect()
    }

    pub(super) fn has_won(&self, stage: Stage) -> bool {
        stage.finish.count_ones() >= goal(&shared_settings(&self.game))
    }
}
