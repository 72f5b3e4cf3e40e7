//! What the dome shows after a pop.

use std::fmt;
use std::str::FromStr;

use crate::UnknownName;
use crate::spelling::{excerpt, named_enum};

named_enum! {
    /// A face of the Power Die.
    pub Face, "Power Die face" {
        /// The player may add one to the number.
        PlusOne = "plus_one",
        /// After the move, a peg comes out if the start is empty.
        House = "house",
        /// The player takes the shield.
        Shield = "shield",
        /// The player may move backward.
        Arrows = "arrows",
        /// Nothing happens. Every pop is blank where there is no Power Die.
        Blank = "blank",
    }
}

/// A number from 1 to 6 and a Power Die face, written `4` or `4:arrows`.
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
    #[error("`{0}` is no number from 1 to 6; write a pop as `4` or `4:arrows`")]
    Number(String),
    /// There is no such face.
    #[error(transparent)]
    Face(#[from] UnknownName),
    /// The face exists, but not on the Power Die of these rules.
    #[error("these rules have no `{0}` face; use rules whose `power_die` has one, or another pop")]
    NotOnDie(Face),
}

impl Pop {
    /// The pop that shows `number` and `face`.
    pub fn new(number: u8, face: Face) -> Result<Self, PopError> {
        match number {
            1..=6 => Ok(Self { number, face }),
            _ => Err(PopError::Number(number.to_string())),
        }
    }

    /// The number, from 1 to 6.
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
        let number = number.trim().parse().map_err(|_| PopError::Number(excerpt(number)))?;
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
