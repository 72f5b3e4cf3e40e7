//! Runs an experiment for a command: with a progress bar, Ctrl-C, `--state` and `--shard`.

use std::path::{Path, PathBuf};

use clap::Args;
use trouble_reports::{Cell, Listing, Table, grouped};

use super::console;
use super::flags::{Changes, DiceFlags, MachineFlags};
use super::progress::Progress;
use super::roster::Roster;
use super::save::{FolderFlags, Form, Format, Output, OutputFlags, is_dash};
use super::signals::Signals;
use crate::experiment::CommandLine;
use crate::{Ending, Error, ErrorKind, Experiment, Journal, Results, Runner, Setup, Shard};

const HEADING: &str = "Long runs";

/// The flags of every experiment that can run for long.
#[derive(Args)]
pub(super) struct RunFlags {
    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    dice: DiceFlags,

    #[command(flatten)]
    machine: MachineFlags,

    /// Save progress in this file, so that the same command goes on from there
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    state: Option<PathBuf>,
}

/// For a command whose games are all known before the first is played.
#[derive(Args, Default)]
pub(super) struct ShardFlag {
    /// Play only part I of N, for `sim merge` to join; needs --seed and --state
    #[arg(long, value_name = "I/N", help_heading = HEADING, requires_all = ["seed", "state"])]
    shard: Option<Shard>,
}

impl RunFlags {
    /// With these rule sets, and the seed that was given, or else that of the saved run.
    pub(super) fn setup(&self, rules: &[String], roster: &Roster) -> Result<Setup, Error> {
        let file = self.state.as_deref().filter(|path| path.is_file());
        let saved = || Some(Journal::read(file?).ok()?.experiment()?.setup().seed);
        let setup = self.changes.setup(rules).map_err(|error| match file {
            Some(file) => error.and(format_args!(
                "If the run in {0} is finished, `sim merge {0}` gives its results with no other file.",
                file.display()
            )),
            None => error,
        });
        let setup = self.dice.setup(saved, setup?);
        Ok(Setup { externals: roster.externals(), ..setup })
    }

    pub(super) fn run(
        self,
        experiment: impl Into<Experiment>,
        ShardFlag { shard }: ShardFlag,
        output: impl Into<FolderFlags>,
        roster: &Roster,
    ) -> Result<(), Error> {
        if self.state.as_deref().is_some_and(is_dash) {
            return Err(Error::input("--state needs a file to read again; give it a name"));
        }
        let (experiment, runner) = (experiment.into(), roster.runner(self.machine.runner()));
        let (flags, state) = (output.into(), self.state.as_slice());
        // A shard saves nothing but its state.
        let output = shard.is_none().then(|| check_output(&experiment, &runner, &flags, state));
        let output = output.transpose()?;
        let journal = self.state.as_ref().map(Journal::at);
        let journal =
            journal.map(|whole| shard.map_or(whole.clone(), |part| whole.for_shard(part)));
        let runner = journal.iter().cloned().fold(runner, Runner::with_journal);
        let advice = || advice(self.state.as_deref().zip(journal.as_ref()));

        match watch(&experiment, runner) {
            Ok(Ending::Whole(results)) => output.map_or(Ok(()), |to| deliver(&results, to)),
            Ok(Ending::Shard(results)) => {
                let (shard, file) = (shard.unwrap_or(Shard::WHOLE), state[0].display());
                show_partial(results, &format!("this is only shard {shard}"), flags.format)?;
                console::note(format_args!(
                    "Shard {shard} is in {file}. `sim merge` joins the shards and writes the results."
                ));
                Ok(())
            }
            Ok(Ending::Stopped(results)) => {
                show_partial(results, "the run was interrupted", flags.format)?;
                Err(Error::interrupted("Interrupted: the results are partial.").and(advice()))
            }
            Err(error)
                if error.kind() == ErrorKind::Failed && state.iter().any(|file| file.exists()) =>
            {
                Err(error.and(advice()))
            }
            Err(error) => Err(error),
        }
    }
}

/// Runs an experiment that has no games to wait for.
pub(super) fn run_at_once(
    experiment: &Experiment,
    runner: &Runner,
    flags: &FolderFlags,
    also_read: &[PathBuf],
) -> Result<(), Error> {
    let output = check_output(experiment, runner, flags, also_read)?;
    let ending = experiment.run(&runner.clone().with_listener(Progress::new().listener()))?;
    match ending {
        Ending::Whole(results) => deliver(&results, output),
        _ => Err(Error::input(
            "these files lack games that this sim asks for; run their own command to play them",
        )),
    }
}

