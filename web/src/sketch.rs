//! From pegs that were put on the page's board to a position, or to the reason why it is none.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::{Game, Position, PositionError, SeatSet};
use trouble_lab::Error;
use trouble_lab::game::Record;
use trouble_reports::story::{colour, colours};

use crate::slot::place_named;

/// Where a game begins.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a start is a position in notation, or a sketch of one")]
pub(crate) enum Start {
    Notation(String),
    Sketch(Sketch),
}

/// A position as the page holds it, with seats counted from 0.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sketch {
    /// The slots of each seat.
    pegs: Vec<Vec<String>>,
    turn: usize,
    shield: Option<usize>,
    extra: u8,
    tries: u8,
}

impl Start {
    /// An unfinished position of the game of `record`.
    pub(crate) fn read(&self, record: &Record) -> Result<Position, Error> {
        let position = match self {
            Self::Notation(text) => record.read_position(text)?,
            Self::Sketch(sketch) => sketch.position(&record.game).map_err(Error::input)?,
        };
        match position.winners() {
            SeatSet::NOBODY => Ok(position),
            winners => {
                Err(Error::input(in_plain_words(&record.game, PositionError::Finished(winners))))
            }
        }
    }
}

impl Sketch {
    fn position(&self, game: &Game) -> Result<Position, String> {
        let seat = |index| game.seats().nth(index).ok_or("That player is not in this game.");
        let mut builder =
            Position::builder(game).turn(seat(self.turn)?).extra(self.extra).tries(self.tries);
        if let Some(holder) = self.shield {
            builder = builder.shield(seat(holder)?);
        }
        for (index, slots) in self.pegs.iter().enumerate() {
            let owner = seat(index)?;
            let places: Vec<_> =
                slots.iter().map(|it| place_named(game, owner, it)).try_collect()?;
            builder = builder.pegs(owner, places);
        }
        builder.build().map_err(|error| in_plain_words(game, error))
    }
}

/// Rewords the errors that clicks can lead to, since the engine speaks of players and steps.
fn in_plain_words(game: &Game, error: PositionError) -> String {
    match error {
        PositionError::BothEnds { .. } => {
            "A warp never has pegs on both ends: the second to land would have captured the \
             first, or been blocked."
                .to_owned()
        }
        PositionError::Finished(winners) => format!(
            "With those pegs in the finish, {} would have won, and there is nothing left to play.",
            colours(game, winners)
        ),
        PositionError::NoMoreTurns(seat) => format!(
            "With every peg in the finish, {} takes no more turns. Give the turn to another player.",
            colour(game, seat)
        ),
        PositionError::FieldValue { field: "tries", .. } => {
            "Only a player with no peg on the track has failed tries. Set them to 0 first."
                .to_owned()
        }
        other => other.to_string(),
    }
}
