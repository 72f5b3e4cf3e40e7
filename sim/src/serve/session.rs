//! One game in progress.

use itertools::Itertools;
use serde_json::Value;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::{Action, Decision, Dice, Move};
use trouble_reports::story::{Offer, Story, Waiting};

use crate::play::Player;
use crate::replay::{Judge, Record};
use crate::{Error, RuleSet};

pub(super) struct Session {
    pub(super) record: Record,
    pub(super) story: Story,
    judge: Judge,
    /// `None` in a person's seat.
    bots: Vec<Option<Player>>,
    dice: Dice,
    max_pops: usize,
    /// The pop for which a person has yet to choose.
    open: Option<Offer>,
}

impl Session {
    pub(super) fn new(
        registry: &Registry,
        rules: &RuleSet,
        seats: &[Option<&BotSpec>],
        dice: Dice,
        max_pops: usize,
    ) -> Result<Self, Error> {
        let names = seats.iter().map(|bot| bot.map(BotSpec::to_string)).collect();
        let record = Record::new(rules, names)?;
        let make = |bot| Player::of(bot, &record.game);
        let bots = seats.iter().map(|bot| bot.map(make).transpose()).try_collect()?;
        let (judge, story) = Judge::of(registry, &record)?;
        Ok(Self { record, story, judge, bots, dice, max_pops, open: None })
    }

    /// The game for the page, from the moment after `first` pops.
    pub(super) fn view(&self, first: usize) -> Value {
        let waiting = match &self.open {
            Some(offer) => Waiting::Choice(offer),
            None if self.is_over() => Waiting::Over,
            None => Waiting::Pop,
        };
        self.story.view(first, waiting)
    }

    /// Pops, and plays on if the mover is a bot or has nothing to do.
    pub(super) fn pop(&mut self) -> Result<(), Error> {
        if self.is_over() {
            return Err(Error::input("The game is over."));
        }
        if self.open.is_some() {
            return Err(Error::input("You have popped, so move now."));
        }
        // The dice move on only once nothing can fail, so an error cannot be used to pop again.
        let mut dice = self.dice.clone();
        let (game, position) = (&self.record.game, self.story.position());
        let (pop, luck) = dice.pop(game);
        let offer = self.judge.weigh(position, pop)?;
        let choice = match &mut self.bots[position.turn().index()] {
            Some(bot) => Some(bot.play(&Decision::new(game, position, pop, luck))?),
            None => leaves_nothing_to_do(offer.options()).then_some(0),
        };
        (self.dice, self.open) = (dice, Some(offer));
        choice.map_or(Ok(()), |choice| self.choose(choice))
    }

    /// Takes the open option with this index.
    pub(super) fn choose(&mut self, choice: usize) -> Result<(), Error> {
        let offer = self.open.take_if(|offer| choice < offer.options().len());
        let offer = offer.ok_or_else(|| Error::input("That is not one of the options now."))?;
        self.record.pops.push((offer.pop(), choice));
        self.story.push(offer, choice);
        Ok(())
    }

    /// Moves a peg from one slot to another, if an open option does.
    pub(super) fn move_peg(&mut self, from: &str, to: &str) -> Result<(), Error> {
        let offer = self.open.as_ref().ok_or_else(|| Error::input("Pop the dome first."))?;
        self.choose(offer.option_between(&self.record.game, from, to).map_err(Error::input)?)
    }

    fn is_over(&self) -> bool {
        self.story.position().winner().is_some() || self.record.pops.len() >= self.max_pops
    }
}

/// Whether no peg can move and there is nothing to decide. A forced move is still the player's to
/// make, as it is at the table.
fn leaves_nothing_to_do(options: &[Move]) -> bool {
    let is_still = |option: &Move| matches!(option.action(), Action::Stay | Action::TakeShield);
    options.iter().all(is_still) && options.iter().map(Move::result).all_equal()
}
