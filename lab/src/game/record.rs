//! What happened in one game.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trouble_engine::{Game, Move, Pop, Position, Seat};

use crate::{Error, RuleSet};

/// All that happened in a game, and nothing of why: it needs no dice and no bots to be shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Value", try_from = "Value")]
pub struct Record {
    /// The name of its rules.
    pub rules: String,
    pub game: Game,
    /// The bot in each seat, or `None` for a person.
    pub bots: Vec<Option<String>>,
    /// Where it comes from, such as `game 7 of seed 1`.
    pub origin: Option<String>,
    /// The game's opening, unless a position was set up.
    pub start: Position,
    /// Each pop, with the legal option that was taken.
    pub pops: Vec<(Pop, Move)>,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

impl Record {
    /// Five times the default cap on a game, and some thousand times a usual game.
    pub const MOST_POPS: usize = 100_000;

    /// A game that has not begun.
    pub fn new(rules: &RuleSet, bots: Vec<Option<String>>) -> Result<Self, Error> {
        let game = Game::new(rules.rules(), bots.len()).map_err(Error::input)?;
        let (rules, start) = (rules.name().to_owned(), game.opening());
        Ok(Self { rules, game, bots, origin: None, start, pops: Vec::new() })
    }

    /// Reads a position of this game, won or not.
    pub fn read_position(&self, text: &str) -> Result<Position, Error> {
        let position = Position::parse(text, self.game.rules()).map_err(Error::input)?;
        match (position.players(), self.game.players()) {
            (listed, seats) if listed != seats => Err(Error::input(format!(
                "the position lists {listed} players, and the game has {seats}; change either"
            ))),
            _ => Ok(position),
        }
    }

    pub fn position_after(&self, pops: usize) -> Position {
        self.pops[..pops].last().map_or(self.start, |(_, option)| option.result())
    }

    /// The position after the last pop.
    pub fn position(&self) -> Position {
        self.position_after(self.pops.len())
    }

    /// Each pop, with its mover and the option that was taken.
    pub fn plays(&self) -> impl Iterator<Item = (Seat, Pop, Move)> {
        let pops = self.pops.iter().enumerate();
        pops.map(|(index, &(pop, option))| (self.position_after(index).turn(), pop, option))
    }

    /// The name of its rules, and where it comes from.
    pub fn title(&self) -> String {
        itertools::join([&self.rules].into_iter().chain(&self.origin), ", ")
    }

    /// The start, where it is not the opening.
    pub fn own_start(&self) -> Option<Position> {
        (self.start != self.game.opening()).then_some(self.start)
    }
}
