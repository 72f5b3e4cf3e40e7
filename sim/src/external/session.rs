//! A conversation with one process, about one game.

use std::time::{Duration, Instant};

use trouble_bots::{BotError, Forecast};
use trouble_engine::{Batch, Decision, Position};

use super::External;
use super::process::Process;
use super::protocol::{self, Hello};

pub(super) struct Session {
    process: Process,
    hello: Hello,
    makes_forecasts: bool,
    last_id: u64,
    /// The most decisions in a message. It keeps a slow bot's batches well within the timeout.
    batch_limit: usize,
}

impl Session {
    /// Starts the program, and shakes hands.
    pub(super) fn open(
        program: &External,
        hello: Hello,
        timeout: Duration,
    ) -> Result<Self, BotError> {
        let mut process = Process::start(program)?;
        let reply = process.exchange(hello.line(), timeout);
        match reply.and_then(|line| protocol::read_hello(&line)) {
            Ok(makes_forecasts) => {
                Ok(Self { process, hello, makes_forecasts, last_id: 0, batch_limit: 1 })
            }
            Err(fault) => Err(post_mortem(&mut process, &fault)),
        }
    }

    pub(super) fn hello(&self) -> &Hello {
        &self.hello
    }

    pub(super) fn batch_limit(&self) -> usize {
        self.batch_limit
    }

    /// A legal choice for each decision. After an error the process is gone.
    pub(super) fn choose(
        &mut self,
        decisions: &[Decision],
        timeout: Duration,
    ) -> Result<Vec<usize>, BotError> {
        self.last_id += 1;
        let started = Instant::now();
        let reply = self.process.exchange(protocol::choose(self.last_id, decisions), timeout);
        if started.elapsed() > timeout / 10 {
            self.batch_limit = decisions.len().div_ceil(2);
        } else if decisions.len() == self.batch_limit {
            self.batch_limit = Batch::LANES.min(2 * self.batch_limit);
        }
        reply
            .and_then(|line| protocol::read_choices(&line, self.last_id, decisions))
            .map_err(|fault| post_mortem(&mut self.process, &fault))
    }

    /// Everyone's chances, if the bot offers them. After an error the process is gone.
    pub(super) fn forecast(
        &mut self,
        position: &Position,
        timeout: Duration,
    ) -> Result<Option<Forecast>, BotError> {
        if !self.makes_forecasts {
            return Ok(None);
        }
        if let Some(winner) = position.winner() {
            let chances = std::array::from_fn(|seat| f64::from(seat == winner.index()));
            return Ok(Some(Forecast::estimated(chances)));
        }
        self.last_id += 1;
        self.process
            .exchange(protocol::forecast(self.last_id, *position), timeout)
            .and_then(|line| protocol::read_forecast(&line, self.last_id, position).map(Some))
            .map_err(|fault| post_mortem(&mut self.process, &fault))
    }

    pub(super) fn hang_up(&mut self) {
        self.process.hang_up();
    }
}

fn post_mortem(process: &mut Process, fault: &str) -> BotError {
    let last_words = process.last_words();
    BotError::new(if last_words.is_empty() {
        format!("{fault}\nIts standard error is empty.")
    } else {
        format!("{fault}\nThe end of its standard error:\n  | {}", last_words.join("\n  | "))
    })
}
