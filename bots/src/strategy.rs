//! A named kind of bot, and how its players are made.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use trouble_engine::Game;

use crate::{Arguments, Bot, BotError, Parameter};

type Prepare = dyn Fn(&Game, &Arguments) -> Result<Factory, BotError> + Send + Sync;
type Make = dyn Fn(&Game) -> Result<Box<dyn Bot>, BotError> + Send + Sync;

/// How much of a run's time a bot takes, so that an experiment can plan its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// It follows a simple rule, on vectors.
    Quick,
    /// It takes many times as long over each choice.
    Thinks,
    /// It also takes seconds to learn each set of house rules.
    Learns,
}

/// A kind of bot that a [`Registry`](crate::Registry) can offer by name.
#[derive(Clone)]
pub struct Strategy {
    name: String,
    summary: String,
    parameters: Vec<Parameter>,
    pub(crate) takes_any: bool,
    pub(crate) cost: fn(&Arguments) -> Cost,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) prepare: Arc<Prepare>,
}

impl Strategy {
    /// A strategy whose `make` builds one bot for each worker thread.
    pub fn new<B: Bot + 'static>(
        name: &str,
        summary: &str,
        make: impl Fn(&Game, &Arguments) -> Result<B, BotError> + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        Self::shared(name, summary, move |_, arguments| {
            let (make, arguments) = (make.clone(), arguments.clone());
            Ok(Factory::new(move |game| make(game, &arguments)))
        })
    }

    /// A strategy whose bots share something costly. `prepare` runs once for a game, before any
    /// is played, so it is also the place to refuse rules that the bot cannot play.
    pub fn shared(
        name: &str,
        summary: &str,
        prepare: impl Fn(&Game, &Arguments) -> Result<Factory, BotError> + Send + Sync + 'static,
    ) -> Self {
        let (name, summary) = (name.to_owned(), summary.to_owned());
        Self {
            name,
            summary,
            parameters: Vec::new(),
            takes_any: false,
            cost: |_| Cost::Thinks,
            files: Vec::new(),
            prepare: Arc::new(prepare),
        }
    }

    /// Adds a parameter that users may set.
    pub fn with(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Says what its bots cost with some arguments. By default they [think](Cost::Thinks).
    pub fn with_cost(self, cost: fn(&Arguments) -> Cost) -> Self {
        Self { cost, ..self }
    }

    /// Lets users give it parameters that it has not declared, which are not checked.
    pub fn taking_any(self) -> Self {
        Self { takes_any: true, ..self }
    }

    /// Names `files` that each of its bots reads. Results are never saved over them.
    pub fn reading(mut self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.files.extend(files.into_iter().map(Into::into));
        self
    }

    /// The name that users type.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it plays, in a sentence or two.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What a user may set.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name).finish()
    }
}

/// Makes the bots of one strategy for one game.
#[derive(Clone)]
pub struct Factory {
    make: Arc<Make>,
    note: Option<String>,
    fingerprint: u64,
    revision: u64,
}

impl Factory {
    /// A factory that calls `make` once for each worker thread.
    pub fn new<B: Bot + 'static>(
        make: impl Fn(&Game) -> Result<B, BotError> + Send + Sync + 'static,
    ) -> Self {
        let make: Arc<Make> = Arc::new(move |game| Ok(Box::new(make(game)?)));
        Self { make, note: None, fingerprint: 0, revision: 0 }
    }

    /// Has `wrap` build each bot on the one that this factory would have made.
    pub(crate) fn wrapping<B: Bot + 'static>(
        self,
        wrap: impl Fn(&Game, Box<dyn Bot>) -> B + Send + Sync + 'static,
    ) -> Self {
        let inner = self.make;
        Self { make: Arc::new(move |game| Ok(Box::new(wrap(game, inner(game)?)))), ..self }
    }

    /// Adds a sentence that users should read about how it plays this game.
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// Adds a digest of the data that its bots play from.
    pub fn with_fingerprint(self, fingerprint: u64) -> Self {
        Self { fingerprint, ..self }
    }

    /// Adds a number that goes up whenever the bot is corrected, or comes to learn differently.
    pub fn with_revision(self, revision: u64) -> Self {
        Self { revision, ..self }
    }

    /// What users should know about how it plays this game.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Tells apart bots of one name that play from different data, such as a file that was
    /// replaced. It is 0 for a bot with no data.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Tells apart the versions of a bot, so that a run which two of them played can say so. It
    /// is 0 for a bot that has never changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes a bot for the game that was prepared, on whichever backend `game` has.
    pub fn make(&self, game: &Game) -> Result<Box<dyn Bot>, BotError> {
        (self.make)(game)
    }
}
