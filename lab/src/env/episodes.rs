//! Many games, each of which waits at its agent's next decision.
//!
//! A `Batch` plays in lockstep, and these games need different numbers of pops to get there. So
//! each borrows a lane for that stretch alone, and then makes room for the next. It takes its dice
//! along, so it cannot matter which others it is played with.

use trouble_bots::Bot;
use trouble_engine::{Batch, Dice, Game, MAX_PLAYERS, Pop, Position, Seat};

use super::actions::LegalActions;
use super::encoder::{Encoder, Shown};
use super::observations::Observations;
use crate::Error;

/// The owner of the agents' seats. Opponent `i` is owner `i + 1`.
const AGENT: u8 = 0;
/// After so many games in a row that ended before any decision, none is expected.
const MOST_WITHOUT_A_DECISION: u32 = 2000;

/// One of an environment's games.
#[derive(Clone, Debug)]
pub struct Episode {
    seed: u64,
    /// Counts up with each game. It picks the game's dice, and the agent's seat if that rotates.
    round: u64,
    /// The dice and the count of pops are those from before the pop that is to be decided on.
    dice: Dice,
    pops: u32,
    /// The option to take on that pop, unless the game has yet to reach its first decision.
    pub(super) answer: Option<u8>,
    /// Whose view the observation gives.
    pub seat: Seat,
    /// The position before the pop.
    pub position: Position,
    /// The pop to decide on, unless the game has ended.
    pub pop: Option<Pop>,
    /// The actions that the pop allows.
    pub legal: LegalActions,
}

impl Episode {
    /// A run of games from this seed, of which none has begun.
    pub(super) fn new(game: &Game, seed: u64) -> Self {
        Self {
            seed,
            round: seed,
            dice: Dice::new(seed, seed),
            pops: 0,
            answer: None,
            seat: game.opening().turn(),
            position: game.opening(),
            pop: None,
            legal: LegalActions::default(),
        }
    }
}

/// What a step gives, for each game.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The agent's next decision, or the position in which the game ended.
    pub observations: Observations,
    /// 1 for a win, -1 for a loss, and otherwise 0.
    pub rewards: Vec<f32>,
    /// Whether the game has just been won.
    pub terminated: Vec<bool>,
    /// Whether it has just reached the cap on pops.
    pub truncated: Vec<bool>,
}

/// Who plays, and for how long.
pub(super) struct Contest {
    pub(super) game: Game,
    /// In the other seats, in this order. With none, agents have every seat.
    pub(super) opponents: Vec<Box<dyn Bot>>,
    /// The agent's seat, if it does not change from game to game.
    pub(super) seat: Option<usize>,
    pub(super) max_pops: u32,
}

impl Contest {
    pub(super) fn begin(&self, episode: &mut Episode) {
        episode.round = episode.round.wrapping_add(1);
        let seat = self.seat.unwrap_or((episode.round % self.game.players() as u64) as usize);
        episode.seat = self.game.seats().nth(seat).expect("the seat has been checked");
        (episode.position, episode.pops, episode.answer) = (self.game.opening(), 0, None);
        episode.dice = Dice::new(episode.seed, episode.round);
    }

    fn owners(&self, agent: Seat) -> [u8; MAX_PLAYERS] {
        std::array::from_fn(|seat| match seat {
            _ if seat == agent.index() || self.opponents.is_empty() => AGENT,
            _ => (seat + usize::from(seat < agent.index())) as u8,
        })
    }
}

pub(super) struct Episodes {
    pub(super) contest: Contest,
    batch: Batch,
    encoder: Encoder,
    /// There are none before the first reset, or after an error.
    pub(super) all: Vec<Episode>,
    without_a_decision: u32,
}

impl Episodes {
    pub(super) fn new(contest: Contest) -> Self {
        let batch = Batch::new(&contest.game, contest.max_pops);
        let encoder = Encoder::new(&contest.game);
        Self { contest, batch, encoder, all: Vec::new(), without_a_decision: 0 }
    }

