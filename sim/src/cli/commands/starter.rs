//! `sim starter`: a bot in Python to begin from.

use std::path::PathBuf;

use clap::Args;
use trouble_reports::command::CommandLine;

use crate::Error;
use crate::cli::{OutputFlags, console, is_dash};

const STARTER: &str = include_str!("../../external/starter.py");

const EXAMPLES: &str = "\
Examples:
  sim starter --out mybot.py
  sim --bots mine,greedy --rules classic --games 10000 --external 'mine=python3 mybot.py'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Starter {
    /// Write it to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace what is there, and keep no backup
    #[arg(long)]
    overwrite: bool,
}

impl Starter {
    pub(super) fn run(self) -> Result<(), Error> {
        if self.out.as_deref().is_none_or(is_dash) {
            return console::print(STARTER);
        }
        let flags = OutputFlags { out: self.out, overwrite: self.overwrite, ..Default::default() };
        let saved =
            flags.file("mybot.py", &[])?.save(&mut |to| to.write_all(STARTER.as_bytes()))?;
        let Some(path) = saved else { return Ok(()) };
        console::wrote(&path);
        let file = path.to_string_lossy();
        let command = format!("mine=python3 {}", shlex::try_quote(&file).unwrap_or_default());
        let check = CommandLine::new(["sim", "check", "mine"]).flag("--external", command);
        console::note(format_args!("Check it with:\n  {check}"));
        Ok(())
    }
}
