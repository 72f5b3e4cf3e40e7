//! The trait that every bot implements.

use std::fmt;

use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};
use trouble_engine::{AnswerError, Decision, Decisions, Frontier, MAX_OPTIONS, Position, Seat};

use crate::{Forecast, Values};

/// A player. Each worker thread has its own, which plays many games at once, so it must keep no
/// memory of a game: a choice may depend only on the position, the pop and the supplied luck.
pub trait Bot: Send {
    /// Gives the index of one of the decision's options. Forced options are never asked.
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError>;

    /// Answers every decision of a batch, as [`choose`](Self::choose) would. Override it to be
    /// faster.
    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        for lane in decisions.lanes() {
            let index = self.choose(&decisions.get(lane))?;
            decisions.answer(lane, index)?;
        }
        Ok(())
    }

    /// Whether each call costs it so much that it should be asked about several batches at once.
    fn wants_several_batches(&self) -> bool {
        false
    }

    /// Answers every decision of several batches. Override it if it
    /// [wants them](Self::wants_several_batches).
    fn choose_batches(&mut self, batches: &mut [Decisions]) -> Result<(), BotError> {
        batches.iter_mut().try_for_each(|decisions| self.choose_batch(decisions))
    }

    /// Whether it always takes the option that [`Luck::pick`](trouble_engine::Luck::pick) gives.
    /// Games between such bots alone are played without asking them, which is faster.
    fn picks_at_random(&self) -> bool {
        false
    }

    /// The chance that it takes each option, for a bot that uses its luck. Only then can its exact
    /// [best reply](crate::Solution) be found.
    fn odds(&mut self, _decision: &Decision) -> Result<Option<Odds>, BotError> {
        Ok(None)
    }

    /// Everyone's chances in a position, finished or not, if this bot has a view of them. Hints
    /// and reviews rank options by the forecasts of their results.
    fn forecast(&mut self, _position: &Position) -> Result<Option<Forecast>, BotError> {
        Ok(None)
    }

    /// Writes the [`forecast`](Self::forecast) of each of `positions` into `values`, or gives
    /// `false` if it makes no forecasts. Judges of luck and of choices are asked this. Override it
    /// to be faster.
    fn forecast_all(
        &mut self,
        positions: &Frontier,
        values: &mut Values,
    ) -> Result<bool, BotError> {
        for index in 0..positions.len() {
            let position = positions.position(index);
            let Some(forecast) = self.forecast(&position)? else { return Ok(false) };
            for seat in Seat::all(position.players()) {
                let value = forecast.chance(seat) * f64::from(Values::WIN);
                values.set(index, seat, value.round() as u32);
            }
        }
        Ok(true)
    }
}

/// A chance for each option of a decision.
pub type Odds = [f64; MAX_OPTIONS];

/// The odds of taking any of these `options`, each with the same chance.
pub(crate) fn evenly(options: impl ExactSizeIterator<Item = usize>) -> Odds {
    let (mut odds, share) = (Odds::default(), 1.0 / options.len() as f64);
    options.for_each(|option| odds[option] += share);
    odds
}

/// The bot that follows a [`Policy`], on vectors.
#[derive(Clone, Copy, Debug)]
pub struct Reflex<P>(pub P);

impl<P: Policy + Send> Bot for Reflex<P> {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        Ok(decision.answer_of(self))
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        decisions.answer_all(self);
        Ok(())
    }
}

impl<P: Policy> Policy for Reflex<P> {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        /// Single decisions and the scalar backend share this copy, which shortens the build.
        #[inline(never)]
        fn scalar<L: Lanes>(policy: &impl Policy, choices: &Choices<L>) -> OptionSet<L> {
            policy.prefer(choices)
        }
        if const { L::COUNT == 1 } { scalar(&self.0, choices) } else { self.0.prefer(choices) }
    }
}

/// Why a bot could not be set up, or could not choose. It ends the run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BotError {
    message: String,
    is_shortage: bool,
}

impl BotError {
    /// An error with this message, which should name the cause and the mend.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), is_shortage: false }
    }

    /// An error that is no fault of the bot's: the system has run out of something, such as files.
    pub fn shortage(message: impl fmt::Display) -> Self {
        Self { is_shortage: true, ..Self::new(message) }
    }

    /// Whether it is a [shortage](Self::shortage).
    pub fn is_shortage(&self) -> bool {
        self.is_shortage
    }
}

impl From<AnswerError> for BotError {
    fn from(error: AnswerError) -> Self {
        Self::new(error)
    }
}
