//! Single games: kept in a file, and judged.

mod file;
mod judge;

use trouble_engine::{Game, Move, Pop, Position, Seat};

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
    /// The game's opening, unless a position was set up.
    pub(crate) start: Position,
    /// Each pop, with the index of the option that was taken.
    pub(crate) pops: Vec<(Pop, usize)>,
}

impl Record {
    /// A game that has not begun.
    pub(crate) fn new(rules: &RuleSet, bots: Vec<Option<String>>) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), bots.len()).map_err(Error::input)?;
        let (rules, start) = (rules.name().to_owned(), game.opening());
        Ok(Self { rules, game, bots, origin: None, start, pops: Vec::new() })
    }

    /// Reads a position of this game, won or not.
    pub(crate) fn read_position(&self, text: &str) -> Result<Position, Error> {
        let position = Position::parse(text, self.game.rules()).map_err(Error::input)?;
        match (position.players(), self.game.players()) {
            (listed, seats) if listed != seats => Err(Error::input(format!(
                "the position lists {listed} players, and the game has {seats}; change either"
            ))),
            _ => Ok(position),
        }
    }

    /// Each pop, with its mover and the option that was taken.
    pub(crate) fn plays(&self) -> impl Iterator<Item = (Seat, Pop, Move)> {
        self.pops.iter().scan(self.start, |position, &(pop, choice)| {
            let (mover, option) = (position.turn(), self.game.options(position, pop)[choice]);
            *position = option.result();
            Some((mover, pop, option))
        })
    }

    /// The start, where it is not the opening.
    fn own_start(&self) -> Option<Position> {
        (self.start != self.game.opening()).then_some(self.start)
    }
}
