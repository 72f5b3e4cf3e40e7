//! Long work that leaves the GIL free, and Ctrl-C heard.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use trouble_sim::bots::{Bot, Registry};
use trouble_sim::engine::Game;

use crate::errors::{exception, failed, refused};

/// One registry for the whole process, so that its bots learn each set of house rules only once.
pub(crate) static BUILT_IN: LazyLock<Registry> = LazyLock::new(Registry::standard);

/// How often Python gets to run its signal handlers.
const TICK: Duration = Duration::from_millis(50);
/// That of a main thread, which is what the command line has.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on a thread of its own, and calls `on_tick` on this one meanwhile. An exception,
/// such as `KeyboardInterrupt`, ends the wait at once; the caller tells the work to stop.
pub(crate) fn wait_for<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
    mut on_tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = worker.spawn(move || drop(sender.send(work())))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(TICK)) {
            Ok(result) => return on_tick().map(|()| result),
            Err(RecvTimeoutError::Timeout) => py.check_signals().and_then(|()| on_tick())?,
            Err(RecvTimeoutError::Disconnected) => return Err(panic_of(worker)),
        }
    }
}

/// One bot for `game`, outside any experiment. It may have to learn the rules first.
pub(crate) fn make_bot(
    py: Python,
    bots: &Registry,
    name: &str,
    game: &Game,
) -> PyResult<Box<dyn Bot>> {
    let (spec, game) = (bots.parse(name).map_err(refused)?, game.clone());
    // The threads of rayon's global pool would be missing in a process that was forked later.
    let threads = trouble_lab::Runner::default().threads().map_err(exception)?;
    let make = move || threads.install(|| spec.prepare(&game)?.make(&game));
    wait_for(py, make, || Ok(()))?.map_err(|error| refused(format!("{name}: {error}")))
}

fn panic_of(worker: thread::JoinHandle<()>) -> PyErr {
    let payload = worker.join().err();
    let message = payload.as_ref().and_then(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        formatted.or(payload.downcast_ref::<&str>().copied())
    });
    failed(format!("this is a bug in trouble-sim: {}", message.unwrap_or("it panicked")))
}
