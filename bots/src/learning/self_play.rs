//! Plays games with the network, and finds what it should have said of each position.
//!
//! A position's *surprise* is how much its value changes by looking one pop ahead. That is a mean
//! over all pops, so it has none of the noise of the dice. The target is the value, corrected by
//! its surprise and by the fading surprises of the rest of the game: TD(λ) without the luck.

use rand::{Rng, RngExt};
use rand_pcg::Pcg32;
use trouble_engine::{Batch, Dice, Game, MAX_PLAYERS, Position};

use super::inputs::{self, GROUP, Inputs};
use super::network::HIDDEN;
use super::snapshot::{Reader, Writer};
use super::{Learned, Network};
use crate::search::{Level, Lookahead};
use crate::{Bot, BotError, Expectimax, Values};

/// The games that are played at once. Like all these numbers, it has a say in the weights.
const GAMES: usize = 240;
/// The pops of each game between two changes of the weights.
const ROUNDS: usize = 16;
/// The lessons of a stint.
pub(super) const LESSONS: usize = ROUNDS * GAMES;
/// The share of a surprise that is passed on to the position before.
const FADING: f32 = 0.8;
/// One choice in this many is made at random, so that bad options get their true values too.
const EXPLORING: u32 = 8;
/// Enough pops to spread the games over all their stages.
const WARM_UP: usize = 1000;
/// A game that jams must give up its lane.
const MAX_POPS: u64 = 4000;

/// A position, and the chances that each player from the mover should get in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Lesson {
    pub(super) inputs: [u16; inputs::active(MAX_PLAYERS)],
    pub(super) chances: [f32; MAX_PLAYERS],
}

/// A position as it was judged, by seat.
#[derive(Clone, Copy, Default)]
struct Visit {
    inputs: [u16; inputs::active(MAX_PLAYERS)],
    mover: usize,
    values: [f32; MAX_PLAYERS],
    surprises: [f32; MAX_PLAYERS],
    is_last: bool,
}

/// What a stint of play brought, besides its lessons.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) games: u64,
    /// Summed over the lessons, for the mover.
    pub(super) squared_surprise: f64,
}

/// How far a game is into which dice.
#[derive(Clone, Copy, Default)]
struct Lane {
    seed: u64,
    pops: u64,
}

/// A batch of games that go on from one stint to the next.
pub(super) struct SelfPlay {
    game: Game,
    /// It has no cap on pops, which it would count afresh for a game that is restored.
    batch: Batch,
    lanes: [Lane; GAMES],
    bot: Expectimax<Learned>,
    lookahead: Lookahead<Learned>,
    level: Level,
    inputs: Inputs,
    rng: Pcg32,
    rounds: Vec<[Visit; GAMES]>,
}

impl SelfPlay {
    pub(super) fn new(game: &Game, network: &Network, rng: Pcg32) -> Result<Self, BotError> {
        let mut play = Self::empty(game, network, rng);
        (0..GAMES).for_each(|lane| play.start(lane));
        for _ in 0..WARM_UP {
            play.play_round(|_| ())?;
        }
        Ok(play)
    }

    fn empty(game: &Game, network: &Network, rng: Pcg32) -> Self {
        Self {
            game: game.clone(),
            batch: Batch::new(game, u32::MAX),
            lanes: [Lane::default(); GAMES],
            bot: Expectimax::new(game, Learned::new(game, network), 0),
            lookahead: Lookahead::new(game, Learned::new(game, network), 1),
            level: Level::new(game),
            inputs: Inputs::new(game),
            rng,
            rounds: Vec::new(),
        }
    }

    pub(super) fn save(&self, to: &mut Writer) {
        let mut positions = Level::new(&self.game).positions;
        positions.fill_with_games(&self.batch);
        to.rng(&self.rng);
        for (index, lane) in self.lanes.iter().enumerate() {
            to.count(lane.seed);
            to.count(lane.pops);
            to.line(positions.position(index));
        }
    }

