//! The weights of a small network, and their file.
//!
//! After the [header](crate::header) come the [rows](Numbering), as little-endian `i16`, and last the
//! CRC-32 of all that went before. A reply has one such set of rows for each of its parts. Version 1
//! has the rows of a coarse network.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use trouble_engine::Game;

use super::inputs::{HIDDEN, Numbering, ROW};
use super::twins;
use crate::BotError;
use crate::header::{Format, Header, with_checksum};

const FORMAT: Format = Format { name: "weights", version: 2, maker: "sim train" };
/// More bytes than the weights of any game have.
const LARGEST_FILE: u64 = 1 << 21;

/// Room for the rows of any game.
const ROWS: usize = (1 << u16::BITS) / ROW;
/// Weights are stored as integers, in which this stands for 1.
pub(super) const ONE: f32 = 1024.0;
/// No weight is larger, so that the sum of a hidden unit cannot overflow.
pub(super) const LARGEST_WEIGHT: i16 = 1920;

/// The weights between one input or output and the hidden units.
pub(super) type Row = [i16; HIDDEN];

pub(super) type Weights = [[i16; 2]; (ROWS + 1) * ROW];

/// With a spare row at the end, a row can be read from any `u16` offset with no bounds check.
#[derive(Clone)]
#[repr(align(64))]
struct Rows([Row; ROWS + 1]);

/// Weights for one rule set and number of players, which [`Learned`](super::Learned) plays by.
/// They are cheap to clone.
///
/// The rows of a position's inputs add up to the hidden units. The positive units give each rival's
/// strength relative to the mover, with weights that depend on how far both have come. A softmax
/// turns the strengths into chances.
///
/// The weights of a *reply* are for one player, or team, whose opponents are all some known bot.
/// They have a *part* for each place that this player can have, counted from the mover.
#[derive(Clone)]
pub struct Network {
    game: Game,
    pub(super) numbering: Numbering,
    parts: Vec<Arc<Rows>>,
    /// That of the file that they were read from, which for version 1 they would not give again.
    checksum: Option<u32>,
}

impl Network {
    pub(super) fn new(game: &Game, rows: impl IntoIterator<Item = Row>) -> Self {
        let mut part = Arc::new(Rows([[0; HIDDEN]; ROWS + 1]));
        Arc::make_mut(&mut part).0.iter_mut().set_from(rows);
        Self {
            game: game.clone(),
            numbering: Numbering::of(game),
            parts: vec![part],
            checksum: None,
        }
    }

    /// The weights that judge as these `rows` of a coarse network do.
    pub(super) fn refining(game: &Game, rows: &[Row]) -> Self {
        Self::new(game, Numbering::of(game).refined(rows, [0; HIDDEN]))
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

    /// A part's rows end to end. A [`Group`](super::inputs::Group) has offsets into these.
    #[inline(always)]
    pub(super) fn weights(&self, part: usize) -> &Weights {
        self.parts[part].0.as_flattened().as_chunks().0.try_into().expect("that is their length")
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
        let numbering = Numbering::of(&game);
        let length = if version == 1 { numbering.coarse_rows() } else { numbering.rows() };
        let parts = body.len() / (length * size_of::<Row>());
        if body.len() % (length * size_of::<Row>()) != 0
            || ![1, game.teams().count()].contains(&parts)
        {
            return Err(FORMAT.damaged(path, "it has the wrong length"));
        }
        let weights = body.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect_vec();
        let parts = weights.as_chunks().0.chunks(length).map(|rows| match version {
            1 => Self::refining(&game, rows),
            _ => Self::new(&game, rows.iter().copied()),
        });
        let checksum = bytes.last_chunk().copied().map(u32::from_le_bytes);
        Ok(Self { checksum, ..Self::joined(parts) })
    }

    /// The contents of their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        with_checksum(self.contents())
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.checksum.unwrap_or_else(|| crc32fast::hash(&self.contents())).into()
    }

    fn contents(&self) -> Vec<u8> {
        let weights =
            self.parts.iter().flat_map(|part| part.0[..self.numbering.rows()].as_flattened());
        FORMAT.header(&self.game).bytes().chain(weights.flat_map(|it| it.to_le_bytes())).collect()
    }
}
