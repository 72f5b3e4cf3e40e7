//! Fits a network to the chances that a better judge gives, such as a solved game.
//!
//! A choice depends only on the differences between its options. So each option is taught in a pair
//! with the best, and the closer they are, the more their difference counts.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use trouble_engine::{Batch, Decisions, Dice, Frontier, Game, MAX_PLAYERS, Seat};

use super::Network;
use super::inputs::Inputs;
use super::learner::{Learner, Pace};
use super::lesson::Lesson;
use super::self_play::{EXPLORING, MAX_POPS, chance};
use crate::{Bot, BotError, Values};

/// The pairs that are shuffled together.
const STINT: usize = 1 << 17;
/// The [contrast](Lesson::contrast) of two options that are equally good.
const CONTRAST: f32 = 12.0;
/// Options that are this far apart have half of that contrast.
const CLOSE: f32 = 0.01;

impl Network {
    /// The weights that best imitate a `teacher` who makes [forecasts](Bot::forecast_all), from so
    /// many `pairs` of options in its own games. The learning `rate` at the start is best near 0.002.
    pub fn fitted(
        game: &Game,
        teacher: &mut dyn Bot,
        pairs: u64,
        rate: f64,
    ) -> Result<Self, BotError> {
        let mut rng = Pcg32::seed_from_u64(0);
        let mut learner = Learner::at_random(game, &mut rng);
        let (options, values) = (Frontier::new(game), Values::default());
        let inputs = Inputs::for_weights(game, game);
        let mut class = Class { teacher, options, values, inputs, pairs: Vec::new() };
        let (mut batch, mut games) = (Batch::new(game, MAX_POPS as u32), 0..);
        let (mut lanes, stints) = (batch.free_lanes(), pairs.div_ceil(STINT as u64));
        for stint in 0..stints {
            class.pairs.clear();
            while class.pairs.len() < STINT {
                batch.refill(lanes, |_, _| Some((Dice::new(0, games.next()?), [0; MAX_PLAYERS])));
                batch.pop();
                class.decide(&mut batch.decisions(0), &mut rng)?;
                lanes = batch.advance();
            }
            class.pairs.shuffle(&mut rng);
            learner.learn(
                class.pairs.as_flattened(),
                Pace { rate, ..Pace::STEADY },
                stint as f64 / stints as f64,
            );
        }
        Ok(learner.network())
    }
}

/// A teacher, and the lessons that it has given.
struct Class<'a> {
    teacher: &'a mut dyn Bot,
    options: Frontier,
    values: Values,
    inputs: Inputs,
    pairs: Vec<[Lesson; 2]>,
}

impl Class<'_> {
    /// Takes the best option of most `decisions`, and pairs it with each of the others.
    fn decide(&mut self, decisions: &mut Decisions, rng: &mut Pcg32) -> Result<(), BotError> {
        let Self { teacher, options, values, inputs, pairs } = self;
        options.fill_from(decisions);
        if !teacher.forecast_all(options, values)? {
            return Err(BotError::new("the teacher gives no chances"));
        }
        let (groups, players) = (inputs.of(options), decisions.game().players());
        let value = |index: usize| values.get(index, decisions.mover(options.origin(index).parent));
        let mut best = [None; Batch::LANES];
        for (index, origin) in options.origins().enumerate() {
            best[origin.parent] = best[origin.parent].max(Some((value(index), index)));
        }
        for (other, origin) in options.origins().enumerate() {
            let Some((most, best)) = best[origin.parent].filter(|it| it.1 != other) else {
                continue;
            };
            let contrast = CONTRAST * CLOSE / (CLOSE + chance(most - value(other)));
            let lesson = |index: usize| {
                let mover = options.mover(index);
                let decider = decisions.mover(origin.parent).turns_after(mover, players) as u8;
                let mut lesson = Lesson { decider, contrast, ..Lesson::of(groups, index) };
                for seat in Seat::all(players) {
                    lesson.chances[seat.turns_after(mover, players)] =
                        chance(values.get(index, seat));
                }
                lesson
            };
            // A search knows the value of a game that is won.
            pairs.extend((most < Values::WIN).then(|| [best, other].map(lesson)));
        }
        for lane in decisions.lanes() {
            let best = best[lane].filter(|_| !rng.next_u32().is_multiple_of(EXPLORING));
            let index = best.map_or(decisions.pick(lane), |it| options.origin(it.1).branch);
            decisions.answer(lane, index)?;
        }
        Ok(())
    }
}
