//! What the dome shows after a pop.

use std::fmt;
use std::str::FromStr;

use crate::spelling::excerpt;
use crate::{Face, MAX_NUMBER, UnknownName};

/// A number of the die and a Power Die face, written `4` or `4:arrows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pop {
    pub(crate) number: u8,
    pub(crate) face: Face,
}

/// Why a pop was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PopError {
    /// The number is not on the die.
    #[error("`{text}` is no number {}; write a pop as `4` or `4:arrows`", in_words(die))]
    Number {
        /// What was given.
        text: String,
        /// The different numbers that would do, rising.
        die: Vec<u8>,
    },
    /// There is no such face.
    #[error(transparent)]
    Face(#[from] UnknownName),
    /// The face exists, but not on the Power Die of these rules.
    #[error("these rules have no `{0}` face; use rules whose `power_die` has one, or another pop")]
    NotOnDie(Face),
}

fn in_words(numbers: &[u8]) -> String {
    match *numbers {
        [first, .., last] if usize::from(last - first) + 1 == numbers.len() => {
            format!("from {first} to {last}")
        }
        _ => format!("of the die, which has {numbers:?}"),
    }
}

fn on_no_die(text: &str) -> PopError {
    PopError::Number { text: excerpt(text), die: (0..=MAX_NUMBER).collect() }
}

impl Pop {
    /// The pop that shows `number` and `face`. Only [`Game::parse_pop`](crate::Game::parse_pop)
    /// checks that a game's dice have them.
    pub fn new(number: u8, face: Face) -> Result<Self, PopError> {
        match number {
            0..=MAX_NUMBER => Ok(Self { number, face }),
            _ => Err(on_no_die(&number.to_string())),
        }
    }

    /// The number that the face offers beside the popped one, as `plus_one` and `double` do.
    pub fn second_number(self) -> Option<u8> {
        self.face.second_number().map(|(times, plus)| self.number * times + plus)
    }

    /// The popped number, and then any second one.
    pub fn numbers(self) -> impl Iterator<Item = u8> {
        std::iter::once(self.number).chain(self.second_number())
    }

    /// The number that the die shows.
    pub fn number(self) -> u8 {
        self.number
    }

    /// The face of the Power Die.
    pub fn face(self) -> Face {
        self.face
    }
}

impl FromStr for Pop {
    type Err = PopError;

    fn from_str(text: &str) -> Result<Self, PopError> {
        let (number, face) = text.split_once(':').unwrap_or((text, Face::Blank.name()));
        let number = number.trim().parse().map_err(|_| on_no_die(number))?;
        Self::new(number, face.parse()?)
    }
}

impl fmt::Display for Pop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.face {
            Face::Blank => write!(f, "{}", self.number),
            face => write!(f, "{}:{face}", self.number),
        }
    }
}
