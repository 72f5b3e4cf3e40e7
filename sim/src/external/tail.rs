//! The end of a bot's standard error.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use itertools::Itertools;

const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 20;

/// Drains a pipe on a thread of its own, so that a bot may write there as much as it likes.
pub(super) struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl Tail {
    pub(super) fn new(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (close, closed) = mpsc::channel();
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; TAIL_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(&chunk[..length]);
                let surplus = kept.len().saturating_sub(TAIL_BYTES);
                kept.drain(..surplus);
            }
            close.send(())
        })?;
        Ok(Self { bytes, closed })
    }

    /// The last lines, once the child is gone.
    pub(super) fn in_words(&self) -> String {
        // A process that left the group could keep the pipe open for ever.
        _ = self.closed.recv_timeout(Duration::from_millis(200));
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&bytes);
        match text.trim_end().lines().tail(TAIL_LINES).map(printable).join("\n  | ") {
            _ if text.trim_end().is_empty() => "Its standard error is empty.".to_owned(),
            lines => format!("The end of its standard error:\n  | {lines}"),
        }
    }
}

/// A bot's text with nothing in it that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string().replace(char::is_control, " ")
}
