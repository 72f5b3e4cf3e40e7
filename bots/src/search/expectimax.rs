//! The bot that chooses by search.

use std::iter::once;
use std::sync::Arc;

use trouble_engine::{Decision, Decisions, Frontier, Game, MAX_PLAYERS, Move, Position, Seat};

use super::cache::{Cache, Claim, Slot};
use super::ranking::Ranking;
use super::{Evaluation, Level, Lookahead, Values};
use crate::{Bot, BotError, Factory, Forecast};

/// The bot that takes the option of the highest expected value.
///
/// A position's value at depth 0 is its evaluation. At a greater depth it is the mean, over every
/// pop by its chance, of the values one less deep of the option that is best for whoever pops.
/// That may be the same player again. Among equals the first option is taken.
///
/// Of the bot's own options, those that are [far behind](Evaluation::margin) at depth 0 are not
/// searched.
pub struct Expectimax<E> {
    pub(crate) lookahead: Lookahead<E>,
    /// The results of all options of some decisions. The parent is the decision.
    options: Level,
    /// What they are worth to whoever decides, at depth 0.
    shallow_values: Vec<u32>,
    ranking: Box<Ranking>,
    /// The options that are close enough to the best to be searched, and their places among all.
    contenders: Level,
    places: Vec<usize>,
    claim: Option<Arc<Claim>>,
    cache: Option<Arc<Cache>>,
    /// Where each contender's value belongs in the cache.
    slots: Vec<Slot>,
}

impl<E: Evaluation> Expectimax<E> {
    /// A bot that looks `depth` pops past its own option.
    pub fn new(game: &Game, evaluation: E, depth: usize) -> Self {
        Self {
            lookahead: Lookahead::new(game, evaluation, depth),
            options: Level::new(game),
            shallow_values: Vec::new(),
            ranking: Ranking::new(game),
            contenders: Level::new(game),
            places: Vec::new(),
            claim: None,
            cache: None,
            slots: Vec::new(),
        }
    }

    /// Makes such bots. In games of two, where positions recur, they share a cache of values.
    pub(crate) fn factory(
        evaluation: impl Fn(&Game) -> E + Send + Sync + 'static,
        depth: usize,
    ) -> Factory
    where
        E: 'static,
    {
        let claim = Claim::new();
        Factory::new(move |game| {
            let claim = (game.players() == 2 && depth > 0).then(|| claim.clone());
            let cache = claim.as_ref().and_then(|claim| claim.cache());
            Ok(Self { claim, cache, ..Self::new(game, evaluation(game), depth) })
        })
    }

    /// The value of a position for each seat, from 0 to [`Values::WIN`].
    pub fn values(&mut self, position: &Position) -> Vec<u32> {
        self.options.positions.fill([*position]);
        self.lookahead.search(&mut self.options);
        Seat::all(position.players()).map(|seat| self.options.values.get(0, seat)).collect()
    }

    /// Finds the best option of each decision, once `options` is filled and the ranking is open.
    fn decide(&mut self) {
        self.lookahead.evaluate(&mut self.options);
        self.ranking.enter_all(&self.options, &mut self.shallow_values);
        if self.lookahead.depth() > 0 {
            self.find_contenders();
            self.recall_contenders();
            self.search_contenders();
        }
        self.ranking.settle(0);
    }

    /// Lists the places of the options that are close to the best, where several are.
    fn find_contenders(&mut self) {
        let Self { lookahead, options, shallow_values, ranking, places, .. } = self;
        // A deeper search can overturn more.
        let margin = lookahead.evaluation.margin().saturating_mul(lookahead.depth() as u32);
        ranking.settle(margin.saturating_add(1));
        places.resize(shallow_values.len(), 0);
        let (list, mut count) = (&mut places[..], 0);
        for (place, (option, &value)) in
            options.positions.origins().zip(&*shallow_values).enumerate()
        {
            list[count] = place;
            count += usize::from(ranking.is_close(option.parent, value));
        }
        places.truncate(count);
    }

    /// Ranks the contenders whose values are in the cache, and leaves only the others in `places`.
    fn recall_contenders(&mut self) {
        let Self { options, ranking, places, cache: Some(cache), slots, .. } = self else { return };
        let options = &options.positions;
        slots.clear();
        slots.extend(places.iter().map(|&place| {
            let mover = ranking.mover(options.origin(place).parent);
            cache.slot(options.key(place) << 1 | mover.index() as u64)
        }));
        let mut count = 0;
        for index in 0..places.len() {
            let (place, slot) = (places[index], slots[index]);
            let known = cache.get(slot);
            ranking.enter(options.origin(place), known.unwrap_or(0));
            (places[count], slots[count]) = (place, slot);
            count += usize::from(known.is_none());
        }
        places.truncate(count);
    }

    fn search_contenders(&mut self) {
        let Self { lookahead, options, ranking, contenders, places, cache, slots, .. } = self;
        contenders.positions.fill_with_some(&options.positions, places);
        lookahead.search(contenders);
        for (index, origin) in contenders.positions.origins().enumerate() {
            let value = contenders.values.get(index, ranking.mover(origin.parent));
            cache.iter().for_each(|cache| cache.set(slots[index], value));
            ranking.enter(origin, value);
        }
    }
}

impl<E: Evaluation> Bot for Expectimax<E> {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.options.positions.fill(decision.options().iter().map(Move::result));
        self.ranking.open(once((0, decision.position().turn())));
        self.decide();
        Ok(self.ranking.best()[0] as usize)
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        if let (Some(claim), None) = (&self.claim, &self.cache) {
            self.cache = claim.earn(decisions.lanes().count() as u64);
        }
        self.options.positions.fill_from(decisions);
        self.ranking.open(decisions.lanes().map(|lane| (lane, decisions.mover(lane))));
        self.decide();
        decisions.answer_each(self.ranking.best());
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
