//! One game in progress.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use trouble_bots::Registry;
use trouble_engine::{Decision, Dice, Luck, Move, Pop};
use trouble_lab::Error;
use trouble_lab::game::{Judge, Offer, Story};
use trouble_lab::matchup::Player;

use crate::clicks::{blocked_by_own_pegs, option_between};
use crate::menu::{NewGame, Order};
use crate::view::{prompt, review, view};

/// All that it takes to bring a game back. The page keeps it, in case the session is lost.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    /// The page also sends this back to start another game like this one.
    pub(crate) order: Order,
    /// The seed and the stream of the dice, as text, since JavaScript would round them.
    dice: [String; 2],
    /// A digit for the option taken at each pop.
    choices: String,
    has_popped: bool,
}

impl Saved {
    /// A game that has yet to begin, on this `stream` of the dice of a `seed`.
    pub(crate) fn new(order: Order, seed: u64, stream: u64) -> Self {
        let dice = [seed, stream].map(|it| it.to_string());
        Self { order, dice, choices: String::new(), has_popped: false }
    }
}

pub(crate) struct Session {
    saved: Saved,
    pub(crate) story: Story,
    judge: Judge,
    /// `None` in a person's seat.
    bots: Vec<Option<Player>>,
    dice: Dice,
    /// The pop that is open, or else the one to come.
    next: (Pop, Luck),
    max_pops: u32,
    /// The pop for which a person has yet to choose.
    open: Option<Offer>,
}

impl Session {
    pub(crate) fn new(
        registry: &Registry,
        NewGame { record, bots, pop }: NewGame,
        mut saved: Saved,
        max_pops: u32,
    ) -> Result<Self, Error> {
        let [seed, stream] = saved.dice.each_ref().map(|it| it.parse().map_err(Error::input));
        let mut dice = Dice::new(seed?, stream?);
        let make = |bot| Player::of(bot, &record.game);
        let bots = bots.into_iter().map(|bot| bot.map(make).transpose()).try_collect()?;
        let mut judge = Judge::for_record(registry, &record)?;
        let (drawn, luck) = dice.pop(&record.game);
        let next = (pop.unwrap_or(drawn), luck);
        let story = judge.tell(record)?;
        let choices = std::mem::take(&mut saved.choices);
        // A person who has told their pop need not pop it again.
        let is_told = pop.is_some() && choices.is_empty();
        let has_popped = std::mem::take(&mut saved.has_popped) || is_told;
        let mut session = Self { saved, story, judge, bots, dice, next, max_pops, open: None };
        for digit in choices.bytes() {
            session.open = Some(session.weigh()?);
            session.choose(digit.wrapping_sub(b'0').into())?;
        }
        if has_popped && session.bots[session.story.record.position().turn().index()].is_none() {
            session.pop()?;
        }
        Ok(session)
    }

    /// The game for the page, from the moment after `first` pops.
    pub(crate) fn view(&self, first: usize) -> Value {
        let mut view = view(&self.story, first);
        view["saved"] = json!(self.saved);
        if let Some(offer) = &self.open {
            view["prompt"] = prompt(&self.judge.game, offer);
            view["prompt"]["blocked"] = json!(blocked_by_own_pegs(&self.judge.game, offer));
        } else if self.is_over() {
            view["review"] = review(&self.story);
        }
        view
    }

    fn is_over(&self) -> bool {
        let position = self.story.record.position();
        position.winner().is_some()
            || self.judge.game.is_deadlocked(position)
            || self.story.record.pops.len() >= self.max_pops as usize
    }

    /// The options of the pop to come.
    fn weigh(&mut self) -> Result<Offer, Error> {
        if self.is_over() {
            return Err(Error::input("The game is over."));
        }
        if self.open.is_some() {
            return Err(Error::input("You have popped, so move now."));
        }
        self.judge.weigh(self.story.record.position(), self.next.0)
    }

    /// Pops, and plays on if the mover is a bot or has nothing to do.
    pub(crate) fn pop(&mut self) -> Result<(), Error> {
        let offer = self.weigh()?;
        let (position, (pop, luck)) = (offer.position, self.next);
        let choice = match &mut self.bots[position.turn().index()] {
            Some(bot) => Some(bot.play(&Decision::new(&self.judge.game, position, pop, luck))?),
            None => leaves_nothing_to_do(&offer.options).then_some(0),
        };
        (self.open, self.saved.has_popped) = (Some(offer), true);
        choice.map_or(Ok(()), |choice| self.choose(choice))
    }

    /// Takes the open option with this index.
    pub(crate) fn choose(&mut self, choice: usize) -> Result<(), Error> {
        let offer = self.open.take_if(|offer| choice < offer.options.len());
        let offer = offer.ok_or_else(|| Error::input("That is not one of the options now."))?;
        self.story.push(offer, choice);
        self.saved.choices += &choice.to_string();
        self.saved.has_popped = false;
        self.next = self.dice.pop(&self.judge.game);
        Ok(())
    }

    /// Moves a peg from one slot to another, if an open option does.
    pub(crate) fn move_peg(&mut self, from: &str, to: &str) -> Result<(), Error> {
        let offer = self.open.as_ref().ok_or_else(|| Error::input("Pop the dome first."))?;
        self.choose(option_between(&self.judge.game, offer, from, to).map_err(Error::input)?)
    }
}

/// Whether no peg can move and there is nothing to decide. A forced move is still the player's to
/// make, as it is at the table.
fn leaves_nothing_to_do(options: &[Move]) -> bool {
    options.iter().all(|option| option.action().ends().is_none())
        && options.iter().map(Move::result).all_equal()
}
