//! The bots that a command may name: those of the registry, and the programs of `--external`.

use std::ops::Deref;
use std::time::Duration;

use clap::Args;
use trouble_bots::{Bot, BotError, Registry, Strategy};
use trouble_engine::{Decision, Preset, Rules};

use super::arguments::program_name;
use super::command_line::CommandLine;
use super::notes::Notes;
use crate::Error;
use crate::error::Incident;
use crate::external::{self, Program};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;
const HEADING: &str = "Your own bots";

#[derive(Args)]
pub(super) struct ExternalFlags {
    /// Make a program a bot, as in "mine=python3 mybot.py"; may be repeated. `sim starter` prints one
    #[arg(long, global = true, help_heading = HEADING)]
    #[arg(value_name = "NAME=COMMAND", value_parser = parse_external)]
    external: Vec<(String, Program)>,
    /// The time that such a program has to start, and for each answer [default: 5]
    #[arg(long, global = true, help_heading = HEADING, allow_negative_numbers = true)]
    #[arg(value_name = "SECONDS", value_parser = parse_timeout)]
    external_timeout: Option<Duration>,
}

fn parse_external(text: &str) -> Result<(String, Program), &'static str> {
    let (name, command) =
        text.split_once('=').ok_or("write NAME=COMMAND, as in \"mine=python3 mybot.py\"")?;
    Ok((name.trim().to_owned(), Program::parse(command)?))
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let seconds = seconds.filter(|seconds| (0.1..=MAX_TIMEOUT_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it takes 0.1 to 86400 seconds")
}

/// A registry that remembers the flags that added to it.
pub(super) struct Roster {
    registry: Registry,
    flags: ExternalFlags,
    notes: Notes,
}

impl Roster {
    pub(super) fn new(registry: Registry, flags: ExternalFlags) -> Result<Self, Error> {
        let notes = Notes::default();
        let listener = notes.clone();
        let mut registry = registry.with_listener(move |note| listener.hear(note));
        let timeout = flags.external_timeout.unwrap_or(DEFAULT_TIMEOUT);
        for (name, program) in &flags.external {
            let strategy = external::strategy(name, program, timeout);
            registry.add(strategy).map_err(|error| Error::input(error).about("--external"))?;
        }
        Ok(Self { registry, flags, notes })
    }

    /// These bots and stand-ins for the programs of `flags`, for a command with no game to play.
    pub(super) fn with_stand_ins(&self, flags: ExternalFlags) -> Result<Self, Error> {
        let mut registry = self.registry.clone();
        for (name, program) in &flags.external {
            let strategy = stand_in(&external::strategy(name, program, DEFAULT_TIMEOUT));
            registry.add(strategy).map_err(Error::input)?;
        }
        Ok(Self { registry, flags, notes: self.notes.clone() })
    }

    /// What the bots that have been prepared so far said of how they play.
    pub(super) fn notes(&self) -> Vec<String> {
        self.notes.all()
    }

    /// Each `NAME=COMMAND`.
    pub(super) fn externals(&self) -> impl Iterator<Item = String> {
        self.flags.external.iter().map(|(name, program)| format!("{name}={}", program.text()))
    }

    /// A command with all that gives it these bots: their programs, and the name of this program,
    /// which may be someone's own build. It goes into results, which the timeout must not change.
    pub(super) fn equip(&self, line: CommandLine) -> CommandLine {
        line.run_by(program_name()).each("--external", self.externals())
    }

    /// The command that brings a bot's failure about again.
    pub(super) fn retrial(&self, incident: &Incident) -> CommandLine {
        let line = with_rules(CommandLine::new("check").word(&incident.bot), &incident.rules);
        let line = match incident.decision {
            Some((position, pop)) => line.flag("--position", position).flag("--pop", pop),
            None => line.flag("--players", incident.players),
        };
        let timeout = self.flags.external_timeout.map(|timeout| timeout.as_secs_f64());
        self.equip(line).each("--external-timeout", timeout)
    }
}

impl Deref for Roster {
    type Target = Registry;

    fn deref(&self) -> &Registry {
        &self.registry
    }
}

/// A strategy that looks the same, but starts no program and cannot play.
fn stand_in(strategy: &Strategy) -> Strategy {
    struct Absent;

    impl Bot for Absent {
        fn choose(&mut self, _: &Decision) -> Result<usize, BotError> {
            Err(BotError::new("no bot plays in a merge, and the shards lack this game"))
        }
    }

    Strategy::new(strategy.name(), strategy.summary(), |_, _| Ok(Absent))
}

/// Spells rules out as the nearest preset and its changes, so that the command needs no file.
fn with_rules(line: CommandLine, rules: &Rules) -> CommandLine {
    let changes_to = |preset: Preset| rules.settings().changes_from(&preset.settings());
    let nearest = Preset::ALL.iter().copied().min_by_key(|&preset| changes_to(preset).len());
    let preset = nearest.unwrap_or(Preset::Classic);
    line.flag("--rules", preset).each("--set", changes_to(preset))
}
