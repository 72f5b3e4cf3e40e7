//! A bot at work. Whether it errs, panics or answers illegally, the error names it and finds the
//! decision at fault.

use std::any::Any;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use itertools::Itertools;
use trouble_bots::{Bot, BotError, BotSpec, Factory, Forecast, Values};
use trouble_engine::{AnswerError, Backend, Decision, Decisions, Frontier, Game, Position};

use crate::Error;
use crate::error::Incident;

/// How long the search of a failed batch may go on asking.
const SEARCH_TIME: Duration = Duration::from_secs(2);

/// A bot that is ready to make players for one game.
#[derive(Clone)]
pub(crate) struct PreparedBot {
    pub(crate) name: String,
    pub(crate) factory: Factory,
    /// Tells it from other versions of itself, unless it follows a rule that never changes.
    pub(crate) version: Option<u32>,
    game: Game,
    /// Whether it wants several batches. Clones share this, since a trial may mean a process.
    trial: Arc<OnceLock<Result<bool, Error>>>,
}

impl PreparedBot {
    pub(crate) fn new(bot: &BotSpec, game: &Game) -> Result<Self, Error> {
        let factory = guarded(|| bot.prepare(game)).map_err(|e| Error::input(e).context(bot))?;
        // Bots that differ only in other parameters change together, so they share a version.
        let source =
            format!("{} {}", bot.name(), bot.files().iter().map(|it| it.display()).join(" "));
        Ok(Self { name: bot.to_string(), ..Self::of(&source, factory, game) })
    }

    pub(crate) fn of(name: &str, factory: Factory, game: &Game) -> Self {
        let data = [factory.fingerprint(), factory.revision()];
        let version =
            (data != [0; 2]).then(|| crc32fast::hash(format!("{name} {data:?}").as_bytes()));
        Self { name: name.to_owned(), factory, version, game: game.clone(), trial: Arc::default() }
    }

    /// Makes a player as a trial, so that a program that cannot start is found before any game.
    pub(crate) fn try_out(&self) -> Result<(), Error> {
        let trial = || Ok(self.player(self.game.backend())?.wants_several_batches());
        self.trial.get_or_init(trial).clone().map(drop)
    }

    /// Whether its trial showed that it wants several batches.
    pub(crate) fn wants_several_batches(&self) -> bool {
        matches!(self.trial.get(), Some(Ok(true)))
    }

    pub(crate) fn player(&self, backend: Backend) -> Result<Player, Error> {
        let (name, game) = (self.name.clone(), self.game.clone().with_backend(backend));
        let bot =
            guarded(|| self.factory.make(&game)).map_err(|error| match error.is_shortage() {
                true => Error::failed(error).with_fields(&["threads"]),
                false => {
                    failure(&name, "to start", error).with_incident(Incident::new(&name, &game))
                }
            })?;
        Ok(Player { name, bot, game })
    }
}

/// A bot whose every answer is checked, and whose failures name it and the decision at fault.
pub struct Player {
    name: String,
    bot: Box<dyn Bot>,
    game: Game,
}

impl Player {
    /// A player for a job that needs only one.
    pub fn of(bot: &BotSpec, game: &Game) -> Result<Self, Error> {
        PreparedBot::new(bot, game)?.player(game.backend())
    }

    /// The index of a legal option.
    pub fn choose(&mut self, decision: &Decision) -> Result<usize, Error> {
        self.try_choose(decision).map_err(|error| self.blame(error, decision))
    }

    /// The option that the bot plays. As in a batch, it is not asked about a forced one.
    pub fn play(&mut self, decision: &Decision) -> Result<usize, Error> {
        if decision.options().len() == 1 { Ok(0) } else { self.choose(decision) }
    }

    pub(crate) fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, Error> {
        guarded(|| self.bot.forecast(position))
            .map_err(|error| self.incident(format_args!("to forecast {position}"), error))
    }