    pub(super) fn restore(game: &Game, network: &Network, from: &mut Reader) -> Option<Self> {
        let mut play = Self::empty(game, network, from.rng()?);
        for (index, lane) in play.lanes.iter_mut().enumerate() {
            *lane = Lane { seed: from.count()?, pops: from.count()? };
            let position = Position::parse(from.line()?, game.rules()).ok()?;
            let is_in_play = position.winner().is_none() && lane.pops < MAX_POPS;
            if !is_in_play || position.players() != game.players() {
                return None;
            }
            let mut dice = Dice::new(lane.seed, 0);
            (0..lane.pops).for_each(|_| _ = dice.pop(game));
            play.batch.start_from(&position, index, &dice, [0; MAX_PLAYERS]);
        }
        Some(play)
    }

    /// Plays a stint, and fills in its [`LESSONS`].
    pub(super) fn play(
        &mut self,
        network: &Network,
        lessons: &mut [Lesson],
    ) -> Result<Totals, BotError> {
        self.bot.evaluation().network = network.clone();
        self.lookahead.evaluation.network = network.clone();
        let mut rounds = std::mem::take(&mut self.rounds);
        rounds.resize(ROUNDS, [Visit::default(); GAMES]);
        for visits in &mut rounds {
            self.judge(visits);
            self.play_round(|lane| visits[lane].is_last = true)?;
        }

        let players = self.game.players();
        let mut totals = Totals::default();
        let mut corrections = [[0.0; MAX_PLAYERS]; GAMES];
        for (visits, lessons) in rounds.iter().rev().zip(lessons.chunks_mut(GAMES)) {
            for ((visit, lesson), corrections) in visits.iter().zip(lessons).zip(&mut corrections) {
                lesson.inputs = visit.inputs;
                let fading = if visit.is_last { 0.0 } else { FADING };
                let seats = (visit.mover..players).chain(0..visit.mover);
                for (chance, seat) in lesson.chances.iter_mut().zip(seats) {
                    corrections[seat] = visit.surprises[seat] + fading * corrections[seat];
                    *chance = visit.values[seat] + corrections[seat];
                }
                totals.games += u64::from(visit.is_last);
                totals.squared_surprise += f64::from(visit.surprises[visit.mover]).powi(2);
            }
        }
        self.rounds = rounds;
        Ok(totals)
    }

    /// Fills in a visit for the position of each lane.
    fn judge(&mut self, visits: &mut [Visit]) {
        let Self { game, level, lookahead, .. } = self;
        let chance = |value: u32| value as f32 / Values::WIN as f32;
        level.positions.fill_with_games(&self.batch);
        let groups = self.inputs.of(&level.positions);
        lookahead.glance(level);
        for (lane, visit) in visits.iter_mut().enumerate() {
            for (input, row) in visit.inputs.iter_mut().zip(&groups[lane / GROUP].inputs) {
                *input = (row[lane % GROUP] / HIDDEN as u32) as u16;
            }
            visit.is_last = false;
            visit.mover = level.positions.mover(lane).index();
            for seat in game.seats() {
                visit.values[seat.index()] = chance(level.values.get(lane, seat));
            }
        }
        lookahead.search(level);
        for (lane, Visit { values, surprises, .. }) in visits.iter_mut().enumerate() {
            for seat in game.seats() {
                surprises[seat.index()] =
                    chance(level.values.get(lane, seat)) - values[seat.index()];
            }
        }
    }

    fn play_round(&mut self, mut on_end: impl FnMut(usize)) -> Result<(), BotError> {
        self.batch.pop();
        let mut decisions = self.batch.decisions(0);
        for lane in decisions.lanes() {
            if self.rng.next_u32().is_multiple_of(EXPLORING) {
                let decision = decisions.get(lane);
                decisions.answer(lane, decision.luck().pick(decision.options()))?;
            }
        }
        self.bot.choose_batch(&mut decisions)?;
        let mut won = self.batch.advance().peekable();
        for lane in 0..GAMES {
            self.lanes[lane].pops += 1;
            if won.next_if_eq(&lane).is_some() || self.lanes[lane].pops == MAX_POPS {
                self.batch.retire(lane);
                self.start(lane);
                on_end(lane);
            }
        }
        Ok(())
    }

    fn start(&mut self, lane: usize) {
        let seed = self.rng.random();
        self.lanes[lane] = Lane { seed, pops: 0 };
        self.batch.start(lane, &Dice::new(seed, 0), [0; MAX_PLAYERS]);
    }
}
