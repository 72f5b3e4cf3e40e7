//! `sim completions` and `sim man`: help for the shell, made from the definitions of the flags.

use std::path::PathBuf;

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Error;
use crate::cli::{Cli, console, is_dash, program_name, save_in};
use crate::save::file::{Existing, NewFile};

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  sim completions bash > ~/.local/share/bash-completion/completions/sim
  sim completions zsh > ~/.zfunc/_sim
  sim completions fish > ~/.config/fish/completions/sim.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  sim man | man -l -
  sim man --out ~/.cargo/share/man/man1
      man looks there, since ~/.cargo/bin is in the PATH.";

#[derive(Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub(in crate::cli) struct Completions {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<(), Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), program_name(), &mut script);
        console::print(&String::from_utf8_lossy(&script))
    }
}

#[derive(Args)]
#[command(after_help = MAN_EXAMPLES)]
pub(in crate::cli) struct Manual {
    /// Write sim.1, and a page for each command, in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace what is there, and keep no backup
    #[arg(long)]
    overwrite: bool,
}

impl Manual {
    pub(super) fn run(self) -> Result<(), Error> {
        let mut sim = Cli::command().disable_help_subcommand(true);
        sim.build();
        let Some(folder) = self.out.filter(|path| !is_dash(path)) else {
            return console::print(&page(&sim).1);
        };
        let pages: Vec<_> = std::iter::once(&sim).chain(sim.get_subcommands()).map(page).collect();
        let files: Vec<_> = pages.iter().map(|it| (it.0.as_str(), it.1.clone().into())).collect();
        let existing = Existing::replaced_if(self.overwrite);
        save_in(&folder, NewFile::all_in(&folder, &files, |_| existing), &[])?;
        console::note(format_args!("Wrote the manual in {}", folder.display()));
        Ok(())
    }
}

/// The name of a command's page, and its text.
fn page(command: &Command) -> (String, String) {
    let examples = command.get_after_help().map(ToString::to_string);
    let man = Man::new(command.clone().after_help(None::<&str>))
        .source(concat!("sim ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text).expect("writing to memory cannot fail");
    let mut text = String::from_utf8_lossy(&text).into_owned();
    // Left to the renderer, the examples would be filled into one paragraph.
    if let Some(examples) = examples {
        let mut section = clap_mangen::roff::Roff::new();
        section.control("SH", ["EXAMPLES"]).control("nf", []);
        for line in examples.lines().filter(|&line| line != "Examples:") {
            section.text([clap_mangen::roff::roman(line.strip_prefix("  ").unwrap_or(line))]);
        }
        text += &section.control("fi", []).to_roff();
    }
    (man.get_filename(), text)
}
