//! Makes a position from its parts, and checks that it is possible.

use std::collections::BTreeMap;

use crate::spelling::named_enum;
use crate::{Face, Game, MAX_PLAYERS, Place, PlayersError, Position, Seat, SeatSet, UnknownName};

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum PositionError {
    #[error(
        "a position lists 2 to 4 players separated by `/`, as in `h,h,3,f4/h,h,h,0`, \
         and this lists {0}"
    )]
    Players(usize),
    #[error(
        "player {seat} has {found} pegs, but these rules have {pegs}; \
         list {pegs} for each player, with `h` for a peg at home"
    )]
    PegCount { seat: Seat, found: usize, pegs: u8 },
    #[error("`{text}` is no place for a peg; write `h`, a step from 0 to {}, or `f1` to `f4`", track - 1)]
    Place { text: String, track: u8 },
    #[error("player {seat} has two pegs on {place}; a space holds one peg")]
    Stacked { seat: Seat, place: Place },
    #[error(
        "player {}'s step {} and player {}'s step {} are the same space, which holds one peg",
        first.0, first.1, second.0, second.1
    )]
    Shared { first: (Seat, u8), second: (Seat, u8) },
    #[error("`{0}` is no field; after the pegs, write fields such as `turn=2`")]
    Field(String),
    #[error(transparent)]
    UnknownField(#[from] UnknownName),
    #[error("`{0}` is given twice; keep one")]
    RepeatedField(&'static str),
    #[error("`{field}` cannot be {value}: {reason}")]
    FieldValue { field: &'static str, value: String, reason: String },
    #[error("players {0} and {1} have both finished, but the game ends when the first one does")]
    TwoWinners(Seat, Seat),
    #[error("both teams have finished, but the game ends when the first one does")]
    TwoWinningTeams,
    #[error(
        "the game is won by {0}, so the only field is `winner={seat}`",
        seat = .0.first().unwrap_or_default()
    )]
    Finished(SeatSet),
    #[error("player {0} has finished and takes no more turns; say who pops next with `turn`")]
    NoMoreTurns(Seat),
    #[error(
        "player {}'s step {} and player {}'s step {} are the two ends of a warp, which holds one peg",
        first.0, first.1, second.0, second.1
    )]
    BothEnds { first: (Seat, u8), second: (Seat, u8) },
    #[error(transparent)]
    Table(PlayersError),
}

named_enum! {
    /// What may follow the pegs.
    pub(crate) Field, "field" {
        Turn = "turn",
        Shield = "shield",
        Extra = "extra",
        Tries = "tries",
        Winner = "winner",
    }
}

/// A position in the making. Until it is told otherwise, every peg is at home and player 1 pops.
///
/// ```
/// use trouble_engine::{Game, Place, Position, Preset, Seat};
///
/// let game = Game::new(&Preset::Edition2024.rules(), 2)?;
/// let second = game.seats().last().unwrap();
/// let pegs = [Place::Home, Place::Home, Place::Track(3), Place::Finish(4)];
/// let position = Position::builder(&game).pegs(second, pegs).shield(second).build()?;
/// assert_eq!(position.to_string(), "h,h,h,h/h,h,3,f4 shield=2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PositionBuilder<'a> {
    game: &'a Game,
    pegs: BTreeMap<Seat, Vec<Place>>,
    /// With seats counted from 1. In their order, `turn` is known when `tries` is checked.
    fields: BTreeMap<Field, u8>,
}

impl Position {
    /// Begins a position of `game`.
    pub fn builder(game: &Game) -> PositionBuilder<'_> {
        PositionBuilder { game, pegs: BTreeMap::new(), fields: BTreeMap::new() }
    }
}

