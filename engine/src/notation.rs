//! Positions as text, in both directions: `h,h,3,f4/h,h,h,0 turn=2 shield=1`.

use std::fmt;

use crate::position::Size;
use crate::spelling::{excerpt, named_enum};
use crate::{Face, Game, MAX_PLAYERS, Place, Position, Rules, Seat, UnknownName};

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
        "player {seat} has {found} pegs, but these rules have {pegs}; write `h` for each at home"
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
    #[error("player {0} has finished, so the only field is `winner={0}`")]
    Finished(Seat),
}

named_enum! {
    /// What may follow the pegs.
    Field, "field" {
        Turn = "turn",
        Shield = "shield",
        Extra = "extra",
        Tries = "tries",
        Winner = "winner",
    }
}

impl Position {
    /// Reads a position, and checks that `rules` allow it.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, PositionError> {
        let (pegs, fields) = split_fields(text);
        let sides: Vec<&str> = pegs.split('/').collect();
        let listed = if pegs.trim().is_empty() { 0 } else { sides.len() };
        let game = Game::new(rules, listed).map_err(|_| PositionError::Players(listed))?;

        let mut position = Position { boards: [0; MAX_PLAYERS], ..game.opening() };
        for (seat, side) in game.seats().zip(sides) {
            position.boards[seat.index()] = read_side(side, seat, position.size)?;
        }
        check_spaces(&position, &game)?;

        let fields = read_fields(&fields)?;
        let mut finished = game.seats().filter(|&seat| position.has_finished(seat));
        match (finished.next(), finished.next()) {
            (Some(first), Some(second)) => Err(PositionError::TwoWinners(first, second)),
            (Some(winner), None) => match fields[..] {
                [] => Ok(Position { turn: winner, ..position }),
                [(Field::Winner, seat)] if seat == winner.to_string() => {
                    Ok(Position { turn: winner, ..position })
                }
                _ => Err(PositionError::Finished(winner)),
            },
            _ => fields.into_iter().try_fold(position, |position, (field, value)| {
                with_field(position, field, value, rules).map_err(|reason| {
                    PositionError::FieldValue { field: field.name(), value: excerpt(value), reason }
                })
            }),
        }
    }
}

/// The pegs, and the words after them. Spaces may stand around commas, slashes and `=`.
fn split_fields(text: &str) -> (String, String) {
    let mut words: Vec<String> = Vec::new();
    let joins = [',', '/', '='];
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(last) if last.ends_with(joins) || word.starts_with(joins) => last.push_str(word),
            _ => words.push(word.to_owned()),
        }
    }
    let (pegs, fields) = words.split_at(words.len().min(1));
    (pegs.concat(), fields.join(" "))
}

fn read_side(text: &str, seat: Seat, size: Size) -> Result<u64, PositionError> {
    let Size { track, pegs, .. } = size;
    let mut board = 0;
    for peg in text.split(',') {
        let step = match peg.to_lowercase().as_str() {
            "h" => continue,
            "f1" => Some(track),
            "f2" => Some(track + 1),
            "f3" => Some(track + 2),
            "f4" => Some(track + 3),
            step => step.parse().ok().filter(|&step| step < track),
        };
        let step = step.ok_or_else(|| PositionError::Place { text: excerpt(peg), track })?;
        if board >> step & 1 == 1 {
            return Err(PositionError::Stacked { seat, place: Place::at_step(step.into(), track) });
        }
        board |= 1 << step;
    }
    match text.split(',').count() {
        found if found == usize::from(pegs) => Ok(board),
        found => Err(PositionError::PegCount { seat, found, pegs }),
    }
}

fn check_spaces(position: &Position, game: &Game) -> Result<(), PositionError> {
    let mut occupants = vec![None; position.size.track.into()];
    for seat in game.seats() {
        for peg in position.pegs(seat) {
            let Place::Track(step) = peg else { continue };
            if let Some(first) = occupants[game.space(seat, step)].replace((seat, step)) {
                return Err(PositionError::Shared { first, second: (seat, step) });
            }
        }
    }
    Ok(())
}

/// The fields in their fixed order, so that `turn` is known when `tries` is checked.
fn read_fields(text: &str) -> Result<Vec<(Field, &str)>, PositionError> {
    let mut fields = Vec::new();
    for word in text.split_whitespace() {
        let (name, value) =
            word.split_once('=').ok_or_else(|| PositionError::Field(excerpt(word)))?;
        let field: Field = name.parse()?;
        if fields.iter().any(|&(seen, _)| seen == field) {
            return Err(PositionError::RepeatedField(field.name()));
        }
        fields.push((field, value));
    }
    fields.sort_unstable();
    Ok(fields)
}

/// Sets a field of an unfinished game, or gives the reason why not.
fn with_field(
    mut position: Position,
    field: Field,
    value: &str,
    rules: &Rules,
) -> Result<Position, String> {
    let settings = rules.settings();
    let number = |most: u8| value.parse().ok().filter(|&number: &u8| number <= most);
    let players = position.size.players;
    let seat = || match number(players) {
        Some(number @ 1..) => Ok(Seat(number - 1)),
        _ => Err(format!("the players are 1 to {players}")),
    };
    match field {
        Field::Turn => position.turn = seat()?,
        Field::Shield if rules.faces().contains(&Face::Shield) => position.shield = Some(seat()?),
        Field::Shield => return Err("these rules have no shield".to_owned()),
        Field::Extra => {
            position.extra = match settings.max_extra_pops {
                Some(most) => number(most).ok_or(format!("these rules allow 0 to {most}"))?,
                None => number(0).ok_or("it stays 0 where extra pops are unlimited")?,
            }
        }
        Field::Tries => {
            let most = settings.tries - 1;
            position.tries = number(most).ok_or(format!("these rules allow 0 to {most}"))?;
            let on_track = position.pegs(position.turn).any(|peg| matches!(peg, Place::Track(_)));
            if position.tries > 0 && on_track {
                return Err(format!("player {} has a peg on the track", position.turn));
            }
        }
        Field::Winner => return Err("no player has every peg in the finish".to_owned()),
    }
    Ok(position)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for seat in Seat::all(self.players()) {
            for peg in self.pegs(seat) {
                write!(f, "{separator}{peg}")?;
                separator = ",";
            }
            separator = "/";
        }
        if let Some(winner) = self.winner() {
            return write!(f, " winner={winner}");
        }
        if self.turn != Seat(0) {
            write!(f, " turn={}", self.turn)?;
        }
        if let Some(holder) = self.shield {
            write!(f, " shield={holder}")?;
        }
        if self.extra > 0 {
            write!(f, " extra={}", self.extra)?;
        }
        if self.tries > 0 {
            write!(f, " tries={}", self.tries)?;
        }
        Ok(())
    }
}
