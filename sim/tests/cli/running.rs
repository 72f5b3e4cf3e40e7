//! A `sim` that is still at work, to be signalled and killed.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Once};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use signal_hook::consts::{SIGHUP, SIGINT};
use signal_hook::flag::register_conditional_default;

use crate::support::Sandbox;

pub(crate) const STATE: &str = "run.state";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(i32),
    Signal(i32),
}

/// A shell shows this as status 130, and leaves its loop.
pub(crate) const OF_CTRL_C: End = End::Signal(2);

/// It is killed if a test fails before it has ended.
pub(crate) struct Running(Option<Child>);

impl Running {
    /// Plays `line` with a state file, so slowly that it is far from done when it is signalled.
    pub(crate) fn slowly(sim: &Sandbox, line: &str) -> Self {
        Self::start(sim.command(&format!("{line} --state {STATE} --backend scalar --threads 1")))
    }

    pub(crate) fn start(mut command: Command) -> Self {
        // The tests may run in the background or under `nohup`. A child would inherit a signal
        // that they ignore, but not one that they handle.
        static HANDLED: Once = Once::new();
        HANDLED.call_once(|| {
            for signal in [SIGINT, SIGHUP] {
                register_conditional_default(signal, Arc::new(true.into())).unwrap();
            }
        });
        Self(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub(crate) fn until(mut self, is_ready: impl Fn() -> bool) -> Self {
        while !is_ready() {
            assert_eq!(self.child().try_wait().unwrap(), None, "it ended too soon");
            sleep(Duration::from_millis(5));
        }
        self
    }

    /// Waits for a line of standard error with `words` in it.
    pub(crate) fn until_it_says(mut self, words: &str) -> Self {
        let mut lines = BufReader::new(self.child().stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(words)), "it never said: {words}");
        self
    }

    /// Waits until it has saved more than so many games. A pause brings the save on without a
    /// second of work.
    pub(crate) fn until_it_saves(mut self, sim: &Sandbox, games: u64) -> Self {
        self = self.until(|| saved(sim).is_some());
        sleep(Duration::from_millis(100));
        self.signal("STOP");
        sleep(Duration::from_secs(1));
        self.signal("CONT");
        self.until(|| saved_games(sim) > games)
    }

    pub(crate) fn signal(&mut self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child().id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// How it ends after a signal, with its standard output and standard error.
    pub(crate) fn end_by(mut self, signal: &str) -> (End, String, String) {
        self.signal(signal);
        let Output { status, stdout, stderr } = self.0.take().unwrap().wait_with_output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (
            status.code().map_or_else(|| End::Signal(status.signal().unwrap()), End::Exit),
            stdout,
            stderr,
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

/// The record in the state file. Once there is any, it must be whole at every moment.
pub(crate) fn saved(sim: &Sandbox) -> Option<Value> {
    let text = std::fs::read_to_string(sim.path(STATE)).ok().filter(|text| !text.is_empty())?;
    Some(serde_json::from_str::<Value>(&text).unwrap()["record"].take())
}

pub(crate) fn saved_games(sim: &Sandbox) -> u64 {
    saved(sim).map_or(0, |_| {
        trouble_sim::Journal::read(&sim.path(STATE), &trouble_sim::bots::Registry::standard())
            .unwrap()
            .games()
    })
}
