//! A conversation with one process, about one game.

use std::time::{Duration, Instant};

use trouble_bots::{BotError, Forecast};
use trouble_engine::{Batch, Decision, MAX_PLAYERS, Position};
use trouble_lab::protocol::{self, Hello};

use super::External;
use super::process::Process;

pub(super) struct Session {
    pub(super) process: Process,
    pub(super) hello: Hello,
    makes_forecasts: bool,
    last_id: u64,
    /// The most decisions in a message. It keeps a slow bot's batches well within the timeout.
    pub(super) batch_limit: usize,
}

impl Session {
    /// Starts the program, and shakes hands.
    pub(super) fn open(
        program: &External,
        hello: Hello,
        timeout: Duration,
    ) -> Result<Self, BotError> {
        let mut process = Process::start(program)?;
        let makes_forecasts = process.ask(protocol::line(&hello), timeout, protocol::read_hello)?;
        Ok(Self { process, hello, makes_forecasts, last_id: 0, batch_limit: 1 })
    }

    /// A legal choice for each decision. After an error the process is gone.
    pub(super) fn choose(
        &mut self,
        decisions: &[Decision],
        timeout: Duration,
    ) -> Result<Vec<usize>, BotError> {
        self.last_id += 1;
        let started = Instant::now();
        let read = |line: &[u8]| protocol::read_choices(line, self.last_id, decisions);
        let choices = self.process.ask(protocol::choose(self.last_id, decisions), timeout, read)?;
        if started.elapsed() > timeout / 10 {
            self.batch_limit = decisions.len().div_ceil(2);
        } else if decisions.len() == self.batch_limit {
            self.batch_limit = Batch::LANES.min(2 * self.batch_limit);
        }
        Ok(choices)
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
        if position.winner().is_some() {
            let mut chances = [0.0; MAX_PLAYERS];
            position.winners().iter().for_each(|seat| chances[seat] = 1.0);
            return Ok(Some(Forecast::estimated(chances)));
        }
        self.last_id += 1;
        let read = |line: &[u8]| protocol::read_forecast(line, self.last_id, position, &self.hello);
        self.process.ask(protocol::forecast(self.last_id, *position), timeout, read).map(Some)
    }
}
