//! Gives a piece of work a `Runner` that has Python's functions, and shows its progress.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use pyo3::prelude::*;
use trouble_lab::words::grouped;
use trouble_lab::{Error, Event, Runner};

use crate::function_bot::{Function, registry};
use crate::waiting::wait_for;
use crate::watch::Watch;

/// A `trouble_sim._host.Host`.
#[derive(FromPyObject)]
pub(crate) struct Host<'py> {
    pub(crate) functions: Vec<Function>,
    threads: Option<NonZeroUsize>,
    /// It is told the stage, what is done of it, and all that it has.
    show: Bound<'py, PyAny>,
    /// A list for what the user should read.
    notes: Bound<'py, PyAny>,
}

impl Host<'_> {
    pub(crate) fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(Runner) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (py, watch, mut runner) = (self.show.py(), Arc::<Watch>::default(), Runner::default());
        if !self.functions.is_empty() {
            // More threads would only queue for the GIL.
            let (watch, one) = (watch.clone(), NonZeroUsize::MIN);
            runner = runner.with_threads(one).with_thread_wrapper(move |work| watch.host(work));
        }
        runner = self.threads.into_iter().fold(runner, Runner::with_threads);
        runner =
            runner.with_registry(registry(self.functions, &watch)?).with_stop(watch.stop.clone());

        // Progress waits in a channel for the thread that has the GIL to show it.
        let ((sender, news), stage) = (mpsc::channel(), Mutex::new(String::new()));
        let (noter, notes) = mpsc::channel::<String>();
        runner = runner.with_listener(move |event| {
            let mut stage = stage.lock().unwrap_or_else(PoisonError::into_inner);
            _ = sender.send(match event {
                Event::Stage(next) => return next.clone_into(&mut stage),
                Event::Games { played, expected } => (stage.clone(), played, expected),
                Event::Learning { ready, rule_sets, pops, .. } => {
                    let stage = format!("Learning the rules, from {} pops so far.", grouped(pops));
                    (stage, ready as u64, Some(rule_sets as u64))
                }
                Event::Learned(share) => (String::new(), (100.0 * share) as u64, Some(100)),
                Event::Note(note) | Event::Warning(note) => return drop(noter.send(note.into())),
                _ => return,
            });
        });
        let show = || news.try_iter().last().map_or(Ok(()), |news| self.show.call1(news).map(drop));
        let outcome = wait_for(py, move || work(runner), show);
        watch.stop.request();
        watch.wait_for_threads(py);
        self.notes.call_method1("extend", (Vec::from_iter(notes.try_iter()),))?;
        outcome?.map_err(|error| watch.explain(py, error))
    }
}
