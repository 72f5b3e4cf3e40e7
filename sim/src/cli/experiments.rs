//! The command of any experiment: with a progress bar, Ctrl-C, `--state`, `--shard` and `--out`.

use std::path::{Path, PathBuf};

use clap::Args;
use trouble_lab::experiment::HasFields;
use trouble_lab::{Ending, Error, ErrorKind, Experiment, Results};
use trouble_reports::command::CommandLine;
use trouble_reports::{Cell, Listing, Report, Table, files, grouped};

use super::fields::FieldFlags;
use super::flags::MachineFlags;
use super::output::{Format, Output, OutputFlags, is_dash, names_a_file};
use super::progress::Progress;
use super::roster::Roster;
use super::signals::Held;
use super::{arguments, console};
use crate::inputs::files_read;
use crate::save::folder;
use crate::{Journal, Shard};

const HEADING: &str = "Long runs";

/// Where results go unless `--out` says.
const USUAL_FOLDER: &str = "results";

#[derive(Args)]
#[command(mut_arg("out", |out| out_flag(&K::NAME.to_lowercase(), out)))]
pub(super) struct Run<K: HasFields> {
    #[command(flatten)]
    fields: FieldFlags<K>,
    #[command(flatten)]
    flags: RunFlags,
}

/// The command of an experiment whose games are all known before the first is played.
#[derive(Args)]
pub(super) struct RunInShards<K: HasFields> {
    #[command(flatten)]
    run: Run<K>,
    /// Play only part I of N, for `sim merge` to join; needs --seed and --state
    #[arg(long, value_name = "I/N", help_heading = HEADING, requires_all = ["seed", "state"])]
    shard: Option<Shard>,
}

#[derive(Args)]
struct RunFlags {
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Save progress in this file, so that the same command goes on from there
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    state: Option<PathBuf>,
}

/// `--out`, for the kinds whose result is not one table.
fn out_flag(kind: &str, out: clap::Arg) -> clap::Arg {
    match kind {
        "compare" => out.help(
            "The folder for the results, or one .csv, .json, .html or .md file [default: a new \
             folder under results/]",
        ),
        "tournament" | "tune" => out
            .value_name("DIR")
            .help("The folder for the results [default: a new one under results/]"),
        "train" => (out.value_name("FILE").required(true))
            .help("Write the weights to this file, for expectimax:eval=FILE"),
        _ => out,
    }
}

impl<K: HasFields + Into<Experiment>> Run<K> {
    pub(super) fn run(self, shard: Option<Shard>, roster: &Roster) -> Result<(), Error> {
        let state = self.flags.state.as_deref().filter(|path| path.is_file());
        let experiment = self.fields.experiment(roster, || Journal::saved_seed(state?));
        let experiment = experiment.map_err(|error| match state {
            Some(file) => error.with_advice(format_args!(
                "If the run in {0} is finished, `sim merge {0}` gives its results with no other file.",
                file.display()
            )),
            None => error,
        });
        self.flags.run(&experiment?.into(), shard, roster)
    }
}

impl<K: HasFields + Into<Experiment>> RunInShards<K> {
    pub(super) fn run(self, roster: &Roster) -> Result<(), Error> {
        self.run.run(self.shard, roster)
    }
}

impl RunFlags {
    fn run(&self, typed: &Experiment, shard: Option<Shard>, roster: &Roster) -> Result<(), Error> {
        let (state, format) = (self.state.as_deref(), self.output.format);
        if state.is_some_and(is_dash) {
            return Err(Error::input("--state needs a file to read again; give it a name"));
        }
        let mut runner = roster.runner(self.machine.runner());
        let experiment = typed.normalised(&runner)?;
        let reads = [files_read(&experiment, roster), Vec::from_iter(self.state.clone())].concat();
        // A shard saves nothing but its state.
        let place = shard.is_none().then(|| Destination::check(&experiment, &self.output, &reads));
        let place = place.transpose()?;
        let journal = state.map(Journal::at);
        let journal = journal.map(|whole| shard.map(|it| whole.for_shard(it)).unwrap_or(whole));
        if let Some(journal) = &journal {
            runner = runner.with_journal(journal.clone());
        }
        let advice = || advice(state.zip(journal.as_ref()));

        let held = Held::signals()?;
        let ending = typed.run(&Progress::watching(runner.with_stop(held.stop())));
        // A run that was told to stop may be told again, and must still say how to go on.
        let _held = Some(held).filter(|_| matches!(ending, Ok(Ending::Stopped(_))));
        match ending {
            Ok(Ending::Whole(results)) => place.map_or(Ok(()), |place| place.deliver(&results)),
            Ok(Ending::Shard(results)) => {
                let (shard, file) = shard.zip(state).expect("a shard has a state file");
                show_partial(results, &format!("this is only shard {shard}"), format)?;
                console::note(format_args!(
                    "Shard {shard} is in {}. `sim merge` joins the shards and writes the results.",
                    file.display()
                ));
                Ok(())
            }
            Ok(stopped) => {
                let results = if let Ending::Stopped(results) = stopped { results } else { None };
                // After a hang-up there is no terminal to show them on.
                _ = show_partial(results, "the run was interrupted", format);
                Err(Error::interrupted("Interrupted: the results are partial.")
                    .with_advice(advice()))
            }
            Err(error) if error.kind() == ErrorKind::Failed && state.is_some_and(Path::exists) => {
                Err(error.with_advice(advice()))
            }
            Err(error) => Err(error),
        }
    }
}

