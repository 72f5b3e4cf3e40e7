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
    /// The agent's decisions after which a game is given up.
    pub max_steps: Option<u32>,
}

/// One of an environment's games.
#[derive(Clone, Debug)]
pub struct Episode {
    pub(super) seed: u64,
    /// Counts up with each game. It picks the game's dice, and the agent's seat if that rotates.
    pub(super) round: u64,
    /// The dice and the count of pops are those from before the pop that is to be decided on.
    pub dice: Dice,
    pub(super) pops: u32,
    /// The actions that the agent has taken.
    pub(super) steps: u32,
    pub(super) legal: LegalActions,
    /// The option to take on that pop, once it has been chosen.
    pub(super) answer: Option<u8>,
    /// Whose view the observation gives.
    pub seat: Seat,
    pub position: Position,
    /// The pop to decide on, unless the game has ended.
    pub pop: Option<Pop>,
}

/// The seed, round, pops, steps, seat and position of an episode, and whether it waits for an action.
pub type SavedEpisode = (u64, u64, u32, u32, usize, String, bool);

/// What a step gives, for each game.
#[derive(Debug)]
pub struct Step {
    /// The agent's next decision, or the position in which the game ended.
    pub observations: Observations,
    /// 1 for a win, also a team's, -1 for a loss, and otherwise 0.
    pub rewards: Vec<f32>,
    pub terminated: Vec<bool>,
    /// Whether it has just reached the cap on pops or on steps.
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
    pub(super) max_steps: u32,
    /// Where the games of a reset begin, if not at the opening.
    start: Option<Position>,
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
        let (game, max_steps) = (game.clone(), options.max_steps.unwrap_or(u32::MAX));
        let (start, episodes) = (None, Vec::new());
        Ok(Self { game, opponents, seat, max_pops, max_steps, start, batch, encoder, episodes })
    }

    /// Its games. There are none before the first reset, or after an opponent has failed.
    pub fn episodes(&self) -> Result<&[Episode], Error> {
        match &self.episodes[..] {
            [] => Err(Error::failed("no game has begun; call reset() first")),
            episodes => Ok(episodes),
        }
    }

    /// Begins the game at each index from its seed, at an unfinished `start` or else the opening,
    /// and shows those games alone. One with no seed follows on from the last game in its place,
    /// or has a fresh seed if it is the first there.
    pub fn reset(
        &mut self,
        games: &[(usize, Option<u64>)],
        start: Option<Position>,
    ) -> Result<Step, Error> {
        self.start = start;
        let begin = |&(index, seed): &(usize, Option<u64>)| match (seed, self.episodes.get(index)) {
            (None, Some(last)) => self.game_after(last.seed, last.round),
            _ => {
                let seed = seed.unwrap_or_else(fresh_seed);
                self.game_after(seed, seed)
            }
        };
        let begun = games.iter().map(begin).collect();
        let mut all = std::mem::replace(&mut self.episodes, begun);
        let step = self.play();
        self.start = None;
        let step = step?;
        for (&(index, _), episode) in games.iter().zip(self.episodes.drain(..)) {
            match all.get_mut(index) {
                Some(place) => *place = episode,
                None => all.push(episode),
            }
        }
        self.episodes = all;
        Ok(step)
    }

    /// All that another environment with the same arguments needs to [go on](Self::restore) alike.
    pub fn save(&self) -> Vec<SavedEpisode> {
        let save = |&Episode { seed, round, pops, steps, seat, position, pop, .. }| {
            (seed, round, pops, steps, seat.index(), position.to_string(), pop.is_some())
        };
        self.episodes.iter().map(save).collect()
    }

    pub fn restore(&mut self, saved: Vec<SavedEpisode>) -> Result<(), Error> {
        let game = &self.game;
        let restore = |(seed, round, pops, steps, seat, position, is_asked): SavedEpisode| {
            let position = Position::parse(&position, game.rules()).map_err(Error::input)?;
            let (mut dice, seat) =
                (Dice::new(seed, round), game.seats().nth(seat).unwrap_or_default());
            (0..pops).for_each(|_| _ = dice.pop(game));
            let pop = is_asked.then(|| dice.clone().pop(game).0);
            let legal = pop.map(|pop| Observations::new(game, 1).show(0, game, &position, pop));
            let legal = legal.unwrap_or_default();
            Ok(Episode { seed, round, dice, pops, steps, legal, answer: None, seat, position, pop })
        };
        self.episodes = saved.into_iter().map(restore).collect::<Result<_, Error>>()?;
        Ok(())
    }

    /// Takes an action in each game, or begins again where the last step ended one. An illegal
    /// action is an error if `strict`, and then no game moves. Otherwise the first option is played.
    #[inline]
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
            match self.episodes[index] {
                Episode { pop: None, seed, round, .. } => {
                    self.episodes[index] = self.game_after(seed, round)
                }
                _ => self.episodes[index].steps += 1,
            }
        }
        Ok(Step { illegal, ..self.play()? })
    }

    /// The game of `seed` that follows that of `round`, before its first pop. An agent with no
    /// seat of its own is the one to pop in a position that it asked for.
    pub(super) fn game_after(&self, seed: u64, round: u64) -> Episode {
        let (round, position) = (round.wrapping_add(1), self.start.unwrap_or(self.game.opening()));
        let seat = self.seat.or(self.start.map(|start| start.turn().index()));
        let seat = seat.unwrap_or((round % self.game.players() as u64) as usize);
        let seat = self.game.seats().nth(seat).expect("the seat has been checked");
        let (dice, legal) = (Dice::new(seed, round), LegalActions::default());
        Episode {
            seed,
            round,
            dice,
            pops: 0,
            steps: 0,
            legal,
            answer: None,
            seat,
            position,
            pop: None,
        }
    }
}
