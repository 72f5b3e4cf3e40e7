//! Reads the process's arguments.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, Parser};

use super::Cli;
use super::lists::without_last_commas;
use super::tips::with_tip;

static TYPED: OnceLock<Vec<String>> = OnceLock::new();

/// The program's name, and then its arguments.
pub(super) fn typed() -> &'static [String] {
    TYPED.get().map_or(&[], Vec::as_slice)
}

/// What was typed, and the name of its command. Exits with clap's message if the arguments are
/// wrong, or ask for help.
///
/// Only global flags may stand before a command. Any other there would go to the main job and be
/// ignored, and clap's own check for that would refuse the global ones too.
pub(super) fn parse(words: Vec<OsString>) -> (Cli, String) {
    let texts = words.iter().map(|word| word.to_string_lossy().into_owned());
    TYPED.set(texts.collect()).expect("a process runs the command line once");
    let mut sim = Cli::command();
    let mut words = without_last_commas(&sim, words);
    let matches = sim
        .try_get_matches_from_mut(&words)
        .unwrap_or_else(|error| with_tip(error, typed()).exit());
    let stray = sim.get_arguments().find(|flag| {
        let source = || matches.value_source(flag.get_id().as_str());
        !flag.is_global_set() && source() == Some(ValueSource::CommandLine)
    });
    if let Some((command, flag)) = matches.subcommand_name().zip(stray) {
        let message = format!("'{flag}' stands before the command; put '{command}' first");
        sim.error(ErrorKind::ArgumentConflict, message).exit();
    }
    // Given on both sides of the command, a global flag would keep only its later values.
    let command = matches.subcommand_name();
    if let Some(place) = words.iter().skip(1).position(|word| command.is_some_and(|c| word == c)) {
        words[1..=place + 1].rotate_right(1);
    }
    (Cli::parse_from(words), command.unwrap_or("match").to_owned())
}

/// What this program was called as: `sim`, unless it is someone's own build.
pub(super) fn program_name() -> String {
    let name = typed().first().and_then(|path| Path::new(path).file_stem());
    name.map_or("sim".into(), OsStr::to_string_lossy).into_owned()
}
