//! Runs experiments, which come as the JSON of the library's values.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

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
    let journals: Result<Vec<_>, _> = shards.iter().map(|it| Journal::from_json(it)).collect();
    let journal = (!shards.is_empty()).then(|| journals.and_then(Journal::merge));
    let journal = journal.transpose().map_err(exception)?;
    let show = |progress| on_progress.call1(progress).map(drop);
    let Ending::Whole(results) = play(py, experiment, functions, threads, journal, show)? else {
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
    play(py, experiment, functions, Some(threads), Some(journal.clone()), |_| Ok(()))?;
    Ok(journal.to_json())
}

/// Runs an experiment, and has `show` tell the stage, what is done of it, and all that it has.
fn play(
    py: Python,
    experiment: &str,
    functions: Vec<Function>,
    threads: Option<NonZeroUsize>,
    journal: Option<Journal>,
    show: impl Fn((String, u64, Option<u64>)) -> PyResult<()>,
) -> PyResult<Ending> {
    let experiment: Experiment = serde_json::from_str(experiment).map_err(refused)?;
    let (watch, mut runner) = (Arc::<Watch>::default(), Runner::default());
    if !functions.is_empty() {
        // More threads would only queue for the GIL.
        let (watch, one) = (watch.clone(), NonZeroUsize::MIN);
        runner = runner.with_threads(one).with_thread_wrapper(move |work| watch.host(work));
    }
    runner = threads.into_iter().fold(runner, Runner::with_threads);
    runner = journal.into_iter().fold(runner, Runner::with_journal);
    runner = runner.with_registry(registry(functions, &watch)?).with_stop(watch.stop.clone());

    // Progress waits in a channel for the thread that has the GIL to show it.
    let ((sender, news), stage) = (mpsc::channel(), Mutex::new(String::new()));
    runner = runner.with_listener(move |event| {
        let mut stage = stage.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Stage(next) => next.clone_into(&mut stage),
            Event::Games { played, expected } => _ = sender.send((stage.clone(), played, expected)),
            Event::Learning { ready, rule_sets, pops, .. } => {
                let stage = format!("Learning the rules, from {} pops so far.", grouped(pops));
                _ = sender.send((stage, ready as u64, Some(rule_sets as u64)));
            }
            _ => {}
        }
    });
    let show_latest = || news.try_iter().last().map_or(Ok(()), &show);
    let ending = wait_for(py, move || experiment.run(&runner), show_latest);
    watch.stop.request();
    watch.wait_for_threads(py);
    ending?.map_err(|error| watch.explain(py, error))
}
