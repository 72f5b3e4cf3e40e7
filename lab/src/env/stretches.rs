//! Plays an environment's games from one decision of the agent to the next.
//!
//! A `Batch` plays in lockstep, and these games need different numbers of pops to get there. So
//! each borrows a lane for that stretch alone, and then makes room for the next. It takes its dice
//! along, so it cannot matter which others it is played with. An opponent whose every call is
//! costly ends a stretch too, and is then asked about all its games at once.

use itertools::Itertools;
use trouble_bots::BotError;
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
    #[inline]
    pub(super) fn play(&mut self) -> Result<Step, Error> {
        self.play_stretches().inspect_err(|_| {
            self.batch = Batch::new(&self.game, self.max_pops);
            self.episodes.clear();
        })
    }

    #[inline]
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
        let (mut game_in, mut without_a_decision) = ([0; Batch::LANES], 0);
        // For each owner: the answers to give in some lanes, and the games that it has yet to answer.
        let mut answers: [Vec<(usize, u8)>; MAX_PLAYERS] = Default::default();
        let mut unanswered: [Vec<usize>; MAX_PLAYERS] = Default::default();
        while without_a_decision <= MOST_WITHOUT_A_DECISION {
            while let Some(&lane) = free.last()
                && let Some(index) = waiting.pop()
            {
                let owners = self.owners(self.episodes[index].seat);
                let Episode { position, dice, answer, .. } = &mut self.episodes[index];
                self.batch.start_from(position, lane, dice, owners);
                let owner = usize::from(owners[position.turn().index()]);
                answers[owner].extend(answer.take().map(|option| (lane, option)));
                game_in[lane] = index;
                free.pop();
            }
            if self.batch.is_empty() {
                let most = (0..MAX_PLAYERS).max_by_key(|&owner| unanswered[owner].len());
                let Some(owner) = most.filter(|&it| !unanswered[it].is_empty()) else {
                    return Ok(step);
                };
                waiting = std::mem::take(&mut unanswered[owner]);
                self.ask(owner, &waiting)?;
                continue;
            }

            self.batch.pop();
            for (answers, owner) in answers.iter_mut().zip(AGENT..) {
                let mut asked = self.batch.decisions(owner);
                for (lane, option) in answers.drain(..) {
                    asked.answer(lane, option.into()).expect("the same dice give the same options");
                }
            }
            let mut asked = self.batch.decisions(AGENT);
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
                let lanes =
                    opponent.wants_several_batches().then(|| self.batch.decisions(owner).lanes());
                for lane in lanes.into_iter().flatten() {
                    let episode = &mut self.episodes[game_in[lane]];
                    // A game past the cap keeps its lane, in which it is sure to end.
                    if episode.pops < self.max_pops {
                        (episode.position, episode.dice) =
                            (self.batch.position(lane), self.batch.dice_before_pop(lane));
                        episode.pops += self.batch.retire(lane).pops;
                        unanswered[usize::from(owner)].push(game_in[lane]);
                        free.push(lane);
                    }
                }
                opponent.choose_batch(&mut self.batch.decisions(owner)).map_err(failure)?;
            }
            for lane in self.batch.advance() {
                let index = game_in[lane];
                free.push(lane);
                if let Episode { steps: 0, seed, round, .. } = self.episodes[index] {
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
             play with more pegs, raise max_pops, or begin from another position",
        ))
    }

    /// Has one opponent answer all the `games` that were set aside for it, in one call.
    fn ask(&mut self, owner: usize, games: &[usize]) -> Result<(), Error> {
        let mut batches = Vec::new();
        for games in games.chunks(Batch::LANES) {
            let mut batch = Batch::new(&self.game, self.max_pops);
            for (lane, episode) in games.iter().map(|&at| &self.episodes[at]).enumerate() {
                batch.start_from(&episode.position, lane, &episode.dice, [0; _]);
            }
            batch.pop();
            batches.push(batch);
        }
        let mut asked = batches.iter_mut().map(|batch| batch.decisions(0)).collect_vec();
        self.opponents[owner - 1].choose_batches(&mut asked).map_err(failure)?;
        for ((_, taken), &at) in batches.iter().flat_map(|it| it.taken_options(0)).zip(games) {
            self.episodes[at].answer = Some(taken.option as u8);
        }
        Ok(())
    }

    #[inline]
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
    #[inline]
    fn set_aside(&mut self, lane: usize, index: usize, step: &mut Step) {
        let episode = &mut self.episodes[index];
        (episode.seat, episode.dice) = (episode.position.turn(), self.batch.dice_before_pop(lane));
        episode.pops += self.batch.retire(lane).pops;
        step.truncated[index] = episode.pops >= self.max_pops || episode.steps >= self.max_steps;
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
            (step.terminated[index], step.truncated[index]) =
                (true, episode.steps >= self.max_steps);
        }
    }
}

fn failure(error: BotError) -> Error {
    Error::failed(error).context("an opponent failed")
}
