//! Many games, each of which waits at its agent's next decision.
//!
//! A `Batch` plays in lockstep, and these games need different numbers of pops to get there. So
//! each borrows a lane for that stretch alone, and then makes room for the next. It takes its dice
//! along, so it cannot matter which others it is played with.

use trouble_sim::bots::{Bot, BotError};
use trouble_sim::engine::{Batch, Dice, Game, MAX_PLAYERS, Pop, Position, Seat};

use crate::actions::Menu;
use crate::observation::Observations;
use crate::reader::{Reader, Shown};

/// The owner of the agents' seats. Opponent `i` is owner `i + 1`.
const AGENT: u8 = 0;
/// After so many games in a row that ended before any decision, none is expected.
const MOST_WITHOUT_A_DECISION: u32 = 2000;

/// Why games could not go on.
pub(crate) enum Fault {
    Opponent(BotError),
    NoDecisions,
}

/// The game of one environment.
#[derive(Clone)]
pub(crate) struct Episode {
    seed: u64,
    /// Counts up with each game, which has the dice of that block, and takes the agent round the table.
    round: u64,
    /// From before the pop that is to be decided on, like the position and the count of pops.
    dice: Dice,
    pops: u32,
    /// The option to take on that pop, unless the game has yet to reach its first decision.
    answer: Option<u8>,
    /// Whose view the observation gives.
    pub(crate) seat: Seat,
    pub(crate) position: Position,
    /// The pop to decide on, unless the game has ended.
    pub(crate) pop: Option<Pop>,
    pub(crate) menu: Menu,
}

/// What a step gives, for each game.
pub(crate) struct Step {
    pub(crate) observations: Observations,
    pub(crate) rewards: Vec<f32>,
    pub(crate) terminated: Vec<bool>,
    pub(crate) truncated: Vec<bool>,
}

/// Who plays, and for how long.
pub(crate) struct Table {
    pub(crate) game: Game,
    /// In the other seats, in this order. With none, agents have every seat.
    pub(crate) opponents: Vec<Box<dyn Bot>>,
    /// The agent's seat, if it does not change from game to game.
    pub(crate) seat: Option<usize>,
    pub(crate) max_pops: u32,
}

impl Table {
    fn begin(&self, episode: &mut Episode) {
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

pub(crate) struct Episodes {
    table: Table,
    batch: Batch,
    reader: Reader,
    all: Vec<Episode>,
    without_a_decision: u32,
}

impl Episodes {
    pub(crate) fn new(table: Table) -> Self {
        let batch = Batch::new(&table.game, table.max_pops);
        let reader = Reader::new(&table.game);
        Self { table, batch, reader, all: Vec::new(), without_a_decision: 0 }
    }

    /// There are none before the first reset, or after a fault.
    pub(crate) fn all(&self) -> &[Episode] {
        &self.all
    }

    /// Begins a game for each seed. Where one is missing, that game's dice go on.
    pub(crate) fn reset(&mut self, seeds: &[Option<u64>]) -> Result<Step, Fault> {
        let opening = self.table.game.opening();
        let fresh = |seed| Episode {
            seed,
            round: seed,
            dice: Dice::new(seed, seed),
            pops: 0,
            answer: None,
            seat: opening.turn(),
            position: opening,
            pop: None,
            menu: Menu::default(),
        };
        self.all.resize_with(seeds.len(), || fresh(rand::random()));
        for (episode, seed) in self.all.iter_mut().zip(seeds) {
            if let Some(seed) = *seed {
                *episode = fresh(seed);
            }
            self.table.begin(episode);
        }
        self.play()
    }

    /// Takes the option at each game's index, or begins again where the last step ended a game.
    pub(crate) fn step(&mut self, options: &[u8]) -> Result<Step, Fault> {
        for (episode, &option) in self.all.iter_mut().zip(options) {
            match episode.pop {
                Some(_) => episode.answer = Some(option),
                None => self.table.begin(episode),
            }
        }
        self.play()
    }

    fn play(&mut self) -> Result<Step, Fault> {
        let count = self.all.len();
        let mut step = Step {
            observations: Observations::new(&self.table.game, count),
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        self.without_a_decision = 0;
        self.play_stretches(&mut step).map(|()| step).inspect_err(|_| {
            self.batch = Batch::new(&self.table.game, self.table.max_pops);
            self.all.clear();
        })
    }

    fn play_stretches(&mut self, step: &mut Step) -> Result<(), Fault> {
        let mut waiting: Vec<usize> = (0..self.all.len()).rev().collect();
        let mut free: Vec<usize> = (0..Batch::LANES.min(self.all.len())).rev().collect();
        let (mut game_in, mut answers) = ([0; Batch::LANES], Vec::new());
        loop {
            while let Some(&lane) = free.last()
                && let Some(index) = waiting.pop()
            {
                let Episode { position, dice, seat, answer, .. } = &self.all[index];
                self.batch.start_from(position, lane, dice, self.table.owners(*seat));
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
            self.reader.read(&mut asked, &mut step.observations, |lane| game_in[lane]);
            for lane in asked.lanes() {
                self.set_aside(lane, step);
                free.push(lane);
            }
            for (opponent, owner) in self.table.opponents.iter_mut().zip(AGENT + 1..) {
                opponent.choose_batch(&mut self.batch.decisions(owner)).map_err(Fault::Opponent)?;
            }
            for lane in self.batch.advance() {
                let (index, episode) = (game_in[lane], &mut self.all[game_in[lane]]);
                episode.position = self.batch.position(lane);
                episode.pops += self.batch.retire(lane).pops;
                free.push(lane);
                if episode.answer.is_none() {
                    // An episode needs a first observation, and this game had none.
                    self.table.begin(episode);
                    self.without_a_decision += 1;
                    waiting.push(index);
                } else {
                    self.end(index, step);
                }
            }
            if self.without_a_decision > MOST_WITHOUT_A_DECISION {
                return Err(Fault::NoDecisions);
            }
        }
    }

    /// Takes a game out of its lane, at the agent's decision.
    fn set_aside(&mut self, lane: usize, step: &mut Step) {
        let &Shown { index, ref position, pop, menu, .. } = self.reader.shown(lane);
        let episode = &mut self.all[index];
        (episode.position, episode.seat, episode.menu) = (*position, position.turn(), menu);
        episode.dice = self.batch.dice_before_pop(lane);
        episode.pops += self.batch.retire(lane).pops;
        step.truncated[index] = episode.pops >= self.table.max_pops;
        episode.pop = (!step.truncated[index]).then_some(pop);
        self.without_a_decision = 0;
    }

    /// A stretch may run past the cap on pops, and then its winner does not count.
    fn end(&mut self, index: usize, step: &mut Step) {
        let episode = &mut self.all[index];
        episode.pop = None;
        step.observations.show_only(index, &episode.position, episode.seat);
        match episode.position.winner().filter(|_| episode.pops <= self.table.max_pops) {
            Some(winner) => {
                step.rewards[index] = if winner == episode.seat { 1.0 } else { -1.0 };
                step.terminated[index] = true;
            }
            None => step.truncated[index] = true,
        }
    }
}
