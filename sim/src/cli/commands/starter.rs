//! `sim starter`: a bot in Python to begin from.

use std::path::PathBuf;

use clap::Args;

use crate::Error;
use crate::cli::console;
use crate::cli::save::{Format, Output, is_dash};
use crate::experiment::CommandLine;

const STARTER: &str = include_str!("../../external/starter.py");

const EXAMPLES: &str = "\
Examples:
  sim starter --out mybot.py
  sim --bots mine,greedy --rules classic --games 10000 --external 'mine=python3 mybot.py'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Starter {
    /// Write it to this file, which must be new
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Starter {
    pub(super) fn run(self) -> Result<(), Error> {
        let Some(path) = self.out.filter(|path| !is_dash(path)) else {
            return console::print(STARTER);
        };
        let file = path.display().to_string();
        let output = Output::file(Format::Table, Some(&path), "mybot.py", &[])?;
        if output.is_taken() {
            return Err(Error::input(format!(
                "{file} exists, and may be your work; choose another --out"
            )));
        }
        let Some(file) = output.save(STARTER)?.map(|path| path.display().to_string()) else {
            return Ok(());
        };
        let command = format!("mine=python3 {}", shlex::try_quote(&file).unwrap_or_default());
        let check = CommandLine::new("check").word("mine").flag("--external", command);
        console::note(format_args!("Check it with:\n  {check}"));
        Ok(())
    }
}
