//! Plays an environment's games from one decision of the agent to the next.
//!
//! A `Batch` plays in lockstep, and these games need different numbers of pops to get there. So
//! each borrows a lane for that stretch alone, and then makes room for the next. It takes its dice
//! along, so it cannot matter which others it is played with.

use trouble_engine::{Batch, MAX_PLAYERS, Seat};

use super::environment::{Environment, Episode, Step};
use super::observations::Observations;
use crate::Error;

/// The owner of the agents' seats. Opponent `i` is owner `i + 1`.
const AGENT: u8 = 0;
/// After so many games in a row that ended before any decision, none is expected.
const MOST_WITHOUT_A_DECISION: u32 = 2000;

impl Environment {
    /// Plays each game on to its agent's next decision, or to its end.
    pub(super) fn play(&mut self) -> Result<Step, Error> {
        self.play_stretches().inspect_err(|_| {
            self.batch = Batch::new(&self.game, self.max_pops);
            self.episodes.clear();
        })
    }

    fn play_stretches(&mut self) -> Result<Step, Error> {
        let count = self.episodes.len();
        let mut step = Step {
            observations: Observations::new(&self.game, count),
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
            illegal: None,
        };
        let mut waiting: Vec<usize> = (0..count).rev().collect();
        let mut free: Vec<usize> = (0..Batch::LANES.min(count)).rev().collect();
        let (mut game_in, mut answers, mut without_a_decision) = ([0; Batch::LANES], Vec::new(), 0);
        while without_a_decision <= MOST_WITHOUT_A_DECISION {
            while let Some(&lane) = free.last()
                && let Some(index) = waiting.pop()
            {
                let Episode { position, dice, seat, answer, .. } = &self.episodes[index];
                self.batch.start_from(position, lane, dice, self.owners(*seat));
                answers.extend(answer.map(|option| (lane, option)));
                game_in[lane] = index;
                free.pop();
            }
            if self.batch.is_empty() {
                return Ok(step);
            }

            self.batch.pop();
            let mut asked = self.batch.decisions(AGENT);
            for (lane, option) in answers.drain(..) {
                asked.answer(lane, option.into()).expect("the same dice give the same options");
            }
            self.encoder.show(&mut asked, &mut step.observations, |lane, position, pop, legal| {
                let episode = &mut self.episodes[game_in[lane]];
                (episode.position, episode.pop, episode.legal) = (*position, Some(pop), legal);
                game_in[lane]
            });
            for lane in asked.lanes() {
                self.set_aside(lane, game_in[lane], &mut step);
                free.push(lane);
                without_a_decision = 0;
            }
            for (opponent, owner) in self.opponents.iter_mut().zip(AGENT + 1..) {
                let chosen = opponent.choose_batch(&mut self.batch.decisions(owner));
                chosen.map_err(|error| Error::failed(error).context("an opponent failed"))?;
            }
            for lane in self.batch.advance() {
                let index = game_in[lane];
                free.push(lane);
                if let Episode { answer: None, seed, round, .. } = self.episodes[index] {
                    // An episode needs a first observation, and this game had none.
                    self.batch.retire(lane);
                    self.episodes[index] = self.game_after(seed, round);
                    without_a_decision += 1;
                    waiting.push(index);
                } else {
                    self.end(lane, index, &mut step);
                }
            }
        }
        Err(Error::input(
            "these games end before the agent has anything to choose; \
             play with more pegs, or raise max_pops",
        ))
    }

    fn owners(&self, agent: Seat) -> [u8; MAX_PLAYERS] {
        std::array::from_fn(|seat| match self.opponents.len() {
            0 => AGENT,
            // The agent and its opponent sit in turn, each in one seat or in both of a team.
            1 => ((seat ^ agent.index()) & 1) as u8,
            _ if seat == agent.index() => AGENT,
            _ => (seat + usize::from(seat < agent.index())) as u8,
        })
    }

    /// Takes a game out of its lane, at the agent's decision.
    fn set_aside(&mut self, lane: usize, index: usize, step: &mut Step) {
        let episode = &mut self.episodes[index];
        (episode.seat, episode.dice) = (episode.position.turn(), self.batch.dice_before_pop(lane));
        episode.pops += self.batch.retire(lane).pops;
        step.truncated[index] = episode.pops >= self.max_pops;
        episode.pop.take_if(|_| step.truncated[index]);
    }

    /// Ends a game. The cap is only checked between decisions, so a win after it does not count.
    fn end(&mut self, lane: usize, index: usize, step: &mut Step) {
        let episode = &mut self.episodes[index];
        (episode.position, episode.pop) = (self.batch.position(lane), None);
        episode.pops += self.batch.retire(lane).pops;
        step.observations.show_only(index, &episode.position, episode.seat);
        let winners = episode.position.winners();
        if winners.is_empty() || episode.pops > self.max_pops {
            step.truncated[index] = true;
        } else {
            step.rewards[index] = if winners.contains(episode.seat) { 1.0 } else { -1.0 };
            step.terminated[index] = true;
        }
    }
}
