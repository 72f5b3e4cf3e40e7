//! Ctrl-C and SIGTERM, which end a long run or a write tidily. Everywhere else they end `sim` at once.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::{Error, Stop};

/// Whether the signals end the process. A handler cannot be taken back, so all of them heed this.
static ARE_RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static HAD_CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Has the signals set `request`. A repeated one does no more, since `timeout` and schedulers
/// send several.
fn hold(request: &Arc<AtomicBool>) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, ARE_RELEASED.clone())?;
        flag::register(signal, request.clone())?;
    }
    flag::register(SIGINT, HAD_CTRL_C.clone())?;
    ARE_RELEASED.store(false, Ordering::SeqCst);
    Ok(())
}

/// Turns the signals into a request to stop a run.
pub(super) struct Signals {
    pub(super) stop: Stop,
}

impl Signals {
    pub(super) fn catch() -> Result<Self, Error> {
        let request = Arc::default();
        let caught = hold(&request);
        caught.map_err(|error| Error::failed(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(Self { stop: request.into() })
    }

    /// Lets the signals end the process again.
    pub(super) fn release(&self) {
        ARE_RELEASED.store(true, Ordering::SeqCst);
    }
}

/// Keeps the signals from ending the process until it is dropped, so that no draft is left behind.
pub(super) struct Held(Arc<AtomicBool>);

impl Held {
    pub(super) fn signals() -> io::Result<Self> {
        let request = Arc::default();
        hold(&request).map(|()| Self(request))
    }

    pub(super) fn has_signal(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// A writer that fails once a signal has come.
    pub(super) fn until_signalled<'a>(&'a self, file: &'a mut dyn Write) -> impl Write + 'a {
        UntilSignalled { held: self, file }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        ARE_RELEASED.store(true, Ordering::SeqCst);
    }
}

struct UntilSignalled<'a> {
    held: &'a Held,
    file: &'a mut dyn Write,
}

impl Write for UntilSignalled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held.has_signal() {
            Err(io::Error::other("interrupted"))
        } else {
            self.file.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Dies of a Ctrl-C that was held. A shell takes any exit, even with 130, to mean that the program
/// has dealt with it, and goes on with its loop.
pub(super) fn pass_on_ctrl_c() {
    if cfg!(unix) && HAD_CTRL_C.load(Ordering::SeqCst) {
        _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Makes a write past the limit of `ulimit -f` an error like a full disk, and not a silent death.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    drop(flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
}
