//! The bot whose forecasts are the chances of hints, charts and reviews.

use itertools::Itertools;
use trouble_bots::{BotSpec, Registry, roles};
use trouble_engine::{Game, Pop, Position};

use super::{Chances, Offer, Record, Story};
use crate::Error;
use crate::matchup::Player;

/// The pops that the judge of a game looks ahead. One more would cost up to sixty times as much.
const DEPTH: u64 = 2;
/// A longer game is judged with no search, so that its review does not take minutes.
const LONGEST_SEARCHED: usize = 2_000;

/// A bot that gives everyone's chances in the positions of one game.
pub struct Judge {
    pub game: Game,
    pub name: String,
    /// Whether every chance that it has given is exact.
    pub is_exact: bool,
    bot: Player,
}

impl Judge {
    /// The judge of every pop of `record`.
    pub fn for_record(registry: &Registry, record: &Record) -> Result<Self, Error> {
        let depth = if record.pops.len() <= LONGEST_SEARCHED { DEPTH } else { 0 };
        Self::searching(registry, depth, &record.game)
    }

    /// The judge of a single pop: `bot`, or else the deepest search that answers within a tenth of
    /// a second.
    pub fn for_hints(
        registry: &Registry,
        bot: Option<&BotSpec>,
        game: &Game,
    ) -> Result<Self, Error> {
        let depth = match game.pops().len() {
            ..=6 => 4,
            7..=30 => 3,
            _ => 2,
        };
        bot.map_or_else(|| Self::searching(registry, depth, game), |bot| Self::new(bot, game))
    }

    fn searching(registry: &Registry, depth: u64, game: &Game) -> Result<Self, Error> {
        Self::new(&registry.parse(&roles::searching(depth)).map_err(Error::failed)?, game)
    }

    fn new(spec: &BotSpec, game: &Game) -> Result<Self, Error> {
        let bot = Player::of(spec, game)?;
        Ok(Self { game: game.clone(), name: spec.to_string(), is_exact: true, bot })
    }

    pub fn tell(&mut self, record: Record) -> Result<Story, Error> {
        let opening = Some(self.chances(record.start)?);
        let weigh = |(index, &(pop, _))| Ok(self.weigh(record.position_after(index), pop)?.chances);
        let chances = record.pops.iter().enumerate().map(weigh).collect::<Result<_, Error>>()?;
        Ok(Story { record, opening, chances })
    }

    /// The options of a pop, with their chances.
    pub fn weigh(&mut self, position: Position, pop: Pop) -> Result<Offer, Error> {
        let options = self.game.options(&position, pop);
        let chances = options.iter().map(|option| self.chances(option.result())).try_collect()?;
        Ok(Offer { position, pop, options, chances })
    }

    /// Everyone's chances in a position. Where nobody can ever move again, each team has an
    /// equal share.
    pub fn chances(&mut self, position: Position) -> Result<Chances, Error> {
        let forecast = self.bot.forecast(&position)?.ok_or_else(|| {
            Error::input(format!(
                "`{}` gives no chances of winning, so it cannot rank options; leave it out, or \
                 use a bot that searches with a learned eval, plays games out or has a table",
                self.name
            ))
            .with_fields(&["bot"])
        })?;
        self.is_exact &= forecast.is_exact();
        let share =
            self.game.is_deadlocked(position).then(|| 1.0 / self.game.teams().count() as f64);
        let mut chances = Chances::default();
        for seat in self.game.seats() {
            chances[seat.index()] = share.unwrap_or(forecast.chance(seat));
        }
        Ok(chances)
    }
}
