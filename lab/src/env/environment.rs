//! What an agent can do with its games: begin them, and take an action in each.

use trouble_bots::Bot;
use trouble_engine::{Batch, Dice, Game, Pop, Position, Seat};

use super::actions::{LegalActions, action_count};
use super::encoder::Encoder;
use super::observations::Observations;
use crate::seed::fresh_seed;
use crate::{Error, Matchup};

/// Where the agent of an [`Environment`] sits, and how long its games may be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The agent's seat, from 0. By default it takes each in turn, but keeps the first where the
    /// rules treat seats differently, as the first bot of a match does.
    pub seat: Option<usize>,
    /// Whether it takes each seat in turn under any rules.
    pub rotate_seats: bool,
    pub max_pops: Option<u32>,
}

/// One of an environment's games.
#[derive(Clone, Debug)]
pub struct Episode {
    pub(super) seed: u64,
    /// Counts up with each game. It picks the game's dice, and the agent's seat if that rotates.
    pub(super) round: u64,
    /// The dice and the count of pops are those from before the pop that is to be decided on.
    pub(super) dice: Dice,
    pub(super) pops: u32,
    pub(super) legal: LegalActions,
    /// The option to take on that pop, unless the game has yet to reach its first decision.
    pub(super) answer: Option<u8>,
    /// Whose view the observation gives.
    pub seat: Seat,
    pub position: Position,
    /// The pop to decide on, unless the game has ended.
    pub pop: Option<Pop>,
}

/// What a step gives, for each game.
#[derive(Debug)]
pub struct Step {
    /// The agent's next decision, or the position in which the game ended.
    pub observations: Observations,
    /// 1 for a win, also a team's, -1 for a loss, and otherwise 0.
    pub rewards: Vec<f32>,
    pub terminated: Vec<bool>,
    /// Whether it has just reached the cap on pops.
    pub truncated: Vec<bool>,
    /// If any actions were illegal: whether each game's was, and what was wrong with the first.
    pub illegal: Option<(Vec<bool>, Error)>,
}

/// Many games, each of which waits at its agent's next decision.
pub struct Environment {
    pub(super) game: Game,
    pub(super) opponents: Vec<Box<dyn Bot>>,
    /// The agent's seat, if it does not change from game to game.
    seat: Option<usize>,
    pub(super) max_pops: u32,
    pub(super) batch: Batch,
    pub(super) encoder: Encoder,
    pub(super) episodes: Vec<Episode>,
}

impl Environment {
    /// The `opponents` fill the other seats in their order. With none, agents have every seat.
    /// Under teams a single one plays for the other team, and the agent for both of its own seats.
    pub fn new(game: &Game, opponents: Vec<Box<dyn Bot>>, options: Options) -> Result<Self, Error> {
        let others = game.players() - 1;
        if ![0, others, game.teams().count() - 1].contains(&opponents.len()) {
            let message = format!("give one for each of the {others} other seats, or none");
            return Err(Error::input(message).with_fields(&["opponents"]));
        }
        let seat = match (options.seat, options.rotate_seats) {
            (Some(_), true) => {
                let error = Error::input("a seat is either fixed or rotated; keep one");
                return Err(error.with_fields(&["seat", "rotate_seats"]));
            }
            (Some(seat), _) if seat > others => {
                return Err(Error::input(format!("it takes 0 to {others}")).with_fields(&["seat"]));
            }
            (None, false) if !game.rules().treats_seats_alike() => Some(0),
            (seat, _) => seat,
        };
        let max_pops = options.max_pops.unwrap_or(Matchup::DEFAULT_MAX_POPS);
        Matchup::check_max_pops(max_pops)?;
        let (batch, encoder) = (Batch::new(game, max_pops), Encoder::new(game));
        Ok(Self { game: game.clone(), opponents, seat, max_pops, batch, encoder, episodes: vec![] })
    }

    /// Its games. There are none before the first reset, or after an opponent has failed.
    pub fn episodes(&self) -> Result<&[Episode], Error> {
        match &self.episodes[..] {
            [] => Err(Error::failed("no game has begun; call reset() first")),
            episodes => Ok(episodes),
        }
    }

    /// Begins a game for each seed. One with no seed follows on from the last game in its place,
    /// or has a fresh seed if it is the first there.
    pub fn reset(&mut self, seeds: &[Option<u64>]) -> Result<Step, Error> {
        let begin = |(index, seed): (usize, &Option<u64>)| match (seed, self.episodes.get(index)) {
            (None, Some(last)) => self.game_after(last.seed, last.round),
            _ => {
                let seed = seed.unwrap_or_else(fresh_seed);
                self.game_after(seed, seed)
            }
        };
        self.episodes = seeds.iter().enumerate().map(begin).collect();
        self.play()
    }

    /// Takes an action in each game, or begins again where the last step ended one. An illegal
    /// action is an error if `strict`, and then no game moves. Otherwise the first option is played.
    pub fn step(&mut self, actions: &[i64], strict: bool) -> Result<Step, Error> {
        let count = self.episodes()?.len();
        if actions.len() != count {
            return Err(Error::input(format!("give an action for each of the {count} games")));
        }
        let mut illegal = None;
        for (index, (episode, &action)) in self.episodes.iter_mut().zip(actions).enumerate() {
            let (Some(pop), option) = (episode.pop, episode.legal.option(action)) else { continue };
            episode.answer = Some(option.unwrap_or(0) as u8);
            let refusal = || {
                let game = if count > 1 { format!("in game {index}, ") } else { String::new() };
                let (position, refusal) =
                    (episode.position, episode.legal.refusal(&self.game, action));
                Error::input(format!("{game}on the pop {pop} in {position}, {refusal}"))
            };
            if option.is_none() {
                if strict || !(0..action_count(&self.game) as i64).contains(&action) {
                    return Err(refusal());
                }
                illegal.get_or_insert_with(|| (vec![false; count], refusal())).0[index] = true;
            }
        }
        for index in 0..count {
            if let Episode { pop: None, seed, round, .. } = self.episodes[index] {
                self.episodes[index] = self.game_after(seed, round);
            }
        }
        Ok(Step { illegal, ..self.play()? })
    }

    /// The game of `seed` that follows that of `round`, before its first pop.
    pub(super) fn game_after(&self, seed: u64, round: u64) -> Episode {
        let (round, position) = (round.wrapping_add(1), self.game.opening());
        let seat = self.seat.unwrap_or((round % self.game.players() as u64) as usize);
        let seat = self.game.seats().nth(seat).expect("the seat has been checked");
        let (dice, legal) = (Dice::new(seed, round), LegalActions::default());
        Episode { seed, round, dice, pops: 0, legal, answer: None, seat, position, pop: None }
    }
}
