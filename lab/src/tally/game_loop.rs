//! One thread's game loop: batches of games, and the bots that sit at them.

use std::ops::Range;

use trouble_engine::{Backend, Batch, Dice, Game};

use super::{Observer, Tally};
use crate::matchup::{Player, Seats};
use crate::{Error, Matchup};

/// The batches, for each player, where a bot wants several. They give it over a thousand
/// decisions at once, though it has a choice in few lanes. Otherwise one batch is quickest, as it
/// stays in the cache.
const SEVERAL: usize = 64;
/// With several batches, so many times the usual records are kept, so that their lanes stay full.
const MORE_RECORDS: usize = 36;

pub(crate) struct GameLoop<'a, O: Observer> {
    matchup: &'a Matchup,
    game: Game,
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
    /// Whether it has popped, and waits for a bot that answers several batches at once.
    waits: bool,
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

    #[inline]
    fn pop_and_ask(&mut self, bots: &mut [Player]) -> Result<(), Error> {
        self.batch.pop();
        for (kind, bot) in (0..).zip(bots) {
            let mut asked = self.batch.decisions(kind);
            match bot.wants_several_batches() {
                true => self.waits |= asked.lanes().next().is_some(),
                false => bot.answer(std::slice::from_mut(&mut asked))?,
            }
        }
        Ok(())
    }
}

impl<'a, O: Observer> GameLoop<'a, O> {
    pub(crate) fn new(matchup: &'a Matchup, backend: Backend) -> Result<Self, Error> {
        let (game, bots) = (matchup.game.clone().with_backend(backend), matchup.players(backend)?);
        Ok(Self { matchup, game, tables: Vec::new(), bots, records: Vec::new() })
    }

    fn most_tables(&self) -> usize {
        let several = SEVERAL * self.game.players();
        if self.bots.iter().any(Player::wants_several_batches) { several } else { 1 }
    }

    /// Plays and tallies some games, of which the first begins a block.
    pub(crate) fn tally<T: Tally<Observer = O>>(&mut self, games: Range<u64>) -> Result<T, Error> {
        let (matchup, mut tally) = (self.matchup, T::default());
        let at_once = O::MOST_RECORDS * self.most_tables().min(MORE_RECORDS);
        for first in games.clone().step_by(at_once) {
            let records = self.play(first..games.end.min(first + at_once as u64))?;
            tally.add_all(matchup, first / matchup.schedule.block_size() as u64, records);
        }
        Ok(tally)
    }

    /// The record of each of those games.
    pub(crate) fn play(&mut self, games: Range<u64>) -> Result<&[O::Record], Error> {
        let first_block = games.start / self.matchup.schedule.block_size() as u64;
        let (count, most) = ((games.end - games.start) as usize, self.most_tables());
        let Self { matchup, game, tables, bots, records } = self;
        while tables.len() < count.div_ceil(Batch::LANES).min(most) {
            let (batch, observer) = (Batch::new(game, matchup.max_pops), O::new(matchup, game)?);
            tables.push(Table { batch, observer, game_in: [0; Batch::LANES], waits: false });
        }
        let games = matchup.schedule.games_from(first_block).take(count);
        let mut waiting = games.map(|(block, kinds)| (Dice::new(matchup.seed, block), kinds));
        records.clear();
        for table in &mut *tables {
            for (lane, (dice, kinds)) in (0..Batch::LANES).zip(&mut waiting) {
                table.start(lane, &dice, kinds, records);
            }
        }

        let needs_no_asking = !O::WATCHES && bots.iter().all(Player::picks_at_random);
        loop {
            for table in &mut *tables {
                while !table.batch.is_empty() {
                    if !needs_no_asking && !std::mem::take(&mut table.waits) {
                        table.pop_and_ask(bots).map_err(|error| matchup.failed_with(error))?;
                    }
                    let ended = match needs_no_asking {
                        _ if table.waits => break,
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
            if !tables.iter().any(|table| table.waits) {
                return Ok(records);
            }
            for (kind, bot) in (0..).zip(&mut *bots).filter(|it| it.1.wants_several_batches()) {
                let mut all = Vec::from_iter(tables.iter_mut().map(|it| it.batch.decisions(kind)));
                bot.answer(&mut all).map_err(|error| matchup.failed_with(error))?;
            }
        }
    }
}
