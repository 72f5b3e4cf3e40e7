//! Single games: kept in a file, and judged.

mod file;
mod judge;

use trouble_engine::{Game, Pop};

pub(crate) use judge::Judge;

use crate::{Error, RuleSet};

/// Five times the default cap on a game, and some thousand times a usual game.
pub(crate) const MOST_POPS: usize = 100_000;

/// All that happened in a game, and nothing of why: it needs no dice and no bots to be shown.
/// Every choice in it is legal.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) rules: String,
    pub(crate) game: Game,
    /// The bot in each seat, or `None` for a person.
    pub(crate) bots: Vec<Option<String>>,
    /// Which game of which run it was.
    pub(crate) origin: Option<String>,
    /// Each pop, with the index of the option that was taken.
    pub(crate) pops: Vec<(Pop, usize)>,
}

impl Record {
    /// A game that has not begun.
    pub(crate) fn new(rules: &RuleSet, bots: Vec<Option<String>>) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), bots.len()).map_err(Error::input)?;
        Ok(Self { rules: rules.name().to_owned(), game, bots, origin: None, pops: Vec::new() })
    }
}
