//! A bot's process: started without a shell, given a time for each line, and never left behind.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::link::{Heard, Link, MAX_LINE};
use super::tail::Tail;
use super::warden::Warden;

/// The time that a bot has to exit by itself, once its input or its output has ended.
const GRACE: Duration = Duration::from_millis(500);
/// Waiting is counted in slices, so that a bot is not blamed for time that `sim` spent suspended.
const SLICE: Duration = Duration::from_millis(50);

/// A command, and the words that it splits into.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    text: String,
    file: String,
    arguments: Vec<String>,
}

impl Program {
    /// Splits `text` at spaces, minding quotes and backslashes. Nothing is expanded.
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let mut words = shlex::split(text).ok_or("the command has an unclosed quote")?.into_iter();
        let file = words.next().filter(|file| !file.is_empty()).ok_or("the command is empty")?;
        Ok(Self { text: text.trim().to_owned(), file, arguments: words.collect() })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The words that name files, whole or after an `=`: its script, say, or its weights.
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        let words = std::iter::once(&self.file).chain(&self.arguments).map(String::as_str);
        let names = words.flat_map(|word| [Some(word), word.split_once('=').map(|pair| pair.1)]);
        names.flatten().filter(|name| Path::new(name).is_file())
    }

    fn why_not_started(&self, error: &io::Error) -> String {
        let file = &self.file;
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied
                if Path::new(file).is_file() =>
            {
                format!(
                    "`{file}` cannot be run as it is; put its interpreter first, as in \
                     `python3 {file}`, or make it executable and give its path"
                )
            }
            io::ErrorKind::NotFound => {
                format!("there is no program `{file}`; check its spelling, or give its path")
            }
            _ => format!("`{file}` cannot be run: {error}"),
        }
    }
}

pub(super) struct Process {
    child: Child,
    warden: Warden,
    link: Link,
    errors: Tail,
    /// When it will be killed, once its input is closed.
    last_moment: Option<Instant>,
}

impl Process {
    pub(super) fn start(program: &Program) -> Result<Self, String> {
        let no_room = |error| format!("no more processes can start ({error}); lower --threads");
        let mut warden = Warden::new().map_err(no_room)?;
        let mut command = Command::new(&program.file);
        command.args(&program.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = warden.spawn(&mut command).map_err(|e| program.why_not_started(&e))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("the command asked for three pipes");
        let link = Link::new(input, output).map_err(no_room)?;
        let errors = Tail::new(errors).map_err(no_room)?;
        Ok(Self { child, warden, link, errors, last_moment: None })
    }

    /// Sends a line, and gives the next line of output or else what went wrong.
    pub(super) fn exchange(&mut self, line: Vec<u8>, timeout: Duration) -> Result<Vec<u8>, String> {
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

    /// Kills it, and gives the last lines of its standard error.
    pub(super) fn last_words(&mut self) -> Vec<String> {
        self.kill();
        self.errors.lines()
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

/// How `child` ended, if it does by `deadline`.
pub(super) fn wait_until(child: &mut Child, deadline: Instant) -> Option<ExitStatus> {
    loop {
        match child.try_wait() {
            Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            status => return status.ok().flatten(),
        }
    }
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
         and flush it; if this one is only slow, raise --external-timeout",
        timeout.as_secs_f64()
    )
}
