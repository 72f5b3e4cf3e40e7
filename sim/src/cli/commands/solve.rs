//! `sim solve`: perfect play for two players.

use std::ops::RangeInclusive;

use clap::Args;
use trouble_bots::{Size, Solution};
use trouble_engine::Game;
use trouble_reports::{Solved, grouped, in_bytes};

use crate::Error;
use crate::cli::{
    Changes, MachineFlags, Output, OutputFlags, Progress, console, count, flags, room,
};

const EXAMPLES: &str = "\
Examples:
  sim solve --set pegs=2 --out two-pegs.table
  sim --bots perfect:table=two-pegs.table,greedy --rules classic --set pegs=2
      Solve a small game in a moment, and play from its table.
  sim solve --out classic.table
      The whole classic game: 7 GB of memory and of disk, and about 25 minutes on two cores.";

/// Chances from a table are called exact, so it cannot be loose.
const TOLERANCES: RangeInclusive<f64> = 1e-8..=1e-6;

const SMALLER: &str = "solve a smaller game, with fewer pegs (--set pegs=2) or a shorter track";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("out", |out| out.value_name("FILE").help(
    "Write the table to this file, for perfect:table=FILE [default: keep no table]"
)))]
pub(in crate::cli) struct Solve {
    /// A preset or a rule file [default: classic]
    #[arg(long, value_name = "R", default_value = flags::CLASSIC, hide_default_value = true)]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    /// Stop when a sweep changes no chance of winning by more than this
    #[arg(long, value_name = "T", default_value = "1e-6")]
    #[arg(value_parser = tolerance)]
    tolerance: f64,
    /// Begin even if there seems to be too little free memory or disk
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Solve {
    pub(super) fn run(self) -> Result<(), Error> {
        let rules = self.changes.rule_set(&self.rules)?;
        let game = Game::new(rules.rules(), 2).map_err(Error::input)?;
        let game = game.with_backend(self.machine.backend);
        let size = Size::of(&game).map_err(Error::input)?;
        let reads = flags::inputs([&self.rules], []);
        let output = self.output.file("solved.table", &reads)?;
        let (states, bytes) = (grouped(size.states), in_bytes(size.bytes));
        console::note(format_args!(
            "{} has {states} states, and needs {bytes} of memory.",
            rules.name()
        ));
        if size.bytes > Size::MAX_BYTES {
            let most = in_bytes(Size::MAX_BYTES);
            return Err(Error::input(format!("a table can have at most {most}; {SMALLER}")));
        }
        if !self.force {
            check_room(size, &output)
                .map_err(|error| error.with_advice("--force begins all the same."))?;
        }

        let progress = Progress::new();
        let solve = || Solution::find(&game, self.tolerance, &|share| progress.set_share(share));
        let solution = self.machine.runner().threads()?.install(solve).map_err(Error::failed)?;
        drop(progress);
        let solved = Solved {
            rules: rules.name().to_owned(),
            states: size.states,
            first_player_wins: solution.first_player_wins(),
            residual: solution.residual(),
            tolerance: self.tolerance,
        };
        output.deliver_file(&solved, &mut |to| solution.write(to))
    }
}

fn tolerance(text: &str) -> Result<f64, String> {
    let refusal = || format!("it takes {} to {}", TOLERANCES.start(), TOLERANCES.end());
    Some(count::amount(text)?).filter(|number| TOLERANCES.contains(number)).ok_or_else(refusal)
}

fn check_room(size: Size, output: &Output) -> Result<(), Error> {
    /// For the threads' own work, besides the table.
    const OVERHEAD: u64 = 128 << 20;
    if let Some(free) = room::free_memory().filter(|&free| size.bytes + OVERHEAD > free) {
        return Err(Error::input(format!("only {} of memory is free; {SMALLER}", in_bytes(free))));
    }
    match output.free_disk().filter(|&free| size.bytes + size.bytes / 1000 > free) {
        Some(free) => Err(Error::input(format!(
            "the table takes {} on disk too, and only {} is free there; choose another --out, or {SMALLER}",
            in_bytes(size.bytes),
            in_bytes(free)
        ))),
        None => Ok(()),
    }
}
