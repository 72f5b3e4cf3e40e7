//! Measures the luck of every pop, on vectors.
//!
//! A pop's luck for a player is their chance after the mover's best option, less the mean of that
//! over every pop. The mean is exact, so luck averages 0 however poor the judge of those chances.

use trouble_bots::Values;
use trouble_engine::{Batch, Ended, Face, Frontier, Game, MAX_NUMBER, MAX_PLAYERS, Outcome};

use super::Observer;
use crate::matchup::{Player, Seats};
use crate::stats::Score;
use crate::{Error, Matchup};

const _: () = assert!(Values::WIN as i64 == Score::WIN);

/// Another observer, and the luck of each seat.
pub(crate) struct WithLuck<O> {
    observer: O,
    game: Game,
    judge: Player,
    positions: Frontier,
    results: Frontier,
    values: Values,
    best: Vec<[u32; Frontier::PARENTS]>,
    /// By face and number, the place of a pop among those of the game.
    places: [[usize; MAX_NUMBER as usize + 1]; Face::ALL.len()],
    /// For each lane and seat, times the ways that the dice can fall, so that it is exact.
    luck: Vec<[i64; MAX_PLAYERS]>,
}

#[derive(Clone, Default)]
pub(crate) struct Lucky<R> {
    pub(super) record: R,
    pub(super) outcome: Outcome,
    /// By seat, in the points of a [`Score`].
    pub(super) luck: [i64; MAX_PLAYERS],
}

impl<O: Observer> Observer for WithLuck<O> {
    type Record = Lucky<O::Record>;

    fn new(matchup: &Matchup, game: &Game) -> Result<Self, Error> {
        let mut places = [[0; _]; _];
        for (place, (pop, _)) in game.pops().iter().enumerate() {
            places[pop.face() as usize][usize::from(pop.number())] = place;
        }
        Ok(Self {
            observer: O::new(matchup, game)?,
            game: game.clone(),
            judge: matchup.judge(game.backend())?.expect("luck is measured only with a judge"),
            positions: Frontier::new(game),
            results: Frontier::new(game),
            values: Values::default(),
            best: vec![[0; Frontier::PARENTS]; game.pops().len() * game.players()],
            places,
            luck: vec![[0; MAX_PLAYERS]; Batch::LANES],
        })
    }

    fn begin(&mut self, lane: usize, kinds: Seats) {
        self.observer.begin(lane, kinds);
        self.luck[lane] = [0; MAX_PLAYERS];
    }

    fn advance(&mut self, batch: &mut Batch) -> Result<Ended, Error> {
        let Self { game, judge, positions, results, values, best, .. } = self;
        let ways = i64::from(game.ways());
        positions.fill_with_games(batch);
        for first in (0..positions.len()).step_by(Frontier::PARENTS) {
            let lanes = results.expand(positions, first);
            judge.judge(results, values)?;
            values.best_by_pop(game, results, best);
            let totals = Values::total_over_pops(game, best);
            for (parent, lane) in lanes.enumerate() {
                let pop = batch.popped(lane);
                let pop = self.places[pop.face() as usize][usize::from(pop.number())];
                let popped = &best[pop * game.players()..][..game.players()];
                for ((luck, popped), totals) in self.luck[lane].iter_mut().zip(popped).zip(&totals)
                {
                    *luck += ways * i64::from(popped[parent]) - i64::from(totals[parent]);
                }
            }
        }
        self.observer.advance(batch)
    }

    fn end(&mut self, lane: usize, outcome: Outcome) -> Self::Record {
        let luck = self.luck[lane].map(|luck| luck / i64::from(self.game.ways()));
        Lucky { record: self.observer.end(lane, outcome), outcome, luck }
    }
}
