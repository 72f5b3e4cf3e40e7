//! Why an experiment did not run, or did not finish.

use std::fmt;

use trouble_engine::{Game, Pop, Position, Rules};

/// A message that names the cause and the mend, and the [fields](Self::fields) that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    fields: &'static [&'static str],
    incident: Option<Box<Incident>>,
}

/// What it takes to bring a bot's failure about again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    pub bot: String,
    pub rules: Rules,
    pub players: usize,
    /// What the bot was asked, if that is known.
    pub decision: Option<(Position, Pop)>,
}

impl Incident {
    pub(crate) fn new(bot: &str, game: &Game) -> Self {
        let (rules, players) = (game.rules().clone(), game.players());
        Self { bot: bot.to_owned(), rules, players, decision: None }
    }
}

/// Whose fault an [`Error`] is, which decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked for cannot be done.
    Input,
    /// Something went wrong while doing it.
    Failed,
    /// It was asked to stop.
    Interrupted,
}

impl Error {
    fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), fields: &[], incident: None }
    }

    pub fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub fn failed(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    pub fn interrupted(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Interrupted, message)
    }

    /// Adds a line of advice after the message.
    pub fn with_advice(self, advice: impl fmt::Display) -> Self {
        Self { message: format!("{}\n{advice}", self.message), ..self }
    }

    /// Puts the file or the games that it is about before the message.
    pub fn context(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// Names the fields of which one must change to mend it.
    pub fn with_fields(self, fields: &'static [&'static str]) -> Self {
        Self { fields, ..self }
    }

    pub(crate) fn with_incident(self, incident: Incident) -> Self {
        Self { incident: Some(Box::new(incident)), ..self }
    }

    /// How to bring it about again, if a bot failed.
    pub fn incident(&self) -> Option<&Incident> {
        self.incident.as_deref()
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The fields of the experiment or the runner to change, such as `games` or `threads`. A front
    /// end can put its own names for them before the [message](Self::message).
    pub fn fields(&self) -> &[&str] {
        self.fields
    }

    /// The cause and the mend.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.fields.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.fields.join(", "), self.message)
    }
}

impl std::error::Error for Error {}
