//! The values of positions some pops ahead, found a level of the tree at a time so that the engine
//! can expand it on vectors.

use std::ops::Range;

use trouble_engine::{Frontier, Game, MAX_PLAYERS, Seat};

use super::{Evaluation, Values};

/// Some positions, and room for their values.
pub(crate) struct Level {
    pub(crate) positions: Frontier,
    pub(crate) values: Values,
    /// Room for the best values of each pop, seat and parent.
    best: Vec<[u32; Frontier::PARENTS]>,
}

/// An evaluation, with a level to work in for each pop that is looked ahead.
pub(crate) struct Lookahead<E> {
    game: Game,
    pub(crate) evaluation: E,
    levels: Vec<Level>,
}

impl<E: Evaluation> Lookahead<E> {
    pub(crate) fn new(game: &Game, evaluation: E, depth: usize) -> Self {
        let levels = (0..depth).map(|_| Level::new(game)).collect();
        Self { game: game.clone(), evaluation, levels }
    }

    pub(crate) fn depth(&self) -> usize {
        self.levels.len()
    }

    /// Gives the positions of `level` their values with no pop looked ahead.
    pub(crate) fn glance(&mut self, level: &mut Level) {
        level.search(&self.game, &mut self.evaluation, &mut []);
    }

    /// Gives them their values at the full depth.
    pub(crate) fn search(&mut self, level: &mut Level) {
        level.search(&self.game, &mut self.evaluation, &mut self.levels);
    }
}

impl Level {
    pub(crate) fn new(game: &Game) -> Self {
        let best = vec![[0; Frontier::PARENTS]; game.pops().len() * game.players()];
        Self { positions: Frontier::new(game), values: Values::new(), best }
    }

    fn search(&mut self, game: &Game, evaluation: &mut impl Evaluation, deeper: &mut [Self]) {
        match deeper.split_first_mut() {
            None => evaluation.evaluate(&self.positions, &mut self.values),
            Some((children, deeper)) => {
                for first in (0..self.positions.len()).step_by(Frontier::PARENTS) {
                    let parents = children.positions.expand(&self.positions, first);
                    children.search(game, evaluation, deeper);
                    match game.players() {
                        2 => self.back_up::<2>(game, parents, children),
                        3 => self.back_up::<3>(game, parents, children),
                        _ => self.back_up::<MAX_PLAYERS>(game, parents, children),
                    }
                }
            }
        }
        for &index in self.positions.finished() {
            for seat in game.seats() {
                let has_won = seat == self.positions.mover(index);
                self.values.set(index, seat, if has_won { Values::WIN } else { 0 });
            }
        }
    }

    /// Gives `parents` their values, from those of their `children`.
    fn back_up<const PLAYERS: usize>(
        &mut self,
        game: &Game,
        parents: Range<usize>,
        children: &Self,
    ) {
        let (best, _) = self.best.as_chunks_mut::<PLAYERS>();
        children.positions.best_by_pop(children.values.columns(), best);
        let all_ways: u32 = game.pops().iter().map(|&(_, ways)| ways).sum();
        for seat in Seat::all(PLAYERS) {
            let mut totals = [0; Frontier::PARENTS];
            for (&(_, ways), best) in game.pops().iter().zip(&*best) {
                for (total, value) in totals.iter_mut().zip(best[seat.index()]) {
                    *total += ways * value;
                }
            }
            for (value, total) in self.values.of_mut(seat)[parents.clone()].iter_mut().zip(totals) {
                *value = total / all_ways;
            }
        }
    }
}
