//! Results go to standard output, and all else to standard error. Styles reach only a terminal
//! that wants them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::Error;
use crate::save::file::write_failure;

/// Opens the null device for each standard stream that is closed. A file that we opened would
/// otherwise get its number, and all that is printed. Rust does this for its own `main`, but an
/// interpreter may not.
pub(super) fn fill_closed_streams() {
    #[cfg(unix)]
    while let Ok(null) = rustix::fs::open("/dev/null", rustix::fs::OFlags::RDWR, 0.into())
        && std::os::fd::AsRawFd::as_raw_fd(&null) <= 2
    {
        std::mem::forget(null);
    }
}

/// Prints a result. A reader that has left, as `head` does, is no failure.
pub(super) fn print(text: &str) -> Result<(), Error> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_print(error)),
        _ => Ok(()),
    }
}

pub(super) fn cannot_print(error: io::Error) -> Error {
    write_failure("to standard output", error)
}

pub(super) fn wrote(path: &Path) {
    note(format_args!("Wrote {}", path.display()));
}

pub(super) fn note(message: impl Display) {
    // With standard error gone, there is nowhere left to complain.
    _ = writeln!(anstream::stderr(), "{message}");
}

/// For what a bot says each time that it is prepared.
pub(super) fn note_once(message: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_owned()) {
        note(message);
    }
}

pub(super) fn warn(message: impl Display) {
    note(format_args!("\x1b[1;33mwarning:\x1b[0m {message}"));
}

pub(super) fn error(message: impl Display) {
    note(format_args!("\x1b[1;31merror:\x1b[0m {message}"));
}
