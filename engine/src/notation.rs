//! Positions as text, in both directions: `h,h,3,f4/h,h,h,0 turn=2 shield=1`.

use std::fmt;

use crate::builder::Field;
use crate::spelling::excerpt;
use crate::{Game, MAX_PLAYERS, Place, Position, PositionError, Rules, Seat};

impl Position {
    /// Reads a position, and checks that `rules` allow it.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, PositionError> {
        let (pegs, fields) = split_fields(text);
        let sides: Vec<&str> = pegs.split('/').collect();
        let listed = if pegs.trim().is_empty() { 0 } else { sides.len() };
        let game = Game::new(rules, listed).map_err(|error| match listed {
            2..=MAX_PLAYERS => PositionError::Table(error),
            _ => PositionError::Players(listed),
        })?;

        let mut builder = Self::builder(&game);
        for (seat, side) in game.seats().zip(sides) {
            let places = side.split(',').map(|peg| read_place(peg, rules.settings().track));
            builder = builder.pegs(seat, places.collect::<Result<Vec<_>, _>>()?);
        }
        let fields = read_fields(&fields)?;
        for &(field, value) in &fields {
            // What is no number is out of every field's range.
            builder = builder.field(field, value.parse().unwrap_or(u8::MAX));
        }
        let position = builder.build().map_err(|mut error| {
            if let PositionError::FieldValue { field, value, .. } = &mut error {
                let typed = fields.iter().find(|typed| typed.0.name() == *field);
                *value = typed.map(|typed| excerpt(typed.1)).unwrap_or_default();
            }
            error
        })?;
        match position.winner() {
            Some(_) if fields.is_empty() => Err(PositionError::Finished(position.winners())),
            _ => Ok(position),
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

fn read_place(text: &str, track: u8) -> Result<Place, PositionError> {
    let place = match text.to_lowercase().as_bytes() {
        b"h" => Some(Place::Home),
        [b'f', slot @ b'1'..=b'4'] => Some(Place::Finish(slot - b'0')),
        _ => text.parse().ok().filter(|&step| step < track).map(Place::Track),
    };
    place.ok_or_else(|| PositionError::Place { text: excerpt(text), track })
}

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
    Ok(fields)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for seat in Seat::all(self.players()) {
            for peg in self.pegs(seat) {
                f.write_str(separator)?;
                fmt::Display::fmt(&peg, f)?;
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
        if let Some(holder) = self.shield() {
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
