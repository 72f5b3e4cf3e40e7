//! The command line. clap's types go no further than this module.

mod arguments;
mod commands;
mod console;
mod count;
mod experiments;
mod fields;
mod flags;
mod output;
mod page;
mod progress;
mod question;
mod roster;
mod signals;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::panic;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Parser;
use itertools::Itertools;
use trouble_bots::Registry;
use trouble_reports::command::Spelling;

use crate::{Error, ErrorKind, Match};
use arguments::program_name;
use commands::Command;
use experiments::{Destination, RunInShards};
use fields::FieldFlags;
use flags::{Changes, DiceFlags, MachineFlags};
use output::{Form, Format, Output, OutputFlags, is_dash, names_a_file, save_in};
use page::PageFlags;
use progress::Progress;
use question::QuestionFlags;
use roster::{ExternalFlags, Roster};

const EXAMPLES: &str = "\
Examples:
  sim --games 1000000 --bots greedy,expectimax
      Play a million games of each edition.
  sim --bots random,random,random --rules classic --by seat
      See what it is worth to pop first.
  sim --bots greedy,shield-hoarder --rules 2024 --set shield=optional --format csv
      Change a rule, and print CSV.
  sim tournament --bots random,greedy,expectimax --players 2,4 --out league
      Rate the bots, and write league/report.html.
  sim --bots greedy,expectimax --precision 0.1% --state run.state
      Play until the win rates are that sure, and go on from there if it is stopped.
  sim moves --position h,h,3,f4/h,h,h,0 --pop 6
      Draw a position and list its options.";

/// Plays the board game Trouble between bots, and tells who wins and how sure that is.
#[derive(Parser)]
#[command(name = "sim", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(subcommand_negates_reqs = true, arg_required_else_help = true)]
// A negative number is no flag, and the parser of its value can say what is wrong with it.
#[command(allow_negative_numbers = true, mut_subcommands = |it| it.allow_negative_numbers(true))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    main_job: RunInShards<Match>,
    #[command(flatten)]
    externals: ExternalFlags,
}

/// Runs the `sim` command line with the bots of `registry`, on the arguments of the process.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     trouble_sim::main(trouble_sim::bots::Registry::standard())
/// }
/// ```
pub fn main(registry: Registry) -> ExitCode {
    main_with(registry, std::env::args_os()).into()
}

/// Does what [`main`] does, for a process that has other arguments, such as an interpreter. The first of these
/// is the program's name. It gives the exit status, or exits itself over a wrong flag or for help.
///
/// # Panics
///
/// If the process has run the command line before: that takes over its signals for good.
pub fn main_with(registry: Registry, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    console::fill_closed_streams();
    let (cli, command) = arguments::parse(arguments.into_iter().collect());
    show_first_panic_only();
    signals::survive_file_size_limit();
    let status = run(cli, &command, registry);
    signals::pass_on_ctrl_c();
    status
}

fn run(cli: Cli, name: &str, registry: Registry) -> u8 {
    let roster = match Roster::new(registry, cli.externals) {
        Ok(roster) => roster,
        Err(error) => return fail(&error, name),
    };
    let outcome = match cli.command {
        Some(command) => command.run(&roster),
        None => cli.main_job.run(&roster),
    };
    let Err(error) = outcome else { return 0 };
    let status = fail(&error, name);
    if let Some(incident) = error.incident() {
        console::note(format_args!("To try it again:\n  {}", roster.retrial(incident)));
    }
    status
}

/// A bot's panic comes again on every thread, and when the decision at fault is looked for.
fn show_first_panic_only() {
    let (show, has_shown) = (panic::take_hook(), AtomicBool::new(false));
    panic::set_hook(Box::new(move |details| {
        if !has_shown.swap(true, Ordering::Relaxed) {
            show(details);
        }
    }));
}

/// Shows the message, after the flags of the fields that it is about, and gives the exit status.
fn fail(error: &Error, command: &str) -> u8 {
    let flag = |&field: &&str| match Spelling::of(command, field).flag() {
        Some(flag) => format!("--{flag}"),
        None => field.to_uppercase(),
    };
    let (say, status): (fn(String), _) = match error.kind() {
        ErrorKind::Input => (console::error, 2),
        ErrorKind::Interrupted => (console::note, 130),
        _ => (console::error, 1),
    };
    let colon = if error.fields().is_empty() { "" } else { ": " };
    say(format!("{}{colon}{}", error.fields().iter().map(flag).join(", "), error.message()));
    status
}