    /// Plays each game on to its agent's next decision, or to its end.
    pub(super) fn play(&mut self) -> Result<Step, Error> {
        let count = self.all.len();
        let mut step = Step {
            observations: Observations::new(&self.contest.game, count),
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        self.without_a_decision = 0;
        self.play_stretches(&mut step).map(|()| step).inspect_err(|_| {
            self.batch = Batch::new(&self.contest.game, self.contest.max_pops);
            self.all.clear();
        })
    }

    fn play_stretches(&mut self, step: &mut Step) -> Result<(), Error> {
        let mut waiting: Vec<usize> = (0..self.all.len()).rev().collect();
        let mut free: Vec<usize> = (0..Batch::LANES.min(self.all.len())).rev().collect();
        let (mut game_in, mut answers) = ([0; Batch::LANES], Vec::new());
        loop {
            while let Some(&lane) = free.last()
                && let Some(index) = waiting.pop()
            {
                let Episode { position, dice, seat, answer, .. } = &self.all[index];
                self.batch.start_from(position, lane, dice, self.contest.owners(*seat));
                answers.extend(answer.map(|option| (lane, option)));
                game_in[lane] = index;
                free.pop();
            }
            if self.batch.is_empty() {
                return Ok(());
            }

            self.batch.pop();
            let mut asked = self.batch.decisions(AGENT);
            for (lane, option) in answers.drain(..) {
                asked.answer(lane, option.into()).expect("the same dice give the same options");
            }
            self.encoder.show(&mut asked, &mut step.observations, |lane| game_in[lane]);
            for lane in asked.lanes() {
                self.set_aside(lane, step);
                free.push(lane);
            }
            for (opponent, owner) in self.contest.opponents.iter_mut().zip(AGENT + 1..) {
                let chosen = opponent.choose_batch(&mut self.batch.decisions(owner));
                chosen.map_err(|error| Error::failed(error).context("an opponent failed"))?;
            }
            for lane in self.batch.advance() {
                let (index, episode) = (game_in[lane], &mut self.all[game_in[lane]]);
                episode.position = self.batch.position(lane);
                episode.pops += self.batch.retire(lane).pops;
                free.push(lane);
                if episode.answer.is_none() {
                    // An episode needs a first observation, and this game had none.
                    self.contest.begin(episode);
                    self.without_a_decision += 1;
                    waiting.push(index);
                } else {
                    self.end(index, step);
                }
            }
            if self.without_a_decision > MOST_WITHOUT_A_DECISION {
                return Err(Error::input(
                    "these games end before the agent has anything to choose; \
                     play with more pegs, or raise max_pops",
                ));
            }
        }
    }

    /// Takes a game out of its lane, at the agent's decision.
    fn set_aside(&mut self, lane: usize, step: &mut Step) {
        let &Shown { index, ref position, pop, legal, .. } = self.encoder.shown(lane);
        let episode = &mut self.all[index];
        (episode.position, episode.seat, episode.legal) = (*position, position.turn(), legal);
        episode.dice = self.batch.dice_before_pop(lane);
        episode.pops += self.batch.retire(lane).pops;
        step.truncated[index] = episode.pops >= self.contest.max_pops;
        episode.pop = (!step.truncated[index]).then_some(pop);
        self.without_a_decision = 0;
    }

    /// Ends a game. The cap is only checked between decisions, so a win after it does not count.
    fn end(&mut self, index: usize, step: &mut Step) {
        let episode = &mut self.all[index];
        episode.pop = None;
        step.observations.show_only(index, &episode.position, episode.seat);
        match episode.position.winner().filter(|_| episode.pops <= self.contest.max_pops) {
            Some(winner) => {
                step.rewards[index] = if winner == episode.seat { 1.0 } else { -1.0 };
                step.terminated[index] = true;
            }
            None => step.truncated[index] = true,
        }
    }
}
