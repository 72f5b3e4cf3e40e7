//! A bot's process: started without a shell, given a time for each line, and never left behind.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::io::Errno;
use trouble_bots::BotError;

use super::External;
use super::link::{Heard, Link, MAX_LINE};
use super::tail::{Tail, printable};
use super::warden::{Warden, wait_until};

/// The time that a bot has to exit by itself, once its input or its output has ended.
const GRACE: Duration = Duration::from_millis(500);
/// Waiting is counted in slices, so that a bot is not blamed for time that `sim` spent suspended.
const SLICE: Duration = Duration::from_millis(50);

pub(super) struct Process {
    child: Child,
    warden: Warden,
    link: Link,
    errors: Tail,
    /// When it will be killed, once its input is closed.
    last_moment: Option<Instant>,
}

impl Process {
    pub(super) fn start(program: &External) -> Result<Self, BotError> {
        let mut warden = Warden::new().map_err(no_room)?;
        let mut command = Command::new(&program.file);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = warden.spawn(&mut command).map_err(|error| match is_shortage(&error) {
            true => no_room(error),
            false => BotError::new(program.why_not_started(&error)),
        })?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("the command asked for three pipes");
        let link = Link::new(input, output).map_err(no_room)?;
        let errors = Tail::new(errors).map_err(no_room)?;
        Ok(Self { child, warden, link, errors, last_moment: None })
    }

    /// Sends a line, and has `read` make sense of the answer. After an error the process is gone.
    pub(super) fn ask<T>(
        &mut self,
        line: Vec<u8>,
        timeout: Duration,
        read: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<T, BotError> {
        self.exchange(line, timeout).and_then(|answer| read(&answer)).map_err(|fault| {
            self.kill();
            BotError::new(format!("{}\n{}", printable(&fault), self.errors.in_words()))
        })
    }

    fn exchange(&mut self, line: Vec<u8>, timeout: Duration) -> Result<Vec<u8>, String> {
        self.link.send(line);
        for _ in 0..timeout.div_duration_f64(SLICE).ceil() as u64 {
            match self.link.listen(SLICE) {
                Heard::Line(line) => return Ok(line),
                Heard::Nothing => {}
                Heard::TooMuch => {
                    return Err(format!("it wrote a line of over {} MiB", MAX_LINE >> 20));
                }
                Heard::End => {
                    let status = wait_until(&mut self.child, Instant::now() + GRACE);
                    return Err(status.map_or("it closed its standard output".to_owned(), ended));
                }
            }
        }
        Err(wait_until(&mut self.child, Instant::now()).map_or_else(|| too_slow(timeout), ended))
    }

    /// Closes the input, which asks the bot to exit.
    pub(super) fn hang_up(&mut self) -> Instant {
        self.link.close();
        *self.last_moment.get_or_insert_with(|| Instant::now() + GRACE)
    }

    fn kill(&mut self) {
        self.warden.kill_all();
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let last_moment = self.hang_up();
        wait_until(&mut self.child, last_moment);
        self.kill();
    }
}

/// Whether the system is out of open files, processes or memory.
fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE)) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

fn no_room(error: io::Error) -> BotError {
    BotError::shortage(format!(
        "the system has no room for another of the bots' processes: {error}; use fewer threads, \
         or raise the limit, as with `ulimit -n 4096` for open files"
    ))
}

fn ended(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("it exited with status {code} instead of answering"),
        None => format!("it was ended by {status}"),
    }
}

fn too_slow(timeout: Duration) -> String {
    format!(
        "it gave no answer within {} s. A bot must read each line, end its answer with a newline \
         and flush it; if this one is only slow, raise the external timeout",
        timeout.as_secs_f64()
    )
}
