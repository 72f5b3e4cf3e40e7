//! The bots that a command may name: those of the registry, and the programs of `--external`.

use std::ops::Deref;
use std::time::Duration;

use clap::Args;
use trouble_bots::Registry;
use trouble_engine::{Preset, typed};

use super::arguments::program_name;
use super::console;
use crate::error::Incident;
use crate::experiment::CommandLine;
use crate::{Error, External, Runner, Setup};

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;
const HEADING: &str = "Your own bots";

#[derive(Args)]
pub(super) struct ExternalFlags {
    /// Make a program a bot, as in "mine=python3 mybot.py"; may be repeated. `sim starter` prints one
    #[arg(long, global = true, help_heading = HEADING, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// The time that such a program has to start, and for each answer [default: 5]
    #[arg(long, global = true, help_heading = HEADING, allow_negative_numbers = true)]
    #[arg(value_name = "SECONDS", value_parser = parse_timeout)]
    external_timeout: Option<Duration>,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = typed::amount(text.trim().trim_end_matches('s'));
    let seconds = seconds.filter(|seconds| (0.1..=MAX_TIMEOUT_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it takes 0.1 to 86400 seconds")
}

/// A registry with the programs in it. An experiment carries its own, so a runner lacks them.
pub(super) struct Roster {
    without_programs: Registry,
    with_programs: Registry,
    flags: ExternalFlags,
}

impl Roster {
    pub(super) fn new(registry: Registry, flags: ExternalFlags) -> Result<Self, Error> {
        let registry = registry.with_listener(console::note_once);
        let mut roster =
            Self { with_programs: registry.clone(), without_programs: registry, flags };
        let setup = Setup { externals: roster.externals(), ..Setup::default() };
        roster.with_programs = setup.equip(&roster.runner(Runner::default()))?.registry;
        Ok(roster)
    }

    pub(super) fn externals(&self) -> Vec<External> {
        self.flags.external.clone()
    }

    fn timeout(&self) -> Duration {
        self.flags.external_timeout.unwrap_or(External::DEFAULT_TIMEOUT)
    }

    pub(super) fn runner(&self, runner: Runner) -> Runner {
        (runner.with_registry(self.without_programs.clone()))
            .with_external_timeout(self.timeout())
            .with_program(program_name())
    }

    /// The command that brings a bot's failure about again. It spells the rules out as the nearest
    /// preset and its changes, so that it needs no file.
    pub(super) fn retrial(&self, incident: &Incident) -> CommandLine {
        let changes_to =
            |preset: Preset| incident.rules.settings().changes_from(&preset.settings());
        let nearest = Preset::ALL.iter().copied().min_by_key(|&preset| changes_to(preset).len());
        let preset = nearest.unwrap_or(Preset::Classic);
        let line = CommandLine::new("check").word(&incident.bot).flag("--rules", preset);
        let line = line.each("--set", changes_to(preset));
        let line = match incident.decision {
            Some((position, pop)) => line.flag("--position", position).flag("--pop", pop),
            None => line.flag("--players", incident.players),
        };
        let timeout = (!self.flags.external.is_empty()).then(|| self.timeout().as_secs_f64());
        (line.run_by(&program_name()).each("--external", &self.flags.external))
            .each("--external-timeout", timeout)
    }
}

impl Deref for Roster {
    type Target = Registry;

    fn deref(&self) -> &Registry {
        &self.with_programs
    }
}