/// Runs with a progress bar, until Ctrl-C.
fn watch(experiment: &Experiment, runner: Runner) -> Result<Ending, Error> {
    let (signals, progress) = (Signals::catch()?, Progress::new());
    let ending =
        experiment.run(&runner.with_stop(signals.stop.clone()).with_listener(progress.listener()));
    if !matches!(ending, Ok(Ending::Stopped(_))) {
        signals.release();
    }
    ending
}

/// Finds a place for the results, which is none of the experiment's inputs and none of `also_read`.
fn check_output(
    experiment: &Experiment,
    runner: &Runner,
    flags: &FolderFlags,
    also_read: &[PathBuf],
) -> Result<Output, Error> {
    let (reads, seed) =
        (&[&experiment.inputs(runner)?, also_read].concat(), experiment.setup().seed);
    let file = OutputFlags { format: flags.format, out: flags.out.clone() };
    match (experiment, experiment.folder(runner)?) {
        (Experiment::Compare(_), Some((manifest, names))) => {
            flags.folder_or_file(manifest, &names, reads)
        }
        (_, Some((manifest, names))) => flags.folder(manifest, &names, reads),
        (Experiment::Match(_), _) => file.file_by_default(&format!("win-rates-{seed}.csv"), reads),
        (Experiment::Test(_), _) => file.file(&format!("test-{seed}.csv"), reads),
        (Experiment::Explain(_), _) => file.file(&format!("explanation-{seed}.csv"), reads),
        (Experiment::Train(_), _) => file.file_by_default("learned.weights", reads),
        (Experiment::Replay(_), _) => file.file(replay_name(flags.out.as_deref())?, reads),
        _ => file.file(&format!("regret-{seed}.csv"), reads),
    }
}

/// A name for the kind of file that the ending of `out` asks for.
fn replay_name(out: Option<&Path>) -> Result<&'static str, Error> {
    let ending = out.filter(|out| !out.is_dir()).and_then(Path::extension);
    match ending.map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        None | Some("html" | "htm") => Ok("game.html"),
        Some("json") => Ok("game.json"),
        Some("csv") => Ok("game.csv"),
        Some(other) => Err(Error::input(format!(
            "--out cannot end in .{other}: use .html for a page, .json for a record or .csv"
        ))),
    }
}

fn deliver(results: &Results, output: Output) -> Result<(), Error> {
    let report = results.report();
    match (results, output.form()) {
        (Results::Tournament(results), _) => {
            output.deliver_folder(report, results.files(), results.notes())
        }
        (Results::Compare(results), _) => {
            output.deliver_folder(report, results.files(), results.notes())
        }
        (Results::Tune(results), _) => {
            output.deliver_folder(report, results.files(), results.tuning.notes())
        }
        (Results::Train(results), _) => {
            output.deliver_file(report, |to| to.write_all(&results.weights))
        }
        (Results::Replay(game), Form::Json) => output.deliver_text(report, &game.record),
        (Results::Replay(game), Form::Page) => output.deliver_text(report, &game.story.to_html()),
        _ => output.deliver(report),
    }
}

/// Partial results never go to a file, where they could be taken for the whole.
fn show_partial(results: Option<Results>, cause: &str, format: Format) -> Result<(), Error> {
    let report = results.as_ref().map(Results::report);
    report.iter().flat_map(|report| report.warnings()).for_each(console::warn);
    let (text, table) = match report {
        Some(report) => (report.document().to_text(), report.table()),
        None => ("There are none yet.\n".to_owned(), Table::new([])),
    };
    let text = format!("\x1b[1;33mPartial results:\x1b[0m {cause}.\n\n{text}");
    format.print(&Listing::new(text, table.with_column("partial", Cell::text(true))))
}

/// How to go on with a run that did not finish.
fn advice(state: Option<(&Path, &Journal)>) -> String {
    let Some((file, journal)) = state else {
        return "Nothing was saved. With --state FILE, the same command goes on from where it stopped."
            .to_owned();
    };
    let typed: CommandLine =
        super::arguments::all().map(|word| word.to_string_lossy().into_owned()).collect();
    let (file, games) = (file.display(), grouped(journal.games()));
    format!("{file} has the {games} games so far. To go on, run the same command:\n  {typed}")
}
