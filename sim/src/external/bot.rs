//! The bot that asks a program, and the processes that wait between one match-up and the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
use trouble_bots::{Bot, BotError, Factory, Forecast, Strategy};
use trouble_engine::{Decision, Decisions, Position};
use trouble_lab::protocol::Hello;

use super::External;
use super::session::Session;

/// Each set of parameters needs processes of its own, and no more than so many wait.
const MOST_IDLE: usize = 16;

impl External {
    /// The strategy that runs it, and gives it `timeout` to start and for each answer.
    pub fn strategy(&self, timeout: Duration) -> Strategy {
        let summary = format!("Asks the program `{}`.", self.command);
        let pool = Arc::new(Pool { program: self.clone(), timeout, idle: Mutex::default() });
        let revision = self.revision();
        let strategy = Strategy::shared(self.name(), &summary, move |game, arguments| {
            let (pool, hello) = (Arc::clone(&pool), Hello::new(game, arguments.undeclared()));
            let factory = Factory::new(move |_| {
                let session = Some(pool.take(&hello)?);
                Ok(Client { pool: Arc::clone(&pool), hello: hello.clone(), session, timeout })
            });
            Ok(factory.with_revision(revision))
        });
        strategy.taking_any().reading(self.files())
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
    fn take(&self, hello: &Hello) -> Result<Session, BotError> {
        let mut idle = self.idle();
        if let Some(index) = idle.0.iter().position(|session| session.hello == *hello) {
            return Ok(idle.0.remove(index));
        }
        // Once the run has moved on to other rules, those that wait are of no more use.
        let has_moved_on = idle.0.iter().any(|session| !session.hello.is_for_game_of(hello));
        let kept = if has_moved_on { 0 } else { idle.0.len().min(MOST_IDLE) };
        let oldest = ..idle.0.len() - kept;
        let stale = Idle(idle.0.drain(oldest).collect());
        drop((idle, stale));
        Session::open(&self.program, hello.clone(), self.timeout)
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Idle {
    /// All are asked to exit before any is waited for.
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|session| _ = session.process.hang_up());
    }
}

struct Client {
    pool: Arc<Pool>,
    hello: Hello,
    /// None after a failure, until it is asked again.
    session: Option<Session>,
    timeout: Duration,
}

impl Client {
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Session, Duration) -> Result<T, BotError>,
    ) -> Result<T, BotError> {
        let mut session = self.session.take().map_or_else(|| self.pool.take(&self.hello), Ok)?;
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
            let limit = self.session.as_ref().map_or(1, |session| session.batch_limit);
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
