//! Ctrl-C, SIGTERM and SIGHUP end a long run or a write tidily. Anywhere else they end `sim` at once.

use std::ffi::c_int;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::save::paths::Target;
use crate::{Error, Stop};

/// The signals that end `sim`. One that it was started to ignore, as under `nohup` or in a
/// background job, is left alone.
static HEEDED: LazyLock<Vec<c_int>> = LazyLock::new(|| {
    let all = [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ];
    all.into_iter().filter(|&signal| cfg!(not(unix)) || !is_ignored(signal)).collect()
});

/// Whether the signals end the process. A handler cannot be taken back, so all of them heed this.
static ARE_RELEASED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static HAD_CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Linux lists the ignored signals. Elsewhere, a shell inherits them and shows whether it survives.
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        Some(mask) => {
            u128::from_str_radix(mask.trim(), 16).is_ok_and(|m| m >> (signal - 1) & 1 == 1)
        }
        None => (std::process::Command::new("/bin/sh").arg("-c").arg(format!("kill -{signal} $$")))
            .status()
            .is_ok_and(|status| status.success()),
    }
}

/// Turns the signals into a request to stop, until it is dropped. A repeated one does no more,
/// since `timeout` and schedulers send several.
#[derive(Default)]
pub(super) struct Held(Arc<AtomicBool>);

impl Held {
    pub(super) fn signals() -> Result<Self, Error> {
        let held = Self::default();
        let hold = |&signal: &c_int| {
            flag::register_conditional_default(signal, ARE_RELEASED.clone())?;
            if signal == SIGINT {
                flag::register(signal, HAD_CTRL_C.clone())?;
            }
            flag::register(signal, held.0.clone()).map(drop)
        };
        let caught: io::Result<()> = HEEDED.iter().try_for_each(hold);
        caught.map_err(|error| Error::failed(format!("cannot listen for Ctrl-C: {error}")))?;
        ARE_RELEASED.store(false, Ordering::SeqCst);
        Ok(held)
    }

    /// Holds them so that no draft of these files is left behind. It holds none if one of the files
    /// is a pipe, which may wait for ever.
    pub(super) fn while_saving(files: impl IntoIterator<Item = PathBuf>) -> Result<Self, Error> {
        let may_wait = files.into_iter().any(|path| matches!(Target::of(&path), Target::Stream(_)));
        if may_wait { Ok(Self::default()) } else { Self::signals() }
    }

    pub(super) fn stop(&self) -> Stop {
        self.0.clone().into()
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        ARE_RELEASED.store(true, Ordering::SeqCst);
    }
}

/// Writes the file with this path, and fails once a signal has come.
pub(super) struct UntilSignalled<'a>(
    pub(super) Stop,
    pub(super) &'a Path,
    pub(super) &'a mut dyn Write,
);

impl Write for UntilSignalled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(stop, path, file) = self;
        let cut =
            || Error::interrupted(format!("Interrupted: {} was not written.", path.display()));
        if stop.is_requested() { Err(io::Error::other(cut())) } else { file.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.2.flush()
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
