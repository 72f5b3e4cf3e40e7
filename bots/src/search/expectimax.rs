//! The bot that chooses by search.

use trouble_engine::{
    Batch, Decision, Decisions, Frontier, Game, MAX_OPTIONS, MAX_PLAYERS, Move, Origin, Position,
    Seat,
};

use super::{Evaluation, Level, Lookahead, Values};
use crate::{Bot, BotError, Forecast};

/// The bot that takes the option of the highest expected value.
///
/// A position's value at depth 0 is its evaluation. At a greater depth it is the mean, over every
/// pop by its chance, of the values one less deep of the option that is best for whoever pops.
/// That may be the same player again. Among equals the first option is taken.
///
/// Of the bot's own options, those that are [far behind](Evaluation::margin) at depth 0 are not
/// searched.
pub struct Expectimax<E> {
    lookahead: Lookahead<E>,
    /// The results of all options of some decisions. The parent is the decision.
    options: Level,
    /// Those that are worth searching, and their places among the options.
    rivals: Level,
    places: Vec<usize>,
}

/// An option with its value for one player. The best is the greatest, and among equals the first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u32);

impl Ranked {
    const OPTIONS: u32 = MAX_OPTIONS as u32;

    fn new(value: u32, index: usize) -> Self {
        Self(value * Self::OPTIONS + (Self::OPTIONS - 1 - index as u32))
    }

    fn value(self) -> u32 {
        self.0 / Self::OPTIONS
    }

    fn index(self) -> usize {
        (Self::OPTIONS - 1 - self.0 % Self::OPTIONS) as usize
    }
}

impl<E: Evaluation> Expectimax<E> {
    /// A bot that looks `depth` pops past its own option.
    pub fn new(game: &Game, evaluation: E, depth: usize) -> Self {
        Self {
            lookahead: Lookahead::new(game, evaluation, depth),
            options: Level::new(game),
            rivals: Level::new(game),
            places: Vec::new(),
        }
    }

    /// The value of a position for each seat, from 0 to [`Values::WIN`].
    pub fn values(&mut self, position: &Position) -> Vec<u32> {
        self.options.positions.fill([*position]);
        self.lookahead.search(&mut self.options);
        Seat::all(position.players()).map(|seat| self.options.values.get(0, seat)).collect()
    }

    pub(crate) fn evaluation(&mut self) -> &mut E {
        &mut self.lookahead.evaluation
    }

    /// The best option of each of up to `N` decisions, whose options are filled in.
    fn decide<const N: usize>(&mut self, mover: impl Fn(usize) -> Seat) -> [Ranked; N] {
        let Self { lookahead, options, rivals, places } = self;
        lookahead.glance(options);
        let (mut best, mut second) = ([Ranked::default(); N], [Ranked::default(); N]);
        for (decision, option) in ranked(options, &mover) {
            second[decision] = second[decision].max(option.min(best[decision]));
            best[decision] = best[decision].max(option);
        }
        if lookahead.depth() == 0 {
            return best;
        }

        // A deeper search can overturn more.
        let margin = lookahead.evaluation.margin().saturating_mul(lookahead.depth() as u32);
        places.resize(options.positions.len(), 0);
        let mut count = 0;
        for (place, (decision, option)) in ranked(options, &mover).enumerate() {
            let behind = best[decision].value() - option.min(second[decision]).value();
            places[count] = place;
            count += usize::from(behind <= margin);
        }
        rivals.positions.fill_with_some(&options.positions, &places[..count]);
        lookahead.search(rivals);

        for (decision, _) in ranked(rivals, &mover) {
            best[decision] = Ranked::default();
        }
        for (decision, option) in ranked(rivals, &mover) {
            best[decision] = best[decision].max(option);
        }
        best
    }
}

/// Each option of `level` with its decision, ranked for the player who decides.
fn ranked(level: &Level, mover: impl Fn(usize) -> Seat) -> impl Iterator<Item = (usize, Ranked)> {
    (0..level.positions.len()).map(move |index| {
        let Origin { parent: decision, branch: option } = level.positions.origin(index);
        (decision, Ranked::new(level.values.get(index, mover(decision)), option))
    })
}

impl<E: Evaluation> Bot for Expectimax<E> {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.options.positions.fill(decision.options().iter().map(Move::result));
        let [best] = self.decide(|_| decision.position().turn());
        Ok(best.index())
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        self.options.positions.fill_from(decisions);
        let best: [_; Batch::LANES] = self.decide(|lane| decisions.mover(lane));
        for lane in decisions.lanes() {
            decisions.answer(lane, best[lane].index())?;
        }
        Ok(())
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        if !E::GIVES_CHANCES {
            return Ok(None);
        }
        let mut chances = [0.0; MAX_PLAYERS];
        for (chance, value) in chances.iter_mut().zip(self.values(position)) {
            *chance = f64::from(value) / f64::from(Values::WIN);
        }
        Ok(Some(Forecast::estimated(chances)))
    }

    fn forecast_all(
        &mut self,
        positions: &Frontier,
        values: &mut Values,
    ) -> Result<bool, BotError> {
        self.lookahead.search_from(positions, values);
        Ok(E::GIVES_CHANCES)
    }
}
