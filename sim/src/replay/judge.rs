//! The bot whose forecasts are the chances of hints, charts and reviews.

use trouble_bots::Registry;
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
    bot: Player,
}

impl Judge {
    /// A judge for the game of `record`, and the story of that game so far.
    pub(crate) fn of(registry: &Registry, record: &Record) -> Result<(Self, Story), Error> {
        let game = &record.game;
        let depth = if record.pops.len() <= LONGEST_SEARCHED { DEPTH } else { 0 };
        let spec = registry.parse(&format!("expectimax:depth={depth}")).map_err(Error::failed)?;
        let mut judge = Self { game: game.clone(), bot: Player::of(&spec, game)? };

        let opening = forecast(&mut judge.bot, game.opening())?;
        let mut story = Story::new(game, &record.rules, record.bots.clone(), opening)
            .with_origin(record.origin.clone());
        for &(pop, choice) in &record.pops {
            story.push(judge.weigh(story.position(), pop)?, choice);
        }
        Ok((judge, story))
    }

    /// The options of a pop, with their chances.
    pub(crate) fn weigh(&mut self, position: Position, pop: Pop) -> Result<Offer, Error> {
        Offer::new(&self.game, position, pop, |result| forecast(&mut self.bot, result))
    }
}

fn forecast(bot: &mut Player, position: Position) -> Result<Chances, Error> {
    let forecast = bot.forecast(&position)?;
    let forecast = forecast.ok_or_else(|| Error::failed("`expectimax` gives no forecasts"))?;
    let mut chances = Chances::default();
    for seat in Seat::all(position.players()) {
        chances[seat.index()] = forecast.chance(seat);
    }
    Ok(chances)
}
