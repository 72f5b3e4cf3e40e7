//! One thread's game loop: a batch of games, and the bots that sit at it.

use std::ops::Range;

use trouble_engine::{Backend, Batch, Dice};

use super::{Observer, Tally};
use crate::matchup::Player;
use crate::{Error, Matchup};

pub(crate) struct GameLoop<'a, O: Observer> {
    matchup: &'a Matchup,
    batch: Batch,
    /// One for each kind of the schedule.
    bots: Vec<Player>,
    observer: O,
    /// Games end out of order, so their records wait here until their blocks are whole.
    records: Vec<O::Record>,
}

impl<'a, O: Observer> GameLoop<'a, O> {
    pub(crate) fn new(matchup: &'a Matchup, backend: Backend) -> Result<Self, Error> {
        let game = matchup.game.clone().with_backend(backend);
        Ok(Self {
            matchup,
            batch: Batch::new(&game, matchup.max_pops),
            bots: matchup.players(backend)?,
            observer: O::new(matchup, &game)?,
            records: Vec::new(),
        })
    }

    /// Plays and tallies some games, of which the first begins a block.
    pub(super) fn tally<T: Tally<Observer = O>>(&mut self, games: Range<u64>) -> Result<T, Error> {
        let (matchup, mut tally) = (self.matchup, T::default());
        for first in games.clone().step_by(O::MOST_RECORDS) {
            let records = self.play(first..games.end.min(first + O::MOST_RECORDS as u64))?;
            tally.add_all(matchup, first / matchup.schedule.block_size() as u64, records);
        }
        Ok(tally)
    }

    /// The record of each of those games.
    pub(crate) fn play(&mut self, games: Range<u64>) -> Result<&[O::Record], Error> {
        let first_block = games.start / self.matchup.schedule.block_size() as u64;
        let games = (games.end - games.start) as usize;
        let Self { matchup, batch, bots, observer, records } = self;
        let (schedule, seed) = (&matchup.schedule, matchup.seed);
        records.clear();
        let mut waiting = (0..games).zip(schedule.games_from(first_block));
        let mut refill = |batch: &mut Batch, observer: &mut O, records: &mut Vec<_>, lane| {
            let (game, (block, kinds)) = waiting.next()?;
            // Written in order, the records are in the cache by the time that their games end.
            records.push(O::Record::default());
            batch.start(lane, &Dice::new(seed, block), kinds);
            observer.begin(lane, kinds);
            Some(game)
        };

        let mut game_in: [usize; Batch::LANES] =
            std::array::from_fn(|lane| refill(batch, observer, records, lane).unwrap_or_default());
        let needs_no_asking = !O::WATCHES && bots.iter().all(Player::picks_at_random);
        while !batch.is_empty() {
            let ended = if needs_no_asking {
                batch.play_at_random()
            } else {
                batch.pop();
                for (kind, bot) in bots.iter_mut().enumerate() {
                    bot.answer(batch, kind as u8).map_err(|error| matchup.failed_with(error))?;
                }
                observer.advance(batch)?
            };
            for lane in ended {
                records[game_in[lane]] = observer.end(lane, batch.retire(lane));
                game_in[lane] = refill(batch, observer, records, lane).unwrap_or_default();
            }
        }
        Ok(records)
    }
}
