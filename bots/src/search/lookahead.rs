//! The values of positions some pops ahead, found a level of the tree at a time so that the engine
//! can expand it on vectors.

use trouble_engine::{Frontier, Game};

use super::{Evaluation, Values};

/// Some positions, and room for their values.
pub(crate) struct Level {
    pub(crate) positions: Frontier,
    pub(crate) values: Values,
    /// Room for the best of those values for each pop, seat and parent.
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
    pub(crate) fn evaluate(&mut self, level: &mut Level) {
        search(&self.game, &mut self.evaluation, &level.positions, &mut level.values, &mut []);
    }

    /// Gives the positions of `level` their values at the full depth.
    pub(crate) fn search(&mut self, level: &mut Level) {
        self.search_from(&level.positions, &mut level.values);
    }

    pub(crate) fn search_from(&mut self, positions: &Frontier, values: &mut Values) {
        search(&self.game, &mut self.evaluation, positions, values, &mut self.levels);
    }
}

fn search(
    game: &Game,
    evaluation: &mut impl Evaluation,
    positions: &Frontier,
    values: &mut Values,
    deeper: &mut [Level],
) {
    match deeper.split_first_mut() {
        None => evaluation.evaluate(positions, values),
        Some((children, deeper)) => {
            for first in (0..positions.len()).step_by(Frontier::PARENTS) {
                let parents = children.positions.expand(positions, first);
                search(game, evaluation, &children.positions, &mut children.values, deeper);
                children.values.best_by_pop(game, &children.positions, &mut children.best);
                values.back_up(game, &children.best, parents);
            }
        }
    }
    for &index in positions.finished() {
        let winners = game.team_of(positions.mover(index));
        for seat in game.seats() {
            values.set(index, seat, if winners.contains(seat) { Values::WIN } else { 0 });
        }
    }
}

impl Level {
    pub(crate) fn new(game: &Game) -> Self {
        let best = vec![[0; Frontier::PARENTS]; game.pops().len() * game.players()];
        Self { positions: Frontier::new(game), values: Values::default(), best }
    }
}
