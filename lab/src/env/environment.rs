//! What an agent can do with its games: begin them, and take an action in each.

use trouble_bots::Bot;
use trouble_engine::Game;

use super::actions::action_names;
use super::episodes::{Contest, Episode, Episodes, Step};
use crate::matchup::treats_seats_alike;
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
    /// The pops after which a game is given up, if not the usual number.
    pub max_pops: Option<u32>,
}

/// The actions of a step that were illegal.
#[derive(Debug)]
pub struct Illegal {
    /// For each game, whether its action was.
    pub games: Vec<bool>,
    /// What was wrong with the first of them.
    pub first: Error,
}

/// Many games, each of which waits at its agent's next decision.
pub struct Environment(Episodes);

impl Environment {
    /// The `opponents` fill the other seats in their order. With none, agents have every seat.
    pub fn new(game: &Game, opponents: Vec<Box<dyn Bot>>, options: Options) -> Result<Self, Error> {
        let others = game.players() - 1;
        if ![0, others].contains(&opponents.len()) {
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
            (None, false) if !treats_seats_alike(game.rules()) => Some(0),
            (seat, _) => seat,
        };
        let max_pops = options.max_pops.unwrap_or(Matchup::DEFAULT_MAX_POPS);
        Matchup::check_max_pops(max_pops)?;
        Ok(Self(Episodes::new(Contest { game: game.clone(), opponents, seat, max_pops })))
    }

    /// Its games. There are none before the first reset, or after an opponent has failed.
    pub fn episodes(&self) -> Result<&[Episode], Error> {
        match &self.0.all[..] {
            [] => Err(Error::failed("no game has begun; call reset() first")),
            episodes => Ok(episodes),
        }
    }

    /// Begins a game for each seed. One with no seed follows on from the last game in its place,
    /// or has a fresh seed if it is the first there.
    pub fn reset(&mut self, seeds: &[Option<u64>]) -> Result<Step, Error> {
        let Episodes { contest, all, .. } = &mut self.0;
        let mut earlier = std::mem::take(all).into_iter();
        for seed in seeds {
            let mut episode = match (seed, earlier.next()) {
                (None, Some(episode)) => episode,
                _ => Episode::new(&contest.game, seed.unwrap_or_else(fresh_seed)),
            };
            contest.begin(&mut episode);
            all.push(episode);
        }
        self.0.play()
    }

    /// Takes an action in each game, or begins again where the last step ended one. An illegal
    /// action is an error if `strict`, and then no game moves. Otherwise the first option is played.
    pub fn step(
        &mut self,
        actions: &[i64],
        strict: bool,
    ) -> Result<(Step, Option<Illegal>), Error> {
        let (options, illegal) = self.options_of(actions, strict)?;
        let Episodes { contest, all, .. } = &mut self.0;
        for (episode, option) in all.iter_mut().zip(options) {
            match episode.pop {
                Some(_) => episode.answer = Some(option),
                None => contest.begin(episode),
            }
        }
        Ok((self.0.play()?, illegal))
    }

    /// The index of the option that each action stands for.
    fn options_of(
        &self,
        actions: &[i64],
        strict: bool,
    ) -> Result<(Vec<u8>, Option<Illegal>), Error> {
        let (episodes, count) = (self.episodes()?, self.0.all.len());
        if actions.len() != count {
            return Err(Error::input(format!("give an action for each of the {count} games")));
        }
        let known = 0..action_names(&self.0.contest.game).len() as i64;
        let (mut options, mut illegal) = (vec![0; count], None);
        for (index, (episode, &action)) in episodes.iter().zip(actions).enumerate() {
            let Some(pop) = episode.pop else { continue };
            if let Some(option) = episode.legal.option(action) {
                options[index] = option as u8;
                continue;
            }
            let refusal = || {
                let game = if count > 1 { format!("in game {index}, ") } else { String::new() };
                let (position, refusal) = (episode.position, episode.legal.refusal(action));
                Error::input(format!("{game}on the pop {pop} in {position}, {refusal}"))
            };
            if strict || !known.contains(&action) {
                return Err(refusal());
            }
            let first = || Illegal { games: vec![false; count], first: refusal() };
            illegal.get_or_insert_with(first).games[index] = true;
        }
        Ok((options, illegal))
    }
}
