//! Reads the process's arguments, and mends or explains the familiar slips in them.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, Command, CommandFactory, Parser};

use super::Cli;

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

/// Lets a list end in a comma, as one does that a script has joined. clap would find an empty item.
fn without_last_commas(sim: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let mut command = sim;
    // The flag whose value comes next.
    let mut open = None;
    for word in words.iter_mut().skip(1) {
        let (text, before) = (word.to_str().unwrap_or_default(), open.take());
        let owner = match (text.strip_prefix("--"), before) {
            (Some(flag), _) => match flag.split_once('=') {
                Some((name, _)) => flag_named(command, name),
                None => {
                    open = flag_named(command, flag).or_else(|| flag_named(sim, flag));
                    open = open.filter(|flag| flag.get_action().takes_values());
                    None
                }
            },
            (None, Some(flag)) => Some(flag),
            (None, None) => {
                command = command.find_subcommand(text).unwrap_or(command);
                command.get_positionals().next()
            }
        };
        if owner.is_some_and(|owner| owner.get_value_delimiter().is_some())
            && let Some(list) = text.trim_end().strip_suffix(',')
        {
            *word = list.into();
        }
    }
    words
}

fn flag_named<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_long() == Some(name))
}

/// Adds advice if `words` show a slip that clap would only call unexpected.
fn with_tip(mut error: Error, words: &[String]) -> Error {
    let stray = match error.kind() {
        ErrorKind::InvalidSubcommand => error.get(ContextKind::InvalidSubcommand),
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        _ => None,
    };
    if let Some(tip) = stray.and_then(|stray| tip(&stray.to_string(), words)) {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn tip(stray: &str, words: &[String]) -> Option<&'static str> {
    if stray == "--players" && words.iter().any(|word| word == "--bots") {
        return Some("name a bot for each player, as in --bots greedy,random,random");
    }
    if stray.starts_with('-') {
        return None;
    }
    // A space has cut the value of a flag in two.
    match words.windows(3).find(|words| words[2] == stray)?[0].as_str() {
        "--bots" => Some("join the bots with commas and no spaces, as in --bots greedy,random"),
        "--set" => Some("write KEY=VALUE with no spaces, and give each setting a --set of its own"),
        "--external" => Some("quote the whole value, as in --external \"mine=python3 mybot.py\""),
        _ => None,
    }
}
