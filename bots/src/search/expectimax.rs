//! The bot that chooses by search.

use std::hint::select_unpredictable;
use std::sync::Arc;

use trouble_engine::{
    Batch, Decision, Decisions, Frontier, Game, MAX_OPTIONS, MAX_PLAYERS, Move, Origin, Position,
    Seat,
};

use super::memory::{Slot, Table};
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
    /// Each with its decision, ranked at depth 0 for the player who decides.
    ranks: Vec<(u8, Ranked)>,
    /// Those that are worth searching, and their places among the options.
    rivals: Level,
    places: Vec<usize>,
    memory: Option<Arc<Memory>>,
    table: Option<Arc<Table>>,
    /// For each of the rivals.
    slots: Vec<Slot>,
}

/// An option with its value for one player. The best is the greatest, and among equals the first.
#[derive(Clone, Copy, Default)]
struct Ranked(u32);

impl Ranked {
    const OPTIONS: u32 = MAX_OPTIONS as u32;

    fn new(value: u32, index: usize) -> Self {
        Self(value * Self::OPTIONS + (Self::OPTIONS - 1 - index as u32))
    }

    /// The worse and the better. The compiler would make a branch of `min` and `max`.
    fn sorted(self, other: Self) -> (Self, Self) {
        let better = select_unpredictable(self.0 > other.0, self.0, other.0);
        (Self(self.0 ^ other.0 ^ better), Self(better))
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
            ranks: Vec::new(),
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

    /// The best option of each of up to `N` decisions, whose options are filled in.
    fn decide<const N: usize>(&mut self, mover: impl Fn(usize) -> Seat) -> [Ranked; N] {
        let Self { lookahead, options, ranks, places, .. } = self;
        lookahead.glance(options);
        let (mut best, mut second) = ([Ranked::default(); N], [Ranked::default(); N]);
        ranks.clear();
        ranks.extend((0..options.positions.len()).map(|index| {
            let Origin { parent: decision, branch: option } = options.positions.origin(index);
            (decision as u8, Ranked::new(options.values.get(index, mover(decision)), option))
        }));
        for &(decision, option) in &*ranks {
            let decision = usize::from(decision);
            let (worse, better) = option.sorted(best[decision]);
            (best[decision], second[decision]) = (better, worse.sorted(second[decision]).1);
        }
        if lookahead.depth() == 0 {
            return best;
        }

        // A deeper search can overturn more.
        let margin = lookahead.evaluation.margin().saturating_mul(lookahead.depth() as u32);
        places.resize(ranks.len(), 0);
        let mut count = 0;
        for (place, &(decision, option)) in ranks.iter().enumerate() {
            let (rival, _) = option.sorted(second[usize::from(decision)]);
            places[count] = place;
            count += usize::from(best[usize::from(decision)].value() - rival.value() <= margin);
        }
        places.truncate(count);

        for &place in &*places {
            best[usize::from(ranks[place].0)] = Ranked::default();
        }
        self.search_rivals(&mover, |Origin { parent: decision, branch: option }, value| {
            (_, best[decision]) = best[decision].sorted(Ranked::new(value, option));
        });
        best
    }

    /// Finds or recalls the value that each option at the `places` has for whoever decides.
    fn search_rivals(&mut self, mover: impl Fn(usize) -> Seat, mut found: impl FnMut(Origin, u32)) {
        let Self {
            lookahead,
            options: Level { positions: options, .. },
            rivals,
            places,
            table,
            slots,
            ..
        } = self;
        if let Some(table) = table {
            let key = |place| {
                options.key(place) << 1 | mover(options.origin(place).parent).index() as u64
            };
            slots.resize(places.len(), Slot::default());
            for (slot, &place) in slots.iter_mut().zip(&*places) {
                *slot = table.slot(key(place));
            }
            let mut count = 0;
            for index in 0..places.len() {
                let (place, slot) = (places[index], slots[index]);
                let known = table.get(slot);
                found(options.origin(place), known.unwrap_or(0));
                (places[count], slots[count]) = (place, slot);
                count += usize::from(known.is_none());
            }
            places.truncate(count);
        }
        rivals.positions.fill_with_some(options, places);
        lookahead.search(rivals);
        for index in 0..rivals.positions.len() {
            let origin = rivals.positions.origin(index);
            let value = rivals.values.get(index, mover(origin.parent));
            if let Some((table, &slot)) = table.as_ref().zip(slots.get(index)) {
                table.set(slot, value);
            }
            found(origin, value);
        }
    }
}

impl<E: Evaluation> Bot for Expectimax<E> {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.options.positions.fill(decision.options().iter().map(Move::result));
        let [best] = self.decide(|_| decision.position().turn());
        Ok(best.index())
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        if let (Some(memory), None) = (&self.memory, &self.table) {
            self.table = memory.earn(decisions.lanes().count() as u64);
        }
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
