//! Runs experiments, which come as the JSON of the library's values.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use serde_json::{Value, json};
use trouble_sim::reports::grouped;
use trouble_sim::{Ending, Event, Experiment, Journal, Results, Runner, Shard};

use crate::errors::{exception, failed, refused};
use crate::function_bot::Function;
use crate::game::load_rules;
use crate::roster;
use crate::waiting::wait_for;
use crate::watch::Watch;

/// The JSON of an experiment with nothing left open: it has a seed, and holds its `rules` itself.
#[pyfunction]
pub(crate) fn complete(kind: &str, fields: &str, rules: Vec<PathBuf>) -> PyResult<String> {
    let mut fields: Value = serde_json::from_str(fields).map_err(refused)?;
    fields["setup"]["rules"] =
        json!(rules.into_iter().map(load_rules).collect::<PyResult<Vec<_>>>()?);
    let experiment: Experiment = serde_path_to_error::deserialize(json!({ kind: fields }))
        .map_err(|error| {
            let path = error.path().to_string();
            let argument = path.rsplit('.').next().unwrap_or_default();
            refused(format!("{argument}: {}", in_plain_words(error.inner())))
        })?;
    serde_json::to_string(&experiment).map_err(refused)
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let whole = "a whole number that is not negative, nor huge";
    let types = [("u64", whole), ("u32", whole), ("usize", whole), ("f64", "a number")];
    types.into_iter().fold(error.to_string(), |message, (name, words)| {
        message.replace(&format!("expected {name}"), &format!("expected {words}"))
    })
}

/// Runs an experiment, going on from the journals of its `shards` if there are any.
#[pyfunction]
pub(crate) fn run(
    py: Python,
    experiment: &str,
    functions: Vec<Function>,
    threads: Option<NonZeroUsize>,
    shards: Vec<String>,
    on_progress: &Bound<PyAny>,
) -> PyResult<Rendered> {
    let mut call = Call::new(experiment, functions, threads)?;
    if !shards.is_empty() {
        let journals: Result<Vec<_>, _> = shards.iter().map(|it| Journal::from_json(it)).collect();
        call.runner =
            call.runner.with_journal(journals.and_then(Journal::merge).map_err(exception)?);
    }
    let Ending::Whole(results) = call.run(py, Some(on_progress))? else {
        return Err(failed("the run ended before its last game"));
    };
    Ok(py.detach(|| call.render(&results)))
}

/// Plays shard `number` of `count`, from 1, and gives its journal.
#[pyfunction]
pub(crate) fn play_shard(
    py: Python,
    experiment: &str,
    functions: Vec<Function>,
    threads: NonZeroUsize,
    number: u32,
    count: u32,
) -> PyResult<String> {
    let journal = Journal::new().for_shard(Shard::new(number, count).map_err(exception)?);
    let mut call = Call::new(experiment, functions, Some(threads))?;
    call.runner = call.runner.with_journal(journal.clone());
    call.run(py, None).map(|_| journal.to_json())
}

/// The fields of a `trouble_sim.Result`.
#[derive(IntoPyObject)]
pub(crate) struct Rendered {
    csv: String,
    json: String,
    text: String,
    markdown: String,
    html: String,
    files: std::collections::BTreeMap<&'static str, String>,
    seed: u64,
    command: String,
    notes: Vec<String>,
    warnings: Vec<String>,
}

/// One experiment, and how it is run.
struct Call {
    experiment: Experiment,
    runner: Runner,
    watch: Arc<Watch>,
    news: Arc<News>,
}

impl Call {
    fn new(json: &str, functions: Vec<Function>, threads: Option<NonZeroUsize>) -> PyResult<Self> {
        let (watch, news) = (Arc::<Watch>::default(), Arc::<News>::default());
        let (mut runner, listener) = (Runner::default(), news.clone());
        if !functions.is_empty() {
            // More threads would only queue for the GIL.
            runner = runner.with_threads(NonZeroUsize::MIN);
            let watch = watch.clone();
            runner = runner.with_thread_wrapper(move |work| watch.host(work));
        }
        let runner = threads.into_iter().fold(runner, Runner::with_threads);
        let runner = runner
            .with_registry(roster::registry(functions, &watch)?)
            .with_stop(watch.stop.clone())
            .with_listener(move |event| listener.hear(event));
        Ok(Self { experiment: serde_json::from_str(json).map_err(refused)?, runner, watch, news })
    }

    fn run(&self, py: Python, on_progress: Option<&Bound<PyAny>>) -> PyResult<Ending> {
        let (experiment, runner) = (self.experiment.clone(), self.runner.clone());
        let show = || {
            let progress = self.news.heard().progress.take();
            on_progress
                .zip(progress)
                .map_or(Ok(()), |(show, progress)| show.call1(progress).map(drop))
        };
        let ending = wait_for(py, move || experiment.run(&runner), show);
        self.watch.stop.request();
        self.watch.wait_for_threads(py);
        ending?.map_err(|error| self.watch.explain(py, exception(error)))
    }

    fn render(&self, results: &Results) -> Rendered {
        let (report, heard) = (results.report(), self.news.heard());
        let (table, document) = (report.table(), report.document());
        let files = match results {
            Results::Tournament(tournament) => tournament.files(),
            Results::Compare(comparison) => comparison.files(),
            Results::Tune(tuned) => tuned.files(),
            _ => Vec::new(),
        };
        Rendered {
            csv: table.to_csv(),
            json: table.to_json(),
            text: anstream::adapter::strip_str(&document.to_text()).to_string(),
            markdown: document.to_markdown(),
            html: document.to_html(),
            files: files.into_iter().collect(),
            seed: self.experiment.setup().seed,
            command: self.experiment.command(&self.runner),
            notes: heard.notes.clone(),
            warnings: [heard.warnings.clone(), report.warnings()].concat(),
        }
    }
}

/// What a run has told, until the thread that has the GIL comes for it.
#[derive(Default)]
struct News(Mutex<Heard>);

#[derive(Default)]
struct Heard {
    stage: String,
    /// The stage, what is done of it, and all that it has.
    progress: Option<(String, u64, Option<u64>)>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl News {
    fn hear(&self, event: Event) {
        let mut heard = self.heard();
        match event {
            Event::Stage(stage) => stage.clone_into(&mut heard.stage),
            Event::Games { played, expected } => {
                heard.progress = Some((heard.stage.clone(), played, expected));
            }
            Event::Learning { ready, rule_sets, pops, .. } => {
                let stage = format!("Learning the rules, from {} pops so far.", grouped(pops));
                heard.progress = Some((stage, ready as u64, Some(rule_sets as u64)));
            }
            Event::Note(note) => heard.notes.push(note.to_owned()),
            Event::Warning(warning) => heard.warnings.push(warning.to_owned()),
            _ => {}
        }
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
