//! Runs experiments, which come as the JSON of the library's values.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use serde_json::{Map, Value, json};
use trouble_lab::words::grouped;
use trouble_lab::{Ending, Event, Experiment, Runner};
use trouble_sim::{Journal, Shard};

use crate::errors::{exception, failed, refused};
use crate::function_bot::{Function, registry};
use crate::game::load_rules;
use crate::waiting::wait_for;
use crate::watch::Watch;

/// The JSON of an experiment with nothing left open: it has a seed, and holds its `rules` itself.
/// Where a field is a list, one value stands for a list of one.
#[pyfunction]
pub(crate) fn complete(kind: &str, fields: &str, rules: Vec<PathBuf>) -> PyResult<String> {
    let mut fields: Map<String, Value> = serde_json::from_str(fields).map_err(refused)?;
    let usual = json!(serde_json::from_value::<Experiment>(json!({ kind: {} })).map_err(refused)?);
    for (name, value) in &mut fields {
        if usual[kind][name].is_array() && !value.is_array() {
            *value = json!([value]);
        }
    }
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
/// It gives the JSON of its results.
#[pyfunction]
pub(crate) fn run(
    py: Python,
    experiment: &str,
    functions: Vec<Function>,
    threads: Option<NonZeroUsize>,
    shards: Vec<String>,
    on_progress: &Bound<PyAny>,
) -> PyResult<String> {
    let mut call = Call::new(experiment, functions, threads)?;
    if !shards.is_empty() {
        let journals: Result<Vec<_>, _> = shards.iter().map(|it| Journal::from_json(it)).collect();
        call.runner =
            call.runner.with_journal(journals.and_then(Journal::merge).map_err(exception)?);
    }
    let Ending::Whole(results) = call.run(py, Some(on_progress))? else {
        return Err(failed("the run ended before its last game"));
    };
    serde_json::to_string(&results).map_err(failed)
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
            .with_registry(registry(functions, &watch)?)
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
}

/// A run's progress, which waits here for the thread that has the GIL to show it.
#[derive(Default)]
struct News(Mutex<Heard>);

#[derive(Default)]
struct Heard {
    stage: String,
    /// The stage, what is done of it, and all that it has.
    progress: Option<(String, u64, Option<u64>)>,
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
            _ => {}
        }
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
