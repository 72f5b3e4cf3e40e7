//! The command line. clap's types go no further than this module.

#[allow(dead_code)]
mod command_line;
mod commands;
mod console;
mod count;
mod destination;
mod flags;
#[allow(dead_code)]
mod folder;
mod progress;

use std::process::ExitCode;

use clap::Parser;
use trouble_bots::Registry;

use crate::ErrorKind;
use commands::{Command, MainJob};

const EXAMPLES: &str = "\
Examples:
  sim --games 1000000 --bots greedy,expectimax
      Play a million games of each edition.
  sim --bots random,random,random --rules classic --by seat
      See what it is worth to pop first.
  sim --bots greedy,shield-hoarder --rules 2024 --set shield=optional --format csv
      Change a rule, and print CSV.
  sim moves --position h,h,3,f4/h,h,h,0 --pop 6
      Draw a position and list its options.";

/// Plays the board game Trouble between bots, and tells who wins and how sure that is.
#[derive(Parser)]
#[command(name = "sim", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    main_job: MainJob,
}

/// Runs the `sim` command line with the bots of `registry`.
pub fn main(registry: Registry) -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(command) => command.run(&registry),
        None => cli.main_job.run(&registry),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    console::error(&error);
    ExitCode::from(match error.kind() {
        ErrorKind::Failed => 1,
        ErrorKind::Input => 2,
    })
}
