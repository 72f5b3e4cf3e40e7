//! The bot that asks a program, and the processes that wait between one match-up and the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use trouble_bots::{Bot, BotError, Factory, Forecast, Strategy};
use trouble_engine::{Decision, Decisions, Game, Position};

use super::External;
use super::protocol;
use super::session::Session;

impl External {
    /// The strategy that runs it, and gives it `timeout` to start and for each answer.
    pub fn strategy(&self, timeout: Duration) -> Strategy {
        let summary = format!("Asks the program `{}`.", self.command);
        let pool = Arc::new(Pool { program: self.clone(), timeout, idle: Mutex::default() });
        let revision = self.revision();
        let strategy = Strategy::shared(self.name(), &summary, move |_, _| {
            let pool = Arc::clone(&pool);
            let factory = Factory::new(move |game| {
                let session = Some(pool.take(game)?);
                Ok(Client { pool: Arc::clone(&pool), game: game.clone(), session, timeout })
            });
            Ok(factory.with_revision(revision))
        });
        strategy.reading(self.files())
    }
}

/// Starting an interpreter can take longer than a match-up, so processes are used again.
struct Pool {
    program: External,
    timeout: Duration,
    idle: Mutex<Idle>,
}

#[derive(Default)]
struct Idle(Vec<Session>);

impl Pool {
    fn take(&self, game: &Game) -> Result<Session, BotError> {
        let hello = protocol::hello(game);
        let mut idle = self.idle();
        if let Some(index) = idle.0.iter().position(|session| session.began_with(&hello)) {
            return Ok(idle.0.swap_remove(index));
        }
        // The run has moved on to other rules, so those that wait are of no more use.
        let stale = std::mem::take(&mut *idle);
        drop((idle, stale));
        Session::open(&self.program, game, self.timeout)
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Idle {
    /// All are asked to exit before any is waited for.
    fn drop(&mut self) {
        self.0.iter_mut().for_each(Session::hang_up);
    }
}

struct Client {
    pool: Arc<Pool>,
    game: Game,
    /// None after a failure, until it is asked again.
    session: Option<Session>,
    timeout: Duration,
}

impl Client {
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Session, Duration) -> Result<T, BotError>,
    ) -> Result<T, BotError> {
        let mut session = self.session.take().map_or_else(|| self.pool.take(&self.game), Ok)?;
        // A failure ends the run. What is asked after it only looks for the decision at fault,
        // which must not double the wait for a bot that hangs.
        let answer = question(&mut session, self.timeout)
            .inspect_err(|_| self.timeout = self.pool.timeout / 4)?;
        self.session = Some(session);
        Ok(answer)
    }
}

impl Bot for Client {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        Ok(self.ask(|session, timeout| session.choose(std::slice::from_ref(decision), timeout))?[0])
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        loop {
            let limit = self.session.as_ref().map_or(1, Session::batch_limit);
            let lanes = decisions.lanes().take(limit).collect_vec();
            if lanes.is_empty() {
                return Ok(());
            }
            let batch = lanes.iter().map(|&lane| decisions.get(lane)).collect_vec();
            let choices = self.ask(|session, timeout| session.choose(&batch, timeout))?;
            drop(batch);
            for (lane, index) in lanes.into_iter().zip(choices) {
                decisions.answer(lane, index)?;
            }
        }
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        self.ask(|session, timeout| session.forecast(position, timeout))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.pool.idle().0.extend(self.session.take());
    }
}
