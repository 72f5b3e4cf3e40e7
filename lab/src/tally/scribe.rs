//! Notes the choices of each game, with what a judge makes of their options if there is one.

use trouble_bots::Values;
use trouble_engine::{
    Batch, Ended, Frontier, Game, MAX_OPTIONS, Move, Outcome, Position, TakenOption,
};

use super::Observer;
use crate::matchup::{Noted, Player, Seats};
use crate::{Error, Matchup};

/// The first bot's choices at every so many pops are also judged with and without the shield.
const SHIELD_STEP: u32 = 5;
/// A frontier has room for the positions of so many choices.
const AT_ONCE: usize = Frontier::CAPACITY / (MAX_OPTIONS + 2);

/// The choices of a game, in order.
#[derive(Clone, Default)]
pub(crate) struct NotedGame {
    pub(crate) outcome: Outcome,
    pub(crate) choices: Vec<NotedChoice>,
}

/// A choice, with what the judge makes of it.
#[derive(Clone)]
pub struct NotedChoice {
    pub choice: TakenOption,
    /// Its player's chance after each option, out of [`Values::WIN`]. With no judge, all are 0.
    pub values: [u32; MAX_OPTIONS],
    /// What holding the shield would add for them, if that was judged.
    pub(super) shield: Option<i32>,
}

pub(crate) struct Scribe {
    game: Game,
    noted: Noted,
    judge: Option<Player>,
    positions: Frontier,
    values: Values,
    /// For each lane, the kinds of its bots and the choices so far.
    lanes: Vec<(Seats, Vec<NotedChoice>)>,
}

impl Observer for Scribe {
    type Record = NotedGame;
    const MOST_RECORDS: usize = 24 * 64;

    fn new(matchup: &Matchup, game: &Game) -> Result<Self, Error> {
        Ok(Self {
            game: game.clone(),
            noted: matchup.noted,
            judge: matchup.judge(game.backend())?,
            positions: Frontier::new(game),
            values: Values::default(),
            lanes: vec![Default::default(); Batch::LANES],
        })
    }

    fn begin(&mut self, lane: usize, kinds: Seats) {
        self.lanes[lane].0 = kinds;
    }

    fn advance(&mut self, batch: &mut Batch) -> Result<Ended, Error> {
        let made = batch.taken_options(if self.noted == Noted::EveryPop { 1 } else { 2 });
        let is_noted = |(lane, choice): &(usize, TakenOption)| {
            self.noted != Noted::OfFirstBot
                || self.lanes[*lane].0[choice.position.turn().index()] == 0
        };
        let note =
            |(lane, choice)| (lane, NotedChoice { choice, values: [0; MAX_OPTIONS], shield: None });
        let mut choices: Vec<_> = made.filter(is_noted).map(note).collect();
        choices.chunks_mut(AT_ONCE).try_for_each(|choices| self.judge(choices))?;
        choices.into_iter().for_each(|(lane, it)| self.lanes[lane].1.push(it));
        Ok(batch.advance())
    }

    fn end(&mut self, lane: usize, outcome: Outcome) -> NotedGame {
        NotedGame { outcome, choices: std::mem::take(&mut self.lanes[lane].1) }
    }
}

impl Scribe {
    fn judge(&mut self, choices: &mut [(usize, NotedChoice)]) -> Result<(), Error> {
        let Self { game, noted, judge: Some(judge), positions, values, .. } = self else {
            return Ok(());
        };
        let (mut asked, mut counts) = (Vec::<Position>::new(), Vec::new());
        for (_, NotedChoice { choice: TakenOption { position, pop, number, .. }, .. }) in &*choices
        {
            let options = game.options(position, *pop);
            let weighs_shield = *noted == Noted::OfFirstBot && number.is_multiple_of(SHIELD_STEP);
            let held_by = |holder| game.with_shield(position, holder).filter(|_| weighs_shield);
            let shields = held_by(Some(position.turn())).zip(held_by(None));
            asked.extend(options.iter().map(Move::result));
            asked.extend(shields.into_iter().flat_map(<[_; 2]>::from));
            counts.push((options.len(), shields.is_some()));
        }
        positions.fill(asked);
        judge.judge(positions, values)?;

        let mut index = 0;
        for ((_, it), (options, has_shields)) in choices.iter_mut().zip(counts) {
            let mover = it.choice.position.turn();
            let mut next = || {
                index += 1;
                values.get(index - 1, mover)
            };
            it.values[..options].fill_with(&mut next);
            it.shield = has_shields.then(|| next().cast_signed() - next().cast_signed());
        }
        Ok(())
    }
}
