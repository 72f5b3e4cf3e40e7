//! The weights of a small network, and their file.
//!
//! After the [header](crate::header) come the rows of the inputs and then of the outputs, as
//! little-endian `i16`, and last the CRC-32 of all that went before. A reply has
//! one such set of rows for each of its parts, and is of version 2.

use std::path::Path;
use std::sync::Arc;

use trouble_engine::Game;

use super::inputs::{HIDDEN, Numbering};
use super::twins;
use crate::BotError;
use crate::header::{Format, Header, with_checksum};

const FORMAT: Format = Format { name: "weights", version: 2, maker: "sim train" };
/// More bytes than the weights of any game have.
const LARGEST_FILE: u64 = 1 << 20;

/// Room for the rows of any game.
const ROWS: usize = (1 << u16::BITS) / HIDDEN;
/// Weights are stored as integers, in which this stands for 1.
pub(super) const ONE: f32 = 1024.0;
/// No weight is larger, so that the sum of a hidden unit cannot overflow.
pub(super) const LARGEST_WEIGHT: i16 = 1920;

/// The weights between one input or output and the hidden units.
pub(super) type Row = [i16; HIDDEN];

pub(super) type Weights = [i16; (ROWS + 1) * HIDDEN];

/// With a spare row at the end, a row can be read from any `u16` offset with no bounds check.
#[derive(Clone)]
#[repr(align(64))]
struct Rows([Row; ROWS + 1]);

/// Weights for one rule set and number of players, which [`Learned`](super::Learned) plays by.
/// They are cheap to clone.
///
/// The rows of a position's inputs add up to the hidden units. The positive units, weighted by one
/// more row for each rival, give that rival's strength relative to the mover. A softmax turns the
/// strengths into chances.
///
/// The weights of a *reply* are for one player, or team, whose opponents are all some known bot.
/// They have a *part* for each place that this player can have, counted from the mover.
#[derive(Clone)]
pub struct Network {
    game: Game,
    pub(super) numbering: Numbering,
    parts: Vec<Arc<Rows>>,
}

impl Network {
    pub(super) fn new(game: &Game, weights: impl IntoIterator<Item = i16>) -> Self {
        let mut rows = Arc::new(Rows([[0; HIDDEN]; ROWS + 1]));
        let places = Arc::make_mut(&mut rows).0[..ROWS].as_flattened_mut().iter_mut();
        places.zip(weights).for_each(|(place, weight)| *place = weight);
        Self { game: game.clone(), numbering: Numbering::of(game), parts: vec![rows] }
    }

    /// The weights with these `parts`, of which there is at least one.
    pub(super) fn joined(parts: impl Iterator<Item = Self>) -> Self {
        let join = |all: Self, next: Self| Self { parts: [all.parts, next.parts].concat(), ..all };
        parts.reduce(join).expect("there is a part")
    }

    /// There is one, unless it is a reply.
    pub(super) fn parts(&self) -> usize {
        self.parts.len()
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.parts[0].0[..self.numbering.rows()]
    }

    /// A part's rows end to end. An [input](super::inputs::Group) is the offset of its row in these.
    #[inline(always)]
    pub(super) fn weights(&self, part: usize) -> &Weights {
        self.parts[part].0.as_flattened().try_into().expect("that is their length")
    }

    /// The game that they were learned for.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Reads the file that [`to_bytes`](Self::to_bytes) gave, and checks that it is for `game`,
    /// but for settings that cannot affect a choice.
    pub fn load(path: &Path, game: &Game) -> Result<Self, BotError> {
        let network = Self::from_bytes(path, &FORMAT.open(path, LARGEST_FILE)?.1)?;
        twins::check(&FORMAT, path, &network.game, game)?;
        Ok(network)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, for whichever game. Errors call it `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, BotError> {
        let (Header { game, version, .. }, body) = FORMAT.read_whole(path, bytes)?;
        let parts = if version == 1 { 1 } else { game.teams().count() };
        let length = Numbering::of(&game).rows() * size_of::<Row>();
        if body.len() != parts * length {
            return Err(FORMAT.damaged(path, "it has the wrong length"));
        }
        let part = |bytes: &[u8]| {
            Self::new(&game, bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)))
        };
        Ok(Self::joined(body.chunks(length).map(part)))
    }

    /// The contents of their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        with_checksum(self.contents())
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        crc32fast::hash(&self.contents()).into()
    }

    fn contents(&self) -> Vec<u8> {
        let rows = self.parts.iter().flat_map(|part| &part.0[..self.numbering.rows()]);
        let weights = rows.flatten().flat_map(|weight| weight.to_le_bytes());
        let format = Format { version: if self.parts() == 1 { 1 } else { 2 }, ..FORMAT };
        format.header(&self.game).bytes().chain(weights).collect()
    }
}