/// Where the results of an experiment go.
pub(super) enum Destination<'a> {
    File(Output),
    Folder(PathBuf, &'a OutputFlags),
}

impl<'a> Destination<'a> {
    /// The place for the results of a normalised experiment, which is none of the files it `reads`.
    pub(super) fn check(
        experiment: &Experiment,
        flags: &'a OutputFlags,
        reads: &[PathBuf],
    ) -> Result<Self, Error> {
        let (out, seed) = (flags.out.as_deref(), experiment.setup().seed);
        let table = files::names(experiment)[0];
        // What a program reads as it is printed is not saved unasked.
        let is_unasked = out.is_none() && flags.format == Format::Table;
        let name = match experiment {
            Experiment::Compare(_) if out.map_or(!is_unasked, names_a_file) => table.to_owned(),
            Experiment::Compare(_) | Experiment::Tournament(_) | Experiment::Tune(_) => {
                return Self::folder(experiment, flags, reads);
            }
            Experiment::Train(_) => "learned.weights".to_owned(),
            _ => table.replace('.', &format!("-{seed}.")),
        };
        if is_unasked && matches!(experiment, Experiment::Match(_) | Experiment::Train(_)) {
            let out = Some(Path::new(USUAL_FOLDER).join(""));
            return OutputFlags { out, ..OutputFlags::default() }
                .file(&name, reads)
                .map(Self::File);
        }
        flags.file(&name, reads).map(Self::File)
    }

    fn folder(of: &Experiment, flags: &'a OutputFlags, reads: &[PathBuf]) -> Result<Self, Error> {
        let usual = || Path::new(USUAL_FOLDER).join(format!("{}-{}", of.kind(), of.setup().seed));
        let path = flags.out.clone().unwrap_or_else(usual);
        if names_a_file(&path) {
            return Err(Error::input(format!(
                "--out {}: these results are a folder of several files; name a folder, and add \
                 --format csv or json to print the main table",
                path.display()
            )));
        }
        folder::check(&path, of, reads, flags.out.is_none() || flags.overwrite)?;
        Ok(Self::Folder(path, flags))
    }

    /// Saves the results, and prints them. If one fails, the other is still done.
    pub(super) fn deliver(self, results: &Results) -> Result<(), Error> {
        match (self, results) {
            (Self::File(output), Results::Train(trained)) => {
                output.deliver_file(results, &mut |to| to.write_all(&trained.weights))
            }
            (Self::File(output), _) => output.deliver(results),
            (Self::Folder(path, flags), _) => {
                let names = files::names(&results.experiment()).iter();
                let held = Held::while_saving(names.map(|name| path.join(name)))?;
                let saved = folder::save(results, &path, flags.overwrite, &mut console::note);
                drop(held);
                let (printed, report) = (flags.format.print(results), saved?.join(files::REPORT));
                console::note(format_args!("Wrote {}, with its data beside it", report.display()));
                printed
            }
        }
    }
}

/// Partial results never go to a file, where they could be taken for the whole.
fn show_partial(results: Option<Results>, cause: &str, format: Format) -> Result<(), Error> {
    results.iter().flat_map(Results::warnings).for_each(console::warn);
    let (text, table) = match results {
        Some(results) => (results.document().to_text(), results.table()),
        None => ("There are none yet.\n".to_owned(), Table::default()),
    };
    let text = format!("\x1b[1;33mPartial results:\x1b[0m {cause}.\n\n{text}");
    format.print(&Listing { text, table: table.with_column("partial", Cell::text(true)) })
}

/// How to go on with a run that did not finish.
fn advice(state: Option<(&Path, &Journal)>) -> String {
    let Some((file, journal)) = state else {
        return "Nothing was saved. With --state FILE, the same command goes on from where it stopped."
            .to_owned();
    };
    let typed = CommandLine::new(arguments::typed());
    let (file, games) = (file.display(), grouped(journal.games()));
    format!("{file} has the {games} games so far. To go on, run the same command:\n  {typed}")
}
