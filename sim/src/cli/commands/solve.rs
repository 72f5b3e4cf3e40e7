//! `sim solve`: perfect play for two players, or the best reply to a bot.

use std::path::Path;

use clap::Args;
use trouble_reports::in_bytes;

use crate::Error;
use crate::cli::signals::Held;
use crate::cli::{Changes, MachineFlags, Output, OutputFlags, Progress, Roster, count, flags};
use crate::solve::{Job, SMALLER};

const EXAMPLES: &str = "\
Examples:
  sim solve --set pegs=2 --out two-pegs.table
  sim --bots perfect:table=two-pegs.table,greedy --rules classic --set pegs=2
      Solve a small game in a moment, and play from its table.
  sim solve --set pegs=2 --against greedy
      How often the best reply to a bot beats it.
  sim solve --out classic.table
      The whole classic game, in 4.4 GB of memory. After a stop, the same command goes on.";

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
    /// Find the best reply to this bot, in place of perfect play
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Stop when a sweep changes no chance of winning by more than this, from 1e-8 to 0.001
    #[arg(long, value_name = "T", default_value = "1e-6", value_parser = count::amount)]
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
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        let bots = flags::parse_bots(roster, self.against.as_slice())?;
        let output = self.output.file("solved.table", &flags::inputs([&self.rules], &bots))?;
        let rules = self.changes.rule_set(&self.rules)?;
        let solve = crate::Solve {
            tolerance: self.tolerance,
            against: self.against,
            ..crate::Solve::new(rules)
        };
        let (runner, folder) = (roster.runner(self.machine.runner()), output.folder());
        let mut job = solve.begin(&runner, folder.as_deref().unwrap_or(Path::new(".")))?;
        if !self.force {
            check_room(&job, &output)
                .map_err(|it| it.with_advice("--force begins all the same."))?;
        }
        let held = Held::signals()?;
        let solved = job.finish(&Progress::watching(runner.with_stop(held.stop())))?;
        drop(held);
        output.deliver_file(&solved, &mut |to| job.solution.write(to))?;
        job.clear();
        Ok(())
    }
}

fn check_room(job: &Job, output: &Output) -> Result<(), Error> {
    job.check_memory()?;
    let bytes = job.size.bytes + job.size.bytes / 1000;
    let needed = if job.progress.exists() { bytes } else { 2 * bytes };
    match output.free_disk().filter(|&free| needed > free) {
        Some(free) => Err(Error::input(format!(
            "the table and its progress take {} on disk, and only {} is free there; choose another --out, or {SMALLER}",
            in_bytes(needed),
            in_bytes(free)
        ))),
        None => Ok(()),
    }
}
