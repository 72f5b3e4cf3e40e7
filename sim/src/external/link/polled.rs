//! Both pipes on the caller's thread.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Heard, MAX_LINE};

pub(in crate::external) struct Link {
    /// None once either side has closed it.
    input: Option<ChildStdin>,
    output: ChildStdout,
    unsent: Vec<u8>,
    unread: Vec<u8>,
}

impl Link {
    pub(in crate::external) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self { input: Some(input), output, unsent: Vec::new(), unread: Vec::new() })
    }

    /// The bytes are written while [`listen`](Self::listen) waits.
    pub(in crate::external) fn send(&mut self, bytes: Vec<u8>) {
        self.unsent.extend(bytes);
    }

    pub(in crate::external) fn close(&mut self) {
        self.input = None;
    }

    pub(in crate::external) fn listen(&mut self, time: Duration) -> Heard {
        let deadline = Instant::now() + time;
        loop {
            self.write_what_fits();
            self.unread.drain(..self.unread.iter().take_while(|b| b.is_ascii_whitespace()).count());
            if let Some(newline) = self.unread.iter().position(|&byte| byte == b'\n') {
                return Heard::Line(self.unread.drain(..=newline).collect());
            }
            if self.unread.len() > MAX_LINE {
                return Heard::TooMuch;
            }
            let Some(time_left) = deadline.checked_duration_since(Instant::now()) else {
                return Heard::Nothing;
            };
            if self.has_output_within(time_left) {
                let mut chunk = [0; 16 << 10];
                match self.output.read(&mut chunk) {
                    Ok(length @ 1..) => self.unread.extend(&chunk[..length]),
                    _ if self.unread.is_empty() => return Heard::End,
                    _ => return Heard::Line(std::mem::take(&mut self.unread)),
                }
            }
        }
    }

    fn write_what_fits(&mut self) {
        let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match input.write(&self.unsent) {
            Ok(length) => _ = self.unsent.drain(..length),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(_) => self.close(),
        }
    }

    /// Also returns early when there is room to write, or a signal comes.
    fn has_output_within(&self, time: Duration) -> bool {
        let mut pipes = vec![PollFd::new(&self.output, PollFlags::IN)];
        let writable = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        pipes.extend(writable.map(|input| PollFd::new(input, PollFlags::OUT)));
        let timeout = Timespec::try_from(time).unwrap_or_default();
        poll(&mut pipes, Some(&timeout)).is_ok() && !pipes[0].revents().is_empty()
    }
}
