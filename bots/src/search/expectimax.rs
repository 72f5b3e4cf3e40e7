//! The bot that chooses by search.

use std::iter::once;
use std::sync::Arc;

use trouble_engine::{Decision, Decisions, Frontier, Game, MAX_PLAYERS, Move, Position, Seat};

use super::memory::{Slot, Table};
use super::ranking::Ranking;
use super::{Evaluation, Level, Lookahead, Memory, Values};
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
    /// What they are worth to whoever decides, at depth 0.
    glances: Vec<u32>,
    ranking: Box<Ranking>,
    /// Those that are worth searching, and their places among the options.
    rivals: Level,
    places: Vec<usize>,
    memory: Option<Arc<Memory>>,
    table: Option<Arc<Table>>,
    /// For each of the rivals.
    slots: Vec<Slot>,
}

impl<E: Evaluation> Expectimax<E> {
    /// A bot that looks `depth` pops past its own option.
    pub fn new(game: &Game, evaluation: E, depth: usize) -> Self {
        Self {
            lookahead: Lookahead::new(game, evaluation, depth),
            options: Level::new(game),
            glances: Vec::new(),
            ranking: Ranking::new(game),
            rivals: Level::new(game),
            places: Vec::new(),
            memory: None,
            table: None,
            slots: Vec::new(),
        }
    }

    /// The same bot, sharing what it finds with its copies, where that pays.
    pub(crate) fn with_memory(self, memory: &Arc<Memory>) -> Self {
        let memory =
            (self.lookahead.players() == 2 && self.lookahead.depth() > 0).then(|| memory.clone());
        Self { table: memory.as_ref().and_then(|memory| memory.table()), memory, ..self }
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

    /// Finds the best option of each decision that is open, and whose options are filled in.
    fn decide(&mut self) {
        self.lookahead.glance(&mut self.options);
        self.ranking.enter_all(&self.options, &mut self.glances);
        if self.lookahead.depth() > 0 {
            self.find_rivals();
            self.recall_rivals();
            self.search_rivals();
        }
        self.ranking.settle(0);
    }

    /// Lists the places of the options that are close to the best, where several are.
    fn find_rivals(&mut self) {
        let Self { lookahead, options, glances, ranking, places, .. } = self;
        // A deeper search can overturn more.
        let margin = lookahead.evaluation.margin().saturating_mul(lookahead.depth() as u32);
        ranking.settle(margin.saturating_add(1));
        places.resize(glances.len(), 0);
        let (list, mut count) = (&mut places[..], 0);
        for (place, (option, &value)) in options.positions.origins().zip(&*glances).enumerate() {
            list[count] = place;
            count += usize::from(ranking.is_close(option.parent, value));
        }
        places.truncate(count);
    }

    /// Enters those of the options at the `places` that it remembers, and leaves the others.
    fn recall_rivals(&mut self) {
        let Self { options, ranking, places, table: Some(table), slots, .. } = self else { return };
        let options = &options.positions;
        slots.clear();
        slots.extend(places.iter().map(|&place| {
            let mover = ranking.mover(options.origin(place).parent);
            table.slot(options.key(place) << 1 | mover.index() as u64)
        }));
        let mut count = 0;
        for index in 0..places.len() {
            let (place, slot) = (places[index], slots[index]);
            let known = table.get(slot);
            ranking.enter(options.origin(place), known.unwrap_or(0));
            (places[count], slots[count]) = (place, slot);
            count += usize::from(known.is_none());
        }
        places.truncate(count);
    }

    fn search_rivals(&mut self) {
        let Self { lookahead, options, ranking, rivals, places, table, slots, .. } = self;
        rivals.positions.fill_with_some(&options.positions, places);
        lookahead.search(rivals);
        for (index, origin) in rivals.positions.origins().enumerate() {
            let value = rivals.values.get(index, ranking.mover(origin.parent));
            table.iter().for_each(|table| table.set(slots[index], value));
            ranking.enter(origin, value);
        }
    }
}

impl<E: Evaluation> Bot for Expectimax<E> {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.options.positions.fill(decision.options().iter().map(Move::result));
        self.ranking.open(once((0, decision.position().turn())));
        self.decide();
        Ok(self.ranking.best(0))
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        if let (Some(memory), None) = (&self.memory, &self.table) {
            self.table = memory.earn(decisions.lanes().count() as u64);
        }
        self.options.positions.fill_from(decisions);
        self.ranking.open(decisions.lanes().map(|lane| (lane, decisions.mover(lane))));
        self.decide();
        let mut refused = None;
        // A loop that cannot stop early goes through the lanes more quickly.
        decisions.lanes().for_each(|lane| {
            if let Err(error) = decisions.answer(lane, self.ranking.best(lane)) {
                refused = Some(error);
            }
        });
        refused.map_or(Ok(()), |error| Err(error.into()))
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