impl PositionBuilder<'_> {
    /// Places every one of a player's pegs, in any order.
    pub fn pegs(mut self, seat: Seat, places: impl IntoIterator<Item = Place>) -> Self {
        self.pegs.insert(seat, places.into_iter().collect());
        self
    }

    /// Says who pops next.
    pub fn turn(self, seat: Seat) -> Self {
        self.field(Field::Turn, seat.0 + 1)
    }

    /// Gives a player the shield.
    pub fn shield(self, holder: Seat) -> Self {
        self.field(Field::Shield, holder.0 + 1)
    }

    /// Says how many extra pops the turn has had.
    pub fn extra(self, pops: u8) -> Self {
        self.field(Field::Extra, pops)
    }

    /// Says how many tries in a row have failed.
    pub fn tries(self, tries: u8) -> Self {
        self.field(Field::Tries, tries)
    }

    pub(crate) fn field(mut self, field: Field, value: u8) -> Self {
        self.fields.insert(field, value);
        self
    }

    /// The position, if the rules allow it.
    pub fn build(&self) -> Result<Position, PositionError> {
        let mut position = Position { boards: [0; MAX_PLAYERS], ..self.game.opening() };
        for (&seat, places) in &self.pegs {
            position.boards[seat] = self.bitboard(seat, places)?;
        }
        self.check_spaces(&position)?;

        let has_finished = |seat| self.game.has_finished(&position, seat);
        let mut won = self.game.teams().filter(|team| team.iter().all(has_finished));
        let Some(winners) = won.next() else { return self.with_fields(position) };
        let turn = winners.first().unwrap_or_default();
        match won.next().and_then(SeatSet::first) {
            Some(_) if winners.len() > 1 => Err(PositionError::TwoWinningTeams),
            Some(second) => Err(PositionError::TwoWinners(turn, second)),
            None if self.fields.iter().all(|field| field == (&Field::Winner, &(turn.0 + 1))) => {
                Ok(Position { turn, winners, ..position })
            }
            None => Err(PositionError::Finished(winners)),
        }
    }

    fn with_fields(&self, mut position: Position) -> Result<Position, PositionError> {
        for (&field, &value) in &self.fields {
            position = self.with_field(position, field, value).map_err(|reason| {
                PositionError::FieldValue { field: field.name(), value: value.to_string(), reason }
            })?;
        }
        match self.game.has_finished(&position, position.turn) {
            true => Err(PositionError::NoMoreTurns(position.turn)),
            false => Ok(position),
        }
    }

    fn bitboard(&self, seat: Seat, places: &[Place]) -> Result<u64, PositionError> {
        let settings = self.game.rules().settings();
        let (track, mut board) = (settings.track, 0);
        for &place in places {
            let step = match place {
                Place::Home => continue,
                Place::Track(step) if step < track => step,
                Place::Finish(slot @ 1..=4) => track + slot - 1,
                _ => return Err(PositionError::Place { text: place.to_string(), track }),
            };
            if board >> step & 1 == 1 {
                return Err(PositionError::Stacked { seat, place });
            }
            board |= 1 << step;
        }
        // A seat that is not in the game has no pegs.
        let pegs = if seat.index() < self.game.players() { settings.pegs } else { 0 };
        match places.len() {
            found if found == usize::from(pegs) => Ok(board),
            found => Err(PositionError::PegCount { seat, found, pegs }),
        }
    }

    fn check_spaces(&self, position: &Position) -> Result<(), PositionError> {
        let mut occupants = vec![None; position.size.track.into()];
        for seat in self.game.seats() {
            for peg in position.pegs(seat) {
                let Place::Track(step) = peg else { continue };
                if let Some(first) = occupants[self.game.space(seat, step)].replace((seat, step)) {
                    return Err(PositionError::Shared { first, second: (seat, step) });
                }
                let far_end = self.game.rules().warp_from(step);
                if let Some(first) = far_end.and_then(|end| occupants[self.game.space(seat, end)]) {
                    return Err(PositionError::BothEnds { first, second: (seat, step) });
                }
            }
        }
        Ok(())
    }

    /// Sets a field of an unfinished game, or gives the reason why not.
    fn with_field(
        &self,
        mut position: Position,
        field: Field,
        value: u8,
    ) -> Result<Position, String> {
        let (rules, players) = (self.game.rules(), position.size.players);
        let up_to =
            |most| (value <= most).then_some(value).ok_or(format!("these rules allow 0 to {most}"));
        let seat = || match (1..=players).contains(&value) {
            true => Ok(Seat(value - 1)),
            false => Err(format!("the players are 1 to {players}")),
        };
        match field {
            Field::Turn => position.turn = seat()?,
            Field::Shield if rules.has_face(Face::Shield) => position.shield = seat()?.into(),
            Field::Shield => return Err("these rules have no shield".to_owned()),
            Field::Extra => {
                position.extra = match rules.settings().max_extra_pops {
                    Some(most) => up_to(most)?,
                    None => up_to(0).or(Err("it stays 0 where extra pops are unlimited"))?,
                }
            }
            Field::Tries => {
                position.tries = up_to(rules.settings_for(&position, position.turn).tries - 1)?;
                if position.tries > 0 && position.is_on_track(position.turn) {
                    return Err(format!("player {} has a peg on the track", position.turn));
                }
            }
            Field::Winner => return Err("nobody has won with these pegs".to_owned()),
        }
        Ok(position)
    }
}
