//! Where a run's work is done: on threads of its own, or inline on the one that began it.

use std::panic;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// How often a run looks for a request to stop, however slow its games.
pub(super) const TICK: Duration = Duration::from_millis(50);

/// All that one thread of a run does.
pub(super) type ThreadWork = Box<dyn FnOnce() + Send>;
pub(super) type ThreadWrapper = Arc<dyn Fn(ThreadWork) + Send + Sync>;

/// The threads of a run. With none, work is done inline.
pub struct Threads(pub(super) Option<ThreadPool>);

impl Threads {
    pub(super) fn start(count: usize, wrapper: &ThreadWrapper) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
            let wrapper = wrapper.clone();
            std::thread::Builder::new().spawn(move || wrapper(Box::new(|| thread.run()))).map(drop)
        });
        (count > 0).then(|| pool.build()).transpose().map(Self).map_err(|error| {
            let message = format!("cannot start {count} threads ({error}); use fewer");
            Error::failed(message).with_fields(&["threads"])
        })
    }

    /// How many pieces of work can be done at once.
    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Does `work`, whose parallel iterators then use these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does `work`, and calls `on_tick` meanwhile. An error of that ends the wait, but not the work.
    pub(super) fn watch<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        on_tick: &dyn Fn() -> Result<(), Error>,
    ) -> Result<T, Error> {
        let Some(pool) = &self.0 else { return Ok(work()) };
        let (sender, result) = mpsc::channel();
        let work = panic::AssertUnwindSafe(work);
        pool.spawn(move || drop(sender.send(panic::catch_unwind(work))));
        loop {
            match result.recv_timeout(TICK) {
                Ok(result) => return Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause))),
                Err(_) => on_tick()?,
            }
        }
    }
}
