//! Plays games with the network, and finds what it should have said of each position.
//!
//! A position's *surprise* is how much its value changes by looking one pop ahead. That is a mean
//! over all pops, so it has none of the noise of the dice. The target is the value, corrected by
//! its surprise and by the fading surprises of the rest of the game: TD(λ) without the luck.

use std::hint::select_unpredictable;

use rand::{Rng, RngExt};
use rand_pcg::Pcg32;
use trouble_engine::{Batch, Dice, Frontier, Game, MAX_PLAYERS, Position};

use super::inputs::{self, GROUP};
use super::snapshot::{Reader, Writer};
use super::{Learned, Network};
use crate::search::{Level, Lookahead};
use crate::{Bot, BotError, Expectimax, Values};

/// The games that are played at once. A change to any of these numbers changes the weights.
const GAMES: usize = 240;
/// The pops of each game between two changes of the weights.
const ROUNDS: usize = 16;
/// The lessons of a *stint*, which is the play between two changes of the weights.
pub(super) const LESSONS: usize = ROUNDS * GAMES;
/// The share of a surprise that is passed on to the position before.
const FADING: f32 = 0.8;
/// One choice in this many is made at random, so that bad options get their true values too.
const EXPLORING: u32 = 8;
/// Enough pops to spread the games over all their stages.
const WARM_UP: usize = 1000;
/// A game that is this long has probably jammed, and a new one takes its lane.
const MAX_POPS: u64 = 4000;

/// A position, and the chances that each player from the mover should get in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Lesson {
    /// As a [`Group`](inputs::Group) has them.
    pub(super) inputs: [u16; inputs::active(MAX_PLAYERS)],
    pub(super) chances: [f32; MAX_PLAYERS],
}

/// How the positions of one round were judged, by seat and lane.
#[derive(Clone)]
struct Round {
    movers: [u8; GAMES],
    values: [[f32; GAMES]; MAX_PLAYERS],
    surprises: [[f32; GAMES]; MAX_PLAYERS],
    /// [`FADING`], or 0 where the game ended.
    fading: [f32; GAMES],
}

impl Round {
    const EMPTY: Self = Self {
        movers: [0; GAMES],
        values: [[0.0; GAMES]; MAX_PLAYERS],
        surprises: [[0.0; GAMES]; MAX_PLAYERS],
        fading: [0.0; GAMES],
    };
}

/// What a stint of play brought, besides its lessons.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) games: u64,
    /// Summed over the lessons, for the mover.
    pub(super) squared_surprise: f64,
}

/// The seed of a game's dice and the pops that it has had, from which the dice can be restored.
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
    rng: Pcg32,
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
            rng,
        }
    }

    pub(super) fn save(&self, to: &mut Writer) {
        let mut positions = Frontier::new(&self.game);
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
        self.bot.lookahead.evaluation.network = network.clone();
        self.lookahead.evaluation.network = network.clone();
        let (mut rounds, mut totals) = (vec![Round::EMPTY; ROUNDS], Totals::default());
        // The lessons are in the order in which they are completed, from the last round back.
        for (round, lessons) in rounds.iter_mut().zip(lessons.rchunks_mut(GAMES)) {
            self.judge(round, lessons);
            round.fading = [FADING; GAMES];
            self.play_round(|lane| {
                round.fading[lane] = 0.0;
                totals.games += 1;
            })?;
        }

        let players = self.game.players();
        let mut corrections = [[0.0; GAMES]; MAX_PLAYERS];
        for (round, lessons) in rounds.iter_mut().rev().zip(lessons.chunks_mut(GAMES)) {
            for (seat, corrections) in corrections[..players].iter_mut().enumerate() {
                for (lane, correction) in corrections.iter_mut().enumerate() {
                    *correction = round.surprises[seat][lane] + round.fading[lane] * *correction;
                    round.values[seat][lane] += *correction;
                }
            }
            for (lane, (lesson, &mover)) in lessons.iter_mut().zip(&round.movers).enumerate() {
                let mover = usize::from(mover);
                for (seat, chance) in (mover..).zip(&mut lesson.chances[..players]) {
                    let seat =
                        select_unpredictable(seat < players, seat, seat.wrapping_sub(players));
                    *chance = round.values[seat % MAX_PLAYERS][lane];
                }
                totals.squared_surprise += f64::from(round.surprises[mover][lane]).powi(2);
            }
        }
        Ok(totals)
    }

    /// Fills in a `round`, and the inputs of its `lessons`, from the position of each lane.
    fn judge(&mut self, round: &mut Round, lessons: &mut [Lesson]) {
        let Self { game, level, lookahead, .. } = self;
        let chance = |value: u32| value.cast_signed() as f32 / Values::WIN as f32;
        level.positions.fill_with_games(&self.batch);
        lookahead.evaluate(level);
        let groups = &lookahead.evaluation.inputs.groups;
        for ((group, lessons), movers) in groups
            .iter()
            .zip(lessons.as_chunks_mut::<GROUP>().0)
            .zip(round.movers.as_chunks_mut().0)
        {
            *movers = group.seats.map(|seat| seat as u8);
            for (slot, inputs) in group.inputs[..inputs::active(game.players())].iter().enumerate()
            {
                lessons
                    .iter_mut()
                    .zip(inputs)
                    .for_each(|(lesson, &input)| lesson.inputs[slot] = input as u16);
            }
        }
        for seat in game.seats() {
            for (lane, value) in round.values[seat.index()].iter_mut().enumerate() {
                *value = chance(level.values.get(lane, seat));
            }
        }
        lookahead.search(level);
        for seat in game.seats() {
            let (surprises, values) =
                (&mut round.surprises[seat.index()], &round.values[seat.index()]);
            for (lane, (surprise, value)) in surprises.iter_mut().zip(values).enumerate() {
                *surprise = chance(level.values.get(lane, seat)) - value;
            }
        }
    }

    fn play_round(&mut self, mut on_end: impl FnMut(usize)) -> Result<(), BotError> {
        self.batch.pop();
        let mut decisions = self.batch.decisions(0);
        for lane in decisions.lanes() {
            if self.rng.next_u32().is_multiple_of(EXPLORING) {
                decisions.answer(lane, decisions.pick(lane))?;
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
