//! The bot whose forecasts are the chances of hints, charts and reviews.

use trouble_bots::{BotSpec, Registry};
use trouble_engine::{Game, Pop, Position, Seat};
use trouble_reports::story::{Chances, Offer, Story};

use super::Record;
use crate::Error;
use crate::matchup::Player;

/// The pops that the judge looks ahead. One more would cost up to sixty times as much.
const DEPTH: u32 = 2;
/// A longer game is judged with no search, so that its review does not take minutes.
const LONGEST_SEARCHED: usize = 2_000;

pub(crate) struct Judge {
    game: Game,
    name: String,
    bot: Player,
    is_exact: bool,
}

impl Judge {
    /// A judge for the game of `record`, and the story of that game so far.
    pub(crate) fn of(registry: &Registry, record: &Record) -> Result<(Self, Story), Error> {
        let depth = if record.pops.len() <= LONGEST_SEARCHED { DEPTH } else { 0 };
        let spec = registry.parse(&format!("expectimax:depth={depth}")).map_err(Error::failed)?;
        let mut judge = Self::new(&spec, &record.game)?;
        let story = judge.tell(record)?;
        Ok((judge, story))
    }

    /// The judge of a single pop: `bot`, or else the deepest search that answers within a tenth of
    /// a second.
    pub(crate) fn for_hints(
        registry: &Registry,
        bot: Option<&BotSpec>,
        game: &Game,
    ) -> Result<Self, Error> {
        let depth = if game.pops().len() > 6 { 3 } else { 4 };
        let usual = registry.parse(&format!("expectimax:depth={depth}")).map_err(Error::failed)?;
        Self::new(bot.unwrap_or(&usual), game)
    }

    fn new(spec: &BotSpec, game: &Game) -> Result<Self, Error> {
        let bot = Player::of(spec, game)?;
        Ok(Self { game: game.clone(), name: spec.to_string(), bot, is_exact: true })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_for(&self, game: &Game) -> bool {
        (self.game.rules(), self.game.players()) == (game.rules(), game.players())
    }

    /// Whether every chance that it has given is exact.
    pub(crate) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The story of a record of its game.
    pub(crate) fn tell(&mut self, record: &Record) -> Result<Story, Error> {
        let chances = self.chances(record.start)?;
        let mut story = Story::new(&self.game, &record.rules, record.bots.clone(), chances)
            .with_origin(record.origin.clone())
            .with_start(record.start);
        for &(pop, choice) in &record.pops {
            story.push(self.weigh(story.position(), pop)?, choice);
        }
        Ok(story)
    }

    /// The options of a pop, with their chances.
    pub(crate) fn weigh(&mut self, position: Position, pop: Pop) -> Result<Offer, Error> {
        Offer::new(&self.game.clone(), position, pop, |result| self.chances(result))
    }

    pub(crate) fn chances(&mut self, position: Position) -> Result<Chances, Error> {
        let forecast = self.bot.forecast(&position)?.ok_or_else(|| {
            Error::input(format!(
                "`{}` gives no chances of winning, so it cannot rank options; \
                 leave --bot out, or use mcts, perfect or expectimax with a learned eval",
                self.name
            ))
        })?;
        self.is_exact &= forecast.is_exact();
        let mut chances = Chances::default();
        // A bot shares a whole win among the players, even where nobody can have it.
        if self.game.is_deadlocked(position) {
            return Ok(chances);
        }
        for seat in Seat::all(position.players()) {
            chances[seat.index()] = forecast.chance(seat);
        }
        Ok(chances)
    }
}
