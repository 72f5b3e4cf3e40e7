//! A thread for each pipe, which ends with it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{Heard, MAX_LINE};

pub(in crate::external) struct Link {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Link {
    pub(in crate::external) fn new(mut input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        let (to_child, messages) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || messages.iter().try_for_each(|message| input.write_all(&message)))?;
        let (lines, from_child) = mpsc::sync_channel(1);
        let mut output = BufReader::new(output);
        thread::Builder::new().spawn(move || {
            loop {
                let mut line = Vec::new();
                let read = output.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line);
                let Ok(1..) = read else { break };
                if !line.trim_ascii().is_empty() && lines.send(line).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { input: Some(to_child), output: from_child })
    }

    pub(in crate::external) fn send(&mut self, bytes: Vec<u8>) {
        // A child that has closed its input shows what is wrong by what it does next.
        _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    pub(in crate::external) fn close(&mut self) {
        self.input = None;
    }

    pub(in crate::external) fn listen(&mut self, time: Duration) -> Heard {
        match self.output.recv_timeout(time) {
            Ok(line) if line.len() <= MAX_LINE => Heard::Line(line),
            Ok(_) => Heard::TooMuch,
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }
}
