//! One game in progress.

use itertools::Itertools;
use serde_json::Value;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::{Action, Dice, Move, SingleGame};
use trouble_reports::story::{Offer, Story, Waiting};

use super::clicks::option_between;
use crate::matchup::Player;
use crate::replay::{Judge, Record};
use crate::{Error, RuleSet};

pub(super) struct Session {
    pub(super) record: Record,
    pub(super) story: Story,
    judge: Judge,
    /// `None` in a person's seat.
    bots: Vec<Option<Player>>,
    progress: SingleGame,
    /// The pop for which a person has yet to choose.
    open: Option<Offer>,
}

impl Session {
    pub(super) fn new(
        registry: &Registry,
        rules: &RuleSet,
        seats: &[Option<&BotSpec>],
        dice: Dice,
        max_pops: u32,
    ) -> Result<Self, Error> {
        let names = seats.iter().map(|bot| bot.map(BotSpec::to_string)).collect();
        let record = Record::new(rules, names)?;
        let make = |bot| Player::of(bot, &record.game);
        let bots = seats.iter().map(|bot| bot.map(make).transpose()).try_collect()?;
        let (judge, story) = Judge::of(registry, &record)?;
        let progress = SingleGame::new(&record.game, dice, max_pops);
        Ok(Self { record, story, judge, bots, progress, open: None })
    }

    /// The game for the page, from the moment after `first` pops.
    pub(super) fn view(&self, first: usize) -> Value {
        let waiting = match &self.open {
            Some(offer) => Waiting::Choice(offer),
            None if self.progress.outcome().is_some() => Waiting::Over,
            None => Waiting::Pop,
        };
        self.story.view(first, waiting)
    }

    /// Pops, and plays on if the mover is a bot or has nothing to do.
    pub(super) fn pop(&mut self) -> Result<(), Error> {
        let decision = self.progress.decision(&self.record.game);
        let decision = decision.ok_or_else(|| Error::input("The game is over."))?;
        if self.open.is_some() {
            return Err(Error::input("You have popped, so move now."));
        }
        let offer = self.judge.weigh(*decision.position(), decision.pop())?;
        let choice = match &mut self.bots[decision.position().turn().index()] {
            Some(bot) => Some(bot.play(&decision)?),
            None => leaves_nothing_to_do(offer.options()).then_some(0),
        };
        self.open = Some(offer);
        choice.map_or(Ok(()), |choice| self.choose(choice))
    }

    /// Takes the open option with this index.
    pub(super) fn choose(&mut self, choice: usize) -> Result<(), Error> {
        let offer = self.open.take_if(|offer| choice < offer.options().len());
        let (offer, decision) = (offer.zip(self.progress.decision(&self.record.game)))
            .ok_or_else(|| Error::input("That is not one of the options now."))?;
        self.progress.take(&decision, choice);
        self.record.pops.push((offer.pop(), choice));
        self.story.push(offer, choice);
        Ok(())
    }

    /// Moves a peg from one slot to another, if an open option does.
    pub(super) fn move_peg(&mut self, from: &str, to: &str) -> Result<(), Error> {
        let open = self.open.as_ref().and_then(|_| self.progress.decision(&self.record.game));
        let decision = open.ok_or_else(|| Error::input("Pop the dome first."))?;
        self.choose(option_between(&decision, from, to).map_err(Error::input)?)
    }
}

/// Whether no peg can move and there is nothing to decide. A forced move is still the player's to
/// make, as it is at the table.
fn leaves_nothing_to_do(options: &[Move]) -> bool {
    let is_still = |option: &Move| matches!(option.action(), Action::Stay | Action::TakeShield);
    options.iter().all(is_still) && options.iter().map(Move::result).all_equal()
}
