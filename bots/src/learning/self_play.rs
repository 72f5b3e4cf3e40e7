//! Plays games with the network, and finds what it should have said of each position.
//!
//! A position's *surprise* is how much its value changes by looking one pop ahead. That is a mean
//! over all pops, so it has none of the noise of the dice. The target is the value, corrected by
//! its surprise and by the fading surprises of the rest of the game: TD(λ) without the luck.
//!
//! Where a reply is learned, a bot plays the other seats. What its choice is worth, beside the
//! option that the look ahead expected, is then part of the surprise.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use itertools::iproduct;
use rand::{Rng, RngExt};
use rand_pcg::Pcg32;
use trouble_engine::{Batch, Dice, Frontier, Game, MAX_PLAYERS, Origin, Position};

use super::lesson::Lesson;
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
pub(super) const EXPLORING: u32 = 8;
/// Enough pops to spread the games over all their stages.
const WARM_UP: usize = 1000;
/// A game that is this long has probably jammed, and a new one takes its lane.
pub(super) const MAX_POPS: u64 = 4000;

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

/// The bot that a reply is learned to. It has every seat but the `replier`'s and their partner's.
pub(super) struct Rival {
    pub(super) bot: Box<dyn Bot>,
    pub(super) replier: usize,
}

/// The numbers by which a batch knows who decides.
const PUPIL: u8 = 0;
const RIVAL: u8 = 1;

/// A batch of games that go on from one stint to the next.
pub(super) struct SelfPlay {
    game: Game,
    /// It has no cap on pops, which it would count afresh for a game that is restored.
    batch: Batch,
    lanes: [Lane; GAMES],
    bot: Expectimax<Learned>,
    lookahead: Lookahead<Learned>,
    level: Level,
    rival: Option<Rival>,
    rng: Pcg32,
}

impl SelfPlay {
    pub(super) fn new(
        game: &Game,
        network: &Network,
        rival: Option<Rival>,
        rng: Pcg32,
    ) -> Result<Self, BotError> {
        let mut play = Self::empty(game, network, rival, rng);
        (0..GAMES).for_each(|lane| play.start(lane));
        for _ in 0..WARM_UP {
            play.play_round(&mut Round::EMPTY.clone())?;
        }
        Ok(play)
    }

    fn empty(game: &Game, network: &Network, rival: Option<Rival>, rng: Pcg32) -> Self {
        let evaluation = || {
            let mut evaluation = Learned::new(game, network);
            evaluation.replier = rival.as_ref().map(|rival| rival.replier);
            evaluation
        };
        Self {
            game: game.clone(),
            batch: Batch::new(game, u32::MAX),
            lanes: [Lane::default(); GAMES],
            bot: Expectimax::new(game, evaluation(), 0),
            lookahead: Lookahead::new(game, evaluation(), 1),
            level: Level::new(game),
            rival,
            rng,
        }
    }

    /// How many turns after `mover` the replier comes, which is the part of the network to ask.
    fn part(&self, mover: usize) -> u8 {
        let parts = self.bot.lookahead.evaluation.network.parts();
        self.rival.as_ref().map_or(0, |it| (MAX_PLAYERS * parts + it.replier - mover) % parts) as u8
    }

