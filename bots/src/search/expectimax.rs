//! Expectimax, a level of the tree at a time so that the engine can expand it on vectors.

use trouble_engine::{Batch, Decision, Decisions, Frontier, Game, Move, Origin, Position, Seat};

use super::{Evaluation, Values};
use crate::{Bot, BotError, Forecast};

/// The bot that takes the option of the highest expected value.
///
/// A position's value at depth 0 is its evaluation. At a greater depth it is the mean, over every
/// pop by its chance, of the values one less deep of the option that is best for whoever pops.
/// That may be the same player again. Among equals the first option is taken.
pub struct Expectimax<E> {
    game: Game,
    evaluation: E,
    /// The results of the options, then a level for each pop looked ahead.
    levels: Vec<Level>,
}

struct Level {
    positions: Frontier,
    values: Values,
}

/// A position of a frontier with its value for one player. The best is the greatest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u32);

impl Ranked {
    const INDEX_BITS: u32 = Frontier::CAPACITY.ilog2() + 1;
    const LAST: u32 = (1 << Self::INDEX_BITS) - 1;

    fn new(value: u32, index: usize) -> Self {
        const { assert!(Values::WIN.leading_zeros() >= Self::INDEX_BITS) };
        Self(value << Self::INDEX_BITS | (Self::LAST - index as u32))
    }

    fn index(self) -> usize {
        (Self::LAST - (self.0 & Self::LAST)) as usize
    }
}

impl<E: Evaluation> Expectimax<E> {
    /// A bot that looks `depth` pops past its own option.
    pub fn new(game: &Game, evaluation: E, depth: usize) -> Self {
        let level = |_| Level { positions: Frontier::new(game), values: Values::new() };
        Self { game: game.clone(), evaluation, levels: (0..=depth).map(level).collect() }
    }

    /// The value of each option for the player who decides, from 0 to [`Values::WIN`].
    pub fn values(&mut self, decision: &Decision) -> Vec<u32> {
        self.levels[0].positions.fill(decision.options().iter().map(Move::result));
        search(&self.game, &mut self.evaluation, &mut self.levels);
        let (values, mover) = (&self.levels[0].values, decision.position().turn());
        (0..decision.options().len()).map(|option| values.get(option, mover)).collect()
    }
}

impl<E: Evaluation> Bot for Expectimax<E> {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let ranked =
            (0..).zip(self.values(decision)).map(|(index, value)| Ranked::new(value, index));
        Ok(ranked.max().map_or(0, Ranked::index))
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        self.levels[0].positions.fill_from(decisions);
        search(&self.game, &mut self.evaluation, &mut self.levels);
        let Level { positions, values } = &self.levels[0];
        let mut best = [Ranked::default(); Batch::LANES];
        for (index, Origin { parent: lane, branch: option }) in positions.origins().enumerate() {
            let value = values.get(index, decisions.mover(lane));
            best[lane] = best[lane].max(Ranked::new(value, option));
        }
        for lane in decisions.lanes() {
            decisions.answer(lane, best[lane].index())?;
        }
        Ok(())
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        self.levels[0].positions.fill([*position]);
        search(&self.game, &mut self.evaluation, &mut self.levels);
        let mut values = [0.0; trouble_engine::MAX_PLAYERS];
        for seat in self.game.seats() {
            values[seat.index()] = f64::from(self.levels[0].values.get(0, seat));
        }
        let total: f64 = values.iter().sum();
        Ok(Some(Forecast::estimated(values.map(|value| value / total))))
    }
}

/// Finds the values of the first level's positions, with the other levels as room to work.
fn search(game: &Game, evaluation: &mut impl Evaluation, levels: &mut [Level]) {
    let Some((level, deeper)) = levels.split_first_mut() else { return };
    if deeper.is_empty() {
        evaluation.evaluate(&level.positions, &mut level.values);
    } else {
        for first in (0..level.positions.len()).step_by(Frontier::PARENTS) {
            let parents = deeper[0].positions.expand(&level.positions, first);
            search(game, evaluation, deeper);
            level.back_up(game, first, parents.len(), &deeper[0]);
        }
    }
    for &index in level.positions.finished() {
        for seat in game.seats() {
            let has_won = seat == level.positions.mover(index);
            level.values.set(index, seat, if has_won { Values::WIN } else { 0 });
        }
    }
}

impl Level {
    /// Gives `count` positions from `first` their values, from those of their `children`.
    fn back_up(&mut self, game: &Game, first: usize, count: usize, children: &Level) {
        const POPS: usize = Frontier::BRANCHES;
        let movers: [Seat; Frontier::PARENTS] =
            std::array::from_fn(|parent| self.positions.mover(first + parent));
        // A finished game has no children, and its value is set later.
        let mut best = [[Ranked::new(0, Frontier::CAPACITY - 1); POPS]; Frontier::PARENTS];
        for (index, Origin { parent, branch: pop }) in children.positions.origins().enumerate() {
            let child = Ranked::new(children.values.get(index, movers[parent]), index);
            best[parent][pop] = best[parent][pop].max(child);
        }
        let all_ways: u32 = game.pops().iter().map(|&(_, ways)| ways).sum();
        for (parent, best) in best.iter().enumerate().take(count) {
            for seat in game.seats() {
                let weighted = game.pops().iter().zip(best);
                let total: u32 = weighted
                    .map(|(&(_, ways), child)| ways * children.values.get(child.index(), seat))
                    .sum();
                self.values.set(first + parent, seat, total / all_ways);
            }
        }
    }
}
