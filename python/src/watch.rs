//! Calls from the library's threads into Python, and the exceptions that come of them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use trouble_lab::{Error, Stop};
use trouble_sim::bots::BotError;

use crate::errors::{exception, failed};

/// How long a run that has ended waits for a function that is still thinking.
const PATIENCE: Duration = Duration::from_millis(700);

/// Runs `work` with the GIL. A run that was interrupted may outlast the interpreter.
pub(crate) fn attached<T>(work: impl FnOnce(Python) -> T) -> Result<T, BotError> {
    Python::try_attach(work).ok_or_else(|| BotError::new("Python is shutting down"))
}

/// Stands between the library and the functions, whose exceptions it keeps whole.
#[derive(Default)]
pub(crate) struct Watch {
    pub(crate) stop: Stop,
    first_exception: Mutex<Option<PyErr>>,
    threads: AtomicUsize,
}

impl Watch {
    /// Does all the `work` of a thread, whose state Python would otherwise make anew for each call.
    /// Meanwhile the thread is listed in `_threads.py`, which ends its function if Python exits.
    pub(crate) fn host(&self, work: Box<dyn FnOnce() + Send>) {
        self.threads.fetch_add(1, Ordering::SeqCst);
        Python::try_attach(|py| {
            let listed = py.import("trouble_sim._threads").and_then(|module| {
                Ok((module.getattr("THREADS")?, module.call_method0("get_ident")?))
            });
            let mark = |how| _ = listed.as_ref().map(|(all, this)| all.call_method1(how, (this,)));
            mark("add");
            py.detach(work);
            mark("discard");
        });
        self.threads.fetch_sub(1, Ordering::SeqCst);
    }

    /// Gives those threads a moment to end, so that no function runs on after its experiment.
    pub(crate) fn wait_for_threads(&self, py: Python) {
        let started = Instant::now();
        while self.threads.load(Ordering::SeqCst) > 0 && started.elapsed() < PATIENCE {
            py.detach(|| std::thread::sleep(Duration::from_micros(200)));
        }
    }

    /// Calls into Python, unless the run has been stopped.
    pub(crate) fn call<T>(&self, work: impl FnOnce(Python) -> PyResult<T>) -> Result<T, BotError> {
        if self.stop.is_requested() {
            return Err(BotError::new("it was stopped"));
        }
        attached(|py| {
            work(py).map_err(|exception| {
                let error = BotError::new(&exception);
                self.first_exception().get_or_insert(exception);
                error
            })
        })?
    }

    /// The exception for a run that failed: a function's own, if one raised any, with the
    /// library's account of it as a note.
    pub(crate) fn explain(&self, py: Python, error: Error) -> PyErr {
        let Some(raised) = self.first_exception().take() else { return exception(error) };
        let account = error.to_string();
        let place = account.strip_suffix(&format!(": {raised}")).unwrap_or(&account);
        raised.add_note(py, place).map_or_else(|_| failed(&account), |()| raised)
    }

    fn first_exception(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.first_exception.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
