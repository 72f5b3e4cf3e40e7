//! Reads the process's arguments.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, Parser};

use super::Cli;

/// Exits with clap's message if they are wrong, or ask for help.
///
/// Only global flags may stand before a command. Any other there would go to the main job and be
/// ignored, and clap's own check for that would refuse the global ones too.
pub(super) fn parse() -> Cli {
    let mut sim = Cli::command();
    let matches = sim.get_matches_mut();
    let stray = sim.get_arguments().find(|flag| {
        let source = || matches.value_source(flag.get_id().as_str());
        !flag.is_global_set() && source() == Some(ValueSource::CommandLine)
    });
    if let Some((command, flag)) = matches.subcommand_name().zip(stray) {
        let message = format!("'{flag}' stands before the command; put '{command}' first");
        sim.error(ErrorKind::ArgumentConflict, message).exit();
    }
    // Given on both sides of the command, a global flag would keep only its later values.
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let command = matches.subcommand_name();
    if let Some(place) = words.iter().skip(1).position(|word| command.is_some_and(|c| word == c)) {
        words[1..=place + 1].rotate_right(1);
    }
    Cli::parse_from(words)
}

/// What this program was called as: `sim`, unless it is someone's own build.
pub(super) fn program_name() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("sim".into(), OsStr::to_string_lossy).into_owned()
}
