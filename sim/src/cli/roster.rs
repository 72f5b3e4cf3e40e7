//! The bots that a command may name: those of the registry, and the programs of `--external`.

use std::ops::Deref;
use std::time::Duration;

use clap::Args;
use trouble_bots::Registry;
use trouble_engine::{Preset, typed};
use trouble_lab::{Error, Event, Incident, Runner};
use trouble_reports::command::CommandLine;

use super::arguments::program_name;
use super::console;
use crate::{External, external};

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;
const HEADING: &str = "Your own bots";

#[derive(Args)]
pub(super) struct ExternalFlags {
    /// Make a program a bot, as in "mine=python3 mybot.py"; may be repeated. `sim starter` prints one
    #[arg(long, global = true, help_heading = HEADING, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// The time that such a program has to start, and for each answer [default: 5]
    #[arg(long, global = true, help_heading = HEADING)]
    #[arg(value_name = "SECONDS", value_parser = parse_timeout)]
    external_timeout: Option<Duration>,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = typed::amount(text.trim().trim_end_matches('s'));
    let seconds = seconds.filter(|seconds| (0.1..=MAX_TIMEOUT_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it takes 0.1 to 86400 seconds")
}

/// A registry with the programs in it.
pub(super) struct Roster {
    registry: Registry,
    pub(super) programs: Vec<String>,
    timeout: Duration,
}

impl Roster {
    pub(super) fn new(registry: Registry, flags: ExternalFlags) -> Result<Self, Error> {
        let mut registry = registry.with_listener(console::note_once);
        let timeout = flags.external_timeout.unwrap_or(External::DEFAULT_TIMEOUT);
        let programs: Vec<_> = flags.external.iter().map(External::to_string).collect();
        external::register(&mut registry, &programs, timeout)?;
        Ok(Self { registry, programs, timeout })
    }

    /// `runner` with these bots. It shows notes and warnings, but no progress.
    pub(super) fn runner(&self, runner: Runner) -> Runner {
        let runner = runner.with_registry(self.registry.clone()).with_program(program_name());
        runner.with_listener(|event| match event {
            Event::Note(note) => console::note_once(note),
            Event::Warning(warning) => console::warn(warning),
            _ => {}
        })
    }

    /// The command that brings a bot's failure about again. It spells the rules out as the nearest
    /// preset and its changes, so that it needs no file.
    pub(super) fn retrial(&self, incident: &Incident) -> CommandLine {
        let changes_to =
            |preset: Preset| incident.rules.settings().changes_from(&preset.settings());
        let nearest = Preset::ALL.iter().copied().min_by_key(|&preset| changes_to(preset).len());
        let preset = nearest.unwrap_or(Preset::Classic);
        let line =
            CommandLine::new([&program_name(), "check", &incident.bot]).flag("--rules", preset);
        let line = line.each("--set", changes_to(preset));
        let line = match incident.decision {
            Some((position, pop)) => line.flag("--position", position).flag("--pop", pop),
            None => line.flag("--players", incident.players),
        };
        let timeout = (!self.programs.is_empty()).then_some(self.timeout.as_secs_f64());
        line.each("--external", &self.programs).each("--external-timeout", timeout)
    }
}

impl Deref for Roster {
    type Target = Registry;

    fn deref(&self) -> &Registry {
        &self.registry
    }
}
