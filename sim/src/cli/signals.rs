//! Ctrl-C and SIGTERM, which end a long run tidily. Everywhere else they end `sim` at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Error;
use crate::play::Stop;

/// Turns the signals into a request to stop. A repeated one does no more, since `timeout` and
/// schedulers send several.
pub(super) struct Signals {
    pub(super) stop: Stop,
    are_released: Arc<AtomicBool>,
}

impl Signals {
    pub(super) fn catch() -> Result<Self, Error> {
        let (stop, are_released) = (Stop::default(), Arc::new(AtomicBool::new(false)));
        let catch = |signal| -> io::Result<()> {
            flag::register_conditional_default(signal, are_released.clone())?;
            flag::register(signal, stop.request.clone()).map(drop)
        };
        let caught = [SIGINT, SIGTERM].into_iter().try_for_each(catch);
        caught.map_err(|error| Error::failed(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(Self { stop, are_released })
    }

    /// Lets the signals end the process again.
    pub(super) fn release(&self) {
        self.are_released.store(true, Ordering::SeqCst);
    }
}

/// Makes a write past the limit of `ulimit -f` an error like a full disk, and not a silent death.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    drop(flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}
