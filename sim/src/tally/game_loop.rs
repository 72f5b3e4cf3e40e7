//! One thread's game loop: a batch of games, and the bots that sit at it.

use std::ops::Range;

use trouble_engine::{Backend, Batch, Dice};

use super::{Observer, Tally};
use crate::matchup::Player;
use crate::{Error, Matchup};

pub(super) struct GameLoop<'a, O: Observer> {
    matchup: &'a Matchup,
    batch: Batch,
    /// One for each kind of the schedule.
    bots: Vec<Player>,
    observer: O,
    /// Games end out of order, so their records wait here until their blocks are whole.
    records: Vec<O::Record>,
}

impl<'a, O: Observer> GameLoop<'a, O> {
    pub(super) fn new(matchup: &'a Matchup, backend: Backend) -> Result<Self, Error> {
        let game = matchup.game.clone().with_backend(backend);
        let bots = matchup.prepare()?;
        Ok(Self {
            matchup,
            batch: Batch::new(&game, matchup.max_pops),
            bots: bots.iter().map(|bot| bot.player(backend)).collect::<Result<_, _>>()?,
            observer: O::new(&game),
            records: Vec::new(),
        })
    }

    /// Plays and tallies some games, of which the first begins a block.
    pub(super) fn tally<T: Tally<Observer = O>>(&mut self, games: Range<u64>) -> Result<T, Error> {
        let schedule = &self.matchup.schedule;
        let first_block = games.start / schedule.block_size() as u64;
        self.play(first_block, (games.end - games.start) as usize)?;
        let mut tally = T::default();
        tally.add_all(self.matchup, first_block, &self.records);
        Ok(tally)
    }

    fn play(&mut self, first_block: u64, games: usize) -> Result<(), Error> {
        let Self { matchup, batch, bots, observer, records } = self;
        let (schedule, seed) = (&matchup.schedule, matchup.seed);
        records.resize(games, O::Record::default());
        let mut waiting = (0..games).zip(schedule.games_from(first_block));
        let mut refill = |batch: &mut Batch, observer: &mut O, lane: usize| {
            let (game, (block, kinds)) = waiting.next()?;
            batch.start(lane, &Dice::new(seed, block), kinds);
            observer.begin(lane);
            Some(game)
        };

        let mut game_in: [usize; Batch::LANES] =
            std::array::from_fn(|lane| refill(batch, observer, lane).unwrap_or_default());
        let needs_no_asking = !O::WATCHES && bots.iter().all(Player::picks_at_random);
        while !batch.is_empty() {
            let ended = if needs_no_asking {
                batch.play_at_random()
            } else {
                batch.pop();
                for (kind, bot) in bots.iter_mut().enumerate() {
                    bot.answer(batch, kind as u8).map_err(|error| matchup.failed_with(error))?;
                }
                observer.watch(batch);
                batch.advance()
            };
            for lane in ended {
                records[game_in[lane]] = observer.end(lane, batch.retire(lane));
                game_in[lane] = refill(batch, observer, lane).unwrap_or_default();
            }
        }
        Ok(())
    }
}
