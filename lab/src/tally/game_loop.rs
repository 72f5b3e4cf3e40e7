//! One thread's game loop: batches of games, and the bots that sit at them.

use std::ops::Range;

use trouble_engine::{Backend, Batch, Dice};

use super::{Observer, Tally};
use crate::matchup::{Player, Seats};
use crate::{Error, Matchup};

/// The batches for a bot that wants several. Otherwise one is quickest, as it stays in the cache.
const SEVERAL: usize = 8;

pub(crate) struct GameLoop<'a, O: Observer> {
    matchup: &'a Matchup,
    tables: Vec<Table<O>>,
    /// One for each kind of the schedule.
    bots: Vec<Player>,
    /// Games end out of order, so their records wait here until their blocks are whole.
    records: Vec<O::Record>,
}

struct Table<O> {
    batch: Batch,
    observer: O,
    /// The place among the records of the game in each lane.
    game_in: [usize; Batch::LANES],
}

impl<O: Observer> Table<O> {
    #[inline(always)]
    fn start(&mut self, lane: usize, dice: &Dice, kinds: Seats, records: &mut Vec<O::Record>) {
        self.game_in[lane] = records.len();
        // Written in order, the records are in the cache by the time that their games end.
        records.push(O::Record::default());
        self.batch.start(lane, dice, kinds);
        self.observer.begin(lane, kinds);
    }
}

impl<'a, O: Observer> GameLoop<'a, O> {
    pub(crate) fn new(matchup: &'a Matchup, backend: Backend) -> Result<Self, Error> {
        let (game, bots) = (matchup.game.clone().with_backend(backend), matchup.players(backend)?);
        let table = |_| {
            let (batch, observer) = (Batch::new(&game, matchup.max_pops), O::new(matchup, &game)?);
            Ok(Table { batch, observer, game_in: [0; Batch::LANES] })
        };
        let tables = if bots.iter().any(Player::wants_several_batches) { SEVERAL } else { 1 };
        let tables = (0..tables).map(table).collect::<Result<_, Error>>()?;
        Ok(Self { matchup, tables, bots, records: Vec::new() })
    }

    /// Plays and tallies some games, of which the first begins a block.
    pub(crate) fn tally<T: Tally<Observer = O>>(&mut self, games: Range<u64>) -> Result<T, Error> {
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
        let Self { matchup, tables, bots, records } = self;
        let games =
            matchup.schedule.games_from(first_block).take((games.end - games.start) as usize);
        let mut waiting = games.map(|(block, kinds)| (Dice::new(matchup.seed, block), kinds));
        records.clear();
        for table in &mut *tables {
            for (lane, (dice, kinds)) in (0..Batch::LANES).zip(&mut waiting) {
                table.start(lane, &dice, kinds, records);
            }
        }

        let needs_no_asking = !O::WATCHES && bots.iter().all(Player::picks_at_random);
        while tables.iter().any(|table| !table.batch.is_empty()) {
            if !needs_no_asking {
                pop_and_ask(tables, bots).map_err(|error| matchup.failed_with(error))?;
            }
            for table in &mut *tables {
                let ended = match needs_no_asking {
                    true => table.batch.play_at_random(),
                    false => table.observer.advance(&mut table.batch)?,
                };
                for lane in ended {
                    records[table.game_in[lane]] =
                        table.observer.end(lane, table.batch.retire(lane));
                    if let Some((dice, kinds)) = waiting.next() {
                        table.start(lane, &dice, kinds, records);
                    }
                }
            }
        }
        Ok(records)
    }
}

#[inline]
fn pop_and_ask<O>(tables: &mut [Table<O>], bots: &mut [Player]) -> Result<(), Error> {
    tables.iter_mut().for_each(|table| table.batch.pop());
    (0..).zip(bots).try_for_each(|(kind, bot)| match &mut *tables {
        [only] => bot.answer(&mut [only.batch.decisions(kind)]),
        all => bot.answer(&mut Vec::from_iter(all.iter_mut().map(|it| it.batch.decisions(kind)))),
    })
}