    /// Gives `positions` their `values`, as a judge must be able to.
    pub(crate) fn judge(&mut self, positions: &Frontier, values: &mut Values) -> Result<(), Error> {
        match guarded(|| self.bot.forecast_all(positions, values)) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::input(format!(
                "`{}` gives no chances of winning, so it cannot judge; use expectimax with a \
                 learned eval, perfect or mcts",
                self.name
            ))
            .with_fields(&["judge"])),
            Err(error) => Err(self.incident("to forecast", error)),
        }
    }

    pub(crate) fn picks_at_random(&self) -> bool {
        self.bot.picks_at_random()
    }

    pub(crate) fn wants_several_batches(&self) -> bool {
        self.bot.wants_several_batches()
    }

    /// Answers every decision of some `batches`.
    #[inline]
    pub(crate) fn answer(&mut self, batches: &mut [Decisions]) -> Result<(), Error> {
        if let Err(error) = guarded(|| self.bot.choose_batches(batches)) {
            return Err(self.trace(&error, batches));
        }
        batches.iter_mut().try_for_each(|decisions| match decisions.lanes().next() {
            Some(lane) => Err(self.blame("it gave no answer", &decisions.get(lane))),
            None => Ok(()),
        })
    }

    fn try_choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        let (index, options) = (guarded(|| self.bot.choose(decision))?, decision.options().len());
        if index < options {
            return Ok(index);
        }
        let (position, pop) = (*decision.position(), decision.pop());
        Err(AnswerError::NoSuchOption { index, options, position, pop }.into())
    }

    /// Asks the open decisions of a failed batch one by one, to find one that fails alone.
    #[cold]
    fn trace(&mut self, error: &BotError, batches: &mut [Decisions]) -> Error {
        let lanes: Vec<_> = batches.iter_mut().map(Decisions::lanes).collect();
        let of_batch = batches.iter().zip(lanes).map(|(it, lanes)| lanes.map(|lane| it.get(lane)));
        let open: Vec<Decision> = of_batch.flatten().collect();
        let started = Instant::now();
        let mut suspects = open.iter().take_while(|_| started.elapsed() < SEARCH_TIME);
        let culprit = match &open[..] {
            [] => return self.failure("after it had answered", error),
            [only] => Some(only),
            _ => suspects.find(|decision| self.try_choose(decision).is_err()),
        };
        if let Some(decision) = culprit {
            return self.blame(error, decision);
        }
        let (count, pop, position) = (open.len(), open[0].pop(), open[0].position());
        let first = format!("the first is the pop {pop} in {position}");
        self.incident(format_args!("on a batch of {count} decisions, of which {first}"), error)
    }

    /// Reads as "the bot failed `when`: `fault`".
    pub(crate) fn failure(&self, when: impl Display, fault: impl Display) -> Error {
        failure(&self.name, when, fault)
    }

    fn incident(&self, when: impl Display, fault: impl Display) -> Error {
        self.failure(when, fault).with_incident(Incident::new(&self.name, &self.game))
    }

    #[cold]
    fn blame(&self, fault: impl Display, decision: &Decision) -> Error {
        let (position, pop) = (*decision.position(), decision.pop());
        let place = format!("the pop {pop} in {position}");
        let fault = fault.to_string().replace(&format!(", for {place}"), "");
        let incident = Incident::new(&self.name, &self.game);
        self.failure(format!("on {place}"), fault)
            .with_incident(Incident { decision: Some((position, pop)), ..incident })
    }
}

fn failure(bot: &str, when: impl Display, fault: impl Display) -> Error {
    Error::failed(format!("the bot `{bot}` failed {when}: {fault}"))
}

/// Runs a bot's code, and turns a panic into an error. It costs nothing where there is none.
#[inline]
fn guarded<T>(call: impl FnOnce() -> Result<T, BotError>) -> Result<T, BotError> {
    // A bot that has panicked is only asked where it went wrong, so no result rests on its state.
    panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| Err(panicked(&*payload)))
}

#[cold]
fn panicked(payload: &(dyn Any + Send)) -> BotError {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    match formatted.or(payload.downcast_ref::<&str>().copied()) {
        Some(message) => BotError::new(format!("it panicked: {message}")),
        None => BotError::new("it panicked"),
    }
}