    fn owners(&self) -> [u8; MAX_PLAYERS] {
        std::array::from_fn(|seat| if self.part(seat) == 0 { PUPIL } else { RIVAL })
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

    pub(super) fn restore(
        game: &Game,
        network: &Network,
        rival: Option<Rival>,
        from: &mut Reader,
    ) -> Option<Self> {
        let mut play = Self::empty(game, network, rival, from.rng()?);
        let owners = play.owners();
        for (index, lane) in play.lanes.iter_mut().enumerate() {
            *lane = Lane { seed: from.count()?, pops: from.count()? };
            let position = Position::parse(from.line()?, game.rules()).ok()?;
            let is_in_play = position.winner().is_none() && lane.pops < MAX_POPS;
            if !is_in_play || position.players() != game.players() {
                return None;
            }
            let mut dice = Dice::new(lane.seed, 0);
            (0..lane.pops).for_each(|_| _ = dice.pop(game));
            play.batch.start_from(&position, index, &dice, owners);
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
            totals.games += self.play_round(round)?;
        }

        let parts: [u8; MAX_PLAYERS] = std::array::from_fn(|mover| self.part(mover));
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
                lesson.part = parts[mover % MAX_PLAYERS];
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
        level.positions.fill_with_games(&self.batch);
        lookahead.evaluate(level);
        for (lane, (lesson, mover)) in lessons.iter_mut().zip(&mut round.movers).enumerate() {
            *lesson = Lesson::of(&lookahead.evaluation.inputs.groups, lane);
            *mover = level.positions.mover(lane).index() as u8;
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

    /// Gives the number of games that have ended.
    fn play_round(&mut self, round: &mut Round) -> Result<u64, BotError> {
        self.batch.pop();
        let mut decisions = self.batch.decisions(PUPIL);
        for lane in decisions.lanes() {
            if self.rng.next_u32().is_multiple_of(EXPLORING) {
                decisions.answer(lane, decisions.pick(lane))?;
            }
        }
        self.bot.choose_batch(&mut decisions)?;
        let rivals_lanes = self.ask_rival(round)?;
        let (mut won, mut ended) = (self.batch.advance().peekable(), 0);
        if self.rival.is_some() {
            self.level.positions.fill(rivals_lanes.iter().map(|&lane| self.batch.position(lane)));
            self.lookahead.evaluate(&mut self.level);
            self.add_to_surprises(round, 1.0, rivals_lanes.into_iter().zip(0..));
        }
        for lane in 0..GAMES {
            self.lanes[lane].pops += 1;
            round.fading[lane] = FADING;
            if won.next_if_eq(&lane).is_some() || self.lanes[lane].pops == MAX_POPS {
                self.batch.retire(lane);
                self.start(lane);
                (round.fading[lane], ended) = (0.0, ended + 1);
            }
        }
        Ok(ended)
    }

    /// Has the rival choose, and gives the lanes in which it did. The options that were expected of
    /// it are taken out of their surprises.
    fn ask_rival(&mut self, round: &mut Round) -> Result<Vec<usize>, BotError> {
        let Self { rival: Some(rival), batch, level, lookahead, .. } = self else {
            return Ok(Vec::new());
        };
        let mut decisions = batch.decisions(RIVAL);
        let lanes: Vec<usize> = decisions.lanes().collect();
        level.positions.fill_from(&mut decisions);
        lookahead.evaluate(level);
        let mut expected = [None; GAMES];
        for (index, Origin { parent, .. }) in level.positions.origins().enumerate() {
            let value = level.values.get(index, decisions.mover(parent));
            expected[parent] = expected[parent].max(Some((value, Reverse(index))));
        }
        rival.bot.choose_batch(&mut decisions)?;
        let best =
            lanes.iter().filter_map(|&lane| expected[lane].map(|(_, index)| (lane, index.0)));
        self.add_to_surprises(round, -1.0, best);
        Ok(lanes)
    }

    /// Adds the values of some positions of the level, each given after its lane, with a `sign`.
    fn add_to_surprises(
        &self,
        round: &mut Round,
        sign: f32,
        positions: impl Iterator<Item = (usize, usize)>,
    ) {
        for ((lane, index), seat) in iproduct!(positions, self.game.seats()) {
            round.surprises[seat.index()][lane] +=
                sign * chance(self.level.values.get(index, seat));
        }
    }

    fn start(&mut self, lane: usize) {
        let seed = self.rng.random();
        self.lanes[lane] = Lane { seed, pops: 0 };
        self.batch.start(lane, &Dice::new(seed, 0), self.owners());
    }
}

pub(super) fn chance(value: u32) -> f32 {
    value.cast_signed() as f32 / Values::WIN as f32
}
