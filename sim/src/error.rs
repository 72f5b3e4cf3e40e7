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
pub(crate) struct Incident {
    pub(crate) bot: String,
    pub(crate) rules: Rules,
    pub(crate) players: usize,
    pub(crate) decision: Option<(Position, Pop)>,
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

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn failed(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    pub(crate) fn interrupted(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Interrupted, message)
    }

    /// The same error, with a line of advice after it.
    pub(crate) fn and(self, advice: impl fmt::Display) -> Self {
        Self { message: format!("{}\n{advice}", self.message), ..self }
    }

    /// The same error, after the file or the games that it is about.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// The same error, which a change to one of these fields would mend.
    pub(crate) fn of(self, fields: &'static [&'static str]) -> Self {
        Self { fields, ..self }
    }

    /// The same error, with the way to bring it about again.
    pub(crate) fn at(self, incident: Incident) -> Self {
        Self { incident: Some(Box::new(incident)), ..self }
    }

    pub(crate) fn incident(&self) -> Option<&Incident> {
        self.incident.as_deref()
    }

    /// Whose fault it is.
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
        if !self.fields.is_empty() {
            write!(f, "{}: ", self.fields.join(", "))?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
