//! The table of a solved game, as a [file](super::chunks).

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use trouble_engine::{Game, Seat};

use super::chunks::{self, CHUNK, Chunks};
use super::layout::Layout;
use super::{Play, Size, Solution, chance};
use crate::BotError;
use crate::header::Format;

const FORMAT: Format = Format { name: "table", version: 2, maker: "sim solve" };
/// How the label of a reply's table begins.
const REPLY: &str = "best reply to ";
/// A table of no more chunks than this is read whole when it is opened, in a few milliseconds.
const SMALL: usize = 1024;

impl Solution {
    /// Writes the file that [`SolvedGame::open`] reads.
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let reply = self.rival.as_ref().map(|it| format!("{REPLY}{}", it.name.escape_debug()));
        let label = reply.as_deref().unwrap_or("perfect play");
        chunks::write(
            (&FORMAT, &self.layout.game, label),
            &self.values.words()[..self.places],
            file,
        )
    }
}

/// A solved game, whose chunks are read and verified as they are needed. Clones share them.
#[derive(Clone)]
pub struct SolvedGame(Arc<Shared>);

struct Shared {
    file: Chunks,
    play: Play,
    layout: Layout,
    fingerprint: u32,
    chunks: Vec<OnceLock<Box<[u32]>>>,
}

impl SolvedGame {
    /// Opens a file from [`Solution::write`].
    pub fn open(path: &Path) -> Result<Self, BotError> {
        let mut file = Chunks::open(&FORMAT, path, 2)?;
        let play = Play::against(file.label.as_ref().filter(|label| label.starts_with(REPLY)));
        let game = &file.header.game;
        // Laying out a large game takes a while, so a file that cannot hold it is refused first.
        let size = Size::of(game, play).map_err(|error| file.damaged(error))?;
        if size.bytes > size.most_bytes {
            return Err(file.damaged("its game is too large for a table"));
        }
        let layout = Layout::new(game, play, file.header.version > 1);
        let values = play.parts() * layout.places();
        file.expect(values)?;
        let chunks: Vec<_> = (0..values.div_ceil(CHUNK)).map(|_| OnceLock::new()).collect();
        let at_once = if chunks.len() <= SMALL { chunks.len() } else { 0 };
        let fingerprint = file.read(0)?.1;
        let table = Self(Arc::new(Shared { file, play, layout, fingerprint, chunks }));
        (0..at_once).try_for_each(|number| table.chunk(number).map(drop))?;
        Ok(table)
    }

    /// The game that it solves.
    pub fn game(&self) -> &Game {
        &self.0.layout.game
    }

    /// Checks that it solves `game`.
    pub fn check(&self, game: &Game) -> Result<(), BotError> {
        FORMAT.check(&self.0.file.path, self.game(), game)
    }

    /// Tells tables of one game apart. Their labels and tolerances show in the first checksum.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint.into()
    }

    pub(super) fn play(&self) -> Play {
        self.0.play
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// The mover's chance in the state at `place`, if it is `player` who plays by the table.
    pub(super) fn chance(&self, player: Seat, place: usize) -> Result<f64, BotError> {
        let place = player.index() % self.0.play.parts() * self.0.layout.places() + place;
        Ok(chance(self.chunk(place / CHUNK)?[place % CHUNK]))
    }

    fn chunk(&self, number: usize) -> Result<&[u32], BotError> {
        let chunk = &self.0.chunks[number];
        match chunk.get() {
            Some(values) => Ok(values),
            None => self.0.file.read(number).map(|(values, _)| &**chunk.get_or_init(|| values)),
        }
    }
}
