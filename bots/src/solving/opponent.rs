//! The equations of the states in which a bot chooses.

use std::sync::atomic::Ordering::Relaxed;

use itertools::{Itertools, iproduct};
use trouble_engine::{Batch, Decision, Dice, Frontier, Game, MAX_PLAYERS, Origin};

use super::WIN;
use super::equations::Equations;
use super::layout::Layout;
use super::places::Places;
use super::situations::Family;
use super::strip::Strip;
use crate::{Bot, BotError, BotSpec, Factory, Odds};

/// The games in which a bot must show that it uses no luck.
const TRIAL_GAMES: u64 = 20;

/// The bot that is replied to.
pub(super) struct Rival {
    pub(super) name: String,
    pub(super) factory: Factory,
    /// Whether it has [odds](Bot::odds), rather than one answer.
    has_odds: bool,
}

impl Rival {
    pub(super) fn new(game: &Game, bot: &BotSpec) -> Result<Self, BotError> {
        let factory = bot.prepare(game)?;
        Ok(Self {
            name: bot.to_string(),
            has_odds: has_odds(game, &mut *factory.make(game)?)?,
            factory,
        })
    }
}

/// Refuses a bot that has neither odds nor one answer.
fn has_odds(game: &Game, bot: &mut dyn Bot) -> Result<bool, BotError> {
    let (mut other_dice, mut has_odds) = (Dice::new(1, 0), false);
    let mut ask = |decision: &Decision| {
        if decision.options().len() == 1 {
            return Ok(0);
        }
        let luck = other_dice.pop(game).1;
        let again = Decision::new(game, *decision.position(), decision.pop(), luck);
        let answer = bot.choose(decision)?;
        has_odds |= bot.odds(decision)?.is_some();
        match has_odds || bot.choose(&again)? == answer {
            true => Ok(answer),
            false => Err(BotError::new(
                "this bot chooses by luck, with odds that cannot be worked out, so it has no exact \
                 best reply; `sim train --against` learns one",
            )),
        }
    };
    (0..TRIAL_GAMES).try_for_each(|it| game.play(Dice::new(0, it), 1000, &mut ask).map(drop))?;
    Ok(has_odds)
}

/// One thread's bot, which is asked about a batch of states and pops at a time.
pub(super) struct Opponent {
    bot: Box<dyn Bot>,
    has_odds: bool,
    /// For each pop, dice that give it next, and its chance.
    pops: Vec<(Dice, f32)>,
    batch: Batch,
    /// For each lane of the batch, the lane of its cell in the strip, and the chance of its pop.
    lanes: Vec<(usize, f32)>,
    /// The odds in each lane, if they have been asked for.
    odds: Vec<Option<Odds>>,
    results: Frontier,
    places: Places,
}

impl Opponent {
    pub(super) fn new(layout: &Layout, rival: &Rival) -> Result<Self, BotError> {
        let game = &layout.game;
        let loaded = |&(pop, ways): &_| {
            let dice = (0..).map(|it| Dice::new(0, it)).find(|it| it.clone().pop(game).0 == pop);
            (dice.expect("every pop comes up"), ways as f32 / game.ways() as f32)
        };
        Ok(Self {
            bot: rival.factory.make(game)?,
            has_odds: rival.has_odds,
            pops: game.pops().iter().map(loaded).collect(),
            batch: Batch::new(game, u32::MAX),
            lanes: Vec::new(),
            odds: Vec::new(),
            results: Frontier::new(game),
            places: Places::new(layout),
        })
    }

    /// Adds the equations of a `family` of one, in one `view`.
    pub(super) fn add(
        &mut self,
        strip: &Strip,
        view: usize,
        family: &Family,
        to: &mut Equations,
    ) -> Result<(), BotError> {
        let state =
            (family.head.turn().index() as u32, strip.state(view, family.members[0].situation));
        let positions = strip.cells.iter().map(|it| it.position(strip.layout, view, &family.head));
        let positions = positions.enumerate().filter_map(|(cell, it)| Some((cell, it?)));
        for questions in &iproduct!(positions, 0..self.pops.len()).chunks(Batch::LANES) {
            self.lanes.clear();
            for (lane, ((cell, position), pop)) in questions.enumerate() {
                self.batch.start_from(&position, lane, &self.pops[pop].0, [0; MAX_PLAYERS]);
                self.lanes.push((cell, self.pops[pop].1));
            }
            self.batch.pop();
            self.odds = vec![None; self.lanes.len()];
            let mut decisions = self.batch.decisions(0);
            if self.has_odds {
                for lane in decisions.lanes() {
                    self.odds[lane] = self.bot.odds(&decisions.get(lane))?;
                }
                self.results.fill_from(&mut decisions);
                self.weigh(strip, state, to, |odds, option| odds.map_or(0.0, |odds| odds[option]));
            } else {
                self.bot.choose_batch(&mut decisions)?;
            }
            self.batch.advance();
            self.results.fill_with_games(&self.batch);
            self.weigh(strip, state, to, |odds, _| if odds.is_none() { 1.0 } else { 0.0 });
            (0..self.lanes.len()).for_each(|lane| _ = self.batch.retire(lane));
        }
        Ok(())
    }

    /// Adds each of the results, by the chance of its pop and the `share` that it has of that.
    fn weigh(
        &mut self,
        strip: &Strip,
        (seat, state): (u32, usize),
        to: &mut Equations,
        share: fn(Option<&Odds>, usize) -> f64,
    ) {
        self.places.find(strip.layout, &self.results);
        for (index, Origin { parent, branch }) in self.results.origins().enumerate() {
            let (cell, chance) = self.lanes[parent];
            let chance = chance * share(self.odds[parent].as_ref(), branch) as f32;
            let value = strip.table[self.places.get(index)].load(Relaxed);
            let (value, sign) =
                if self.places.movers[index] == seat { (value, 1.0) } else { (WIN - value, -1.0) };
            let gain = value.wrapping_sub(strip.value(cell, state)).cast_signed();
            to.residuals[state][cell] += chance * gain as f32;
            if self.places.cells[index] == strip.cells[cell].place {
                to.shares(state, self.places.offsets[index] as usize)[cell] += sign * chance;
            }
        }
    }
}
