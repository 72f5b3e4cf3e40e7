//! The file of a solved game.
//!
//! After the [header](crate::header) comes the value of each place of the layout, as a
//! little-endian `u32`, in chunks. A CRC-32 follows each chunk. It covers the header and the
//! chunk's number too, so that a chunk from elsewhere does not pass.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use trouble_engine::Game;

use super::layout::{Layout, Size};
use super::{Solution, chance};
use crate::BotError;
use crate::header::Format;

const FORMAT: Format = Format { name: "table", version: 1, maker: "sim solve" };
const LONGEST_HEADER: u64 = 4096;
const WORD: usize = size_of::<u32>();
/// The values in a chunk.
const CHUNK: usize = 4096;
/// A table of no more chunks than this is read whole when it is opened, in a few milliseconds.
const SMALL: usize = 1024;

fn checksum(header: u32, number: usize, values: &[u8]) -> [u8; WORD] {
    let mut hasher = crc32fast::Hasher::new_with_initial(header);
    hasher.update(&(number as u64).to_le_bytes());
    hasher.update(values);
    hasher.finalize().to_le_bytes()
}

impl Solution {
    /// Writes the file that [`SolvedGame::open`] reads.
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let header = FORMAT.header(&self.layout.game);
        file.write_all(header.as_bytes())?;
        let header = crc32fast::hash(header.as_bytes());
        for (number, chunk) in self.values.words::<u32>().chunks(CHUNK).enumerate() {
            let words: Vec<_> = chunk.iter().map(|value| value.to_le_bytes()).collect();
            let mut bytes = words.into_flattened();
            bytes.extend(checksum(header, number, &bytes));
            file.write_all(&bytes)?;
        }
        Ok(())
    }
}

/// A solved game, whose chunks are read and verified as they are needed. Clones share them.
#[derive(Clone)]
pub struct SolvedGame(Arc<Shared>);

struct Shared {
    path: PathBuf,
    file: Mutex<File>,
    header_length: usize,
    header_checksum: u32,
    layout: Layout,
    chunks: Vec<OnceLock<Box<[u32]>>>,
}

impl SolvedGame {
    /// Opens a file from [`Solution::write`].
    pub fn open(path: &Path) -> Result<Self, BotError> {
        let (file, start) = FORMAT.open(path, LONGEST_HEADER)?;
        let (game, header_length) = FORMAT.read(path, &start)?;
        let bytes = Size::of(&game).map_err(|error| FORMAT.damaged(path, error))?.bytes;
        let chunks = bytes.div_ceil((CHUNK * WORD) as u64);
        let expected = header_length as u64 + bytes + chunks * WORD as u64;
        let found = file.metadata().map_err(|error| FORMAT.unreadable(path, error))?.len();
        if found != expected || bytes > Size::MAX_BYTES {
            return Err(FORMAT.damaged(path, format!("it has {found} bytes, not {expected}")));
        }
        let table = Self(Arc::new(Shared {
            path: path.to_owned(),
            file: Mutex::new(file),
            header_length,
            header_checksum: crc32fast::hash(&start[..header_length]),
            layout: Layout::new(&game),
            chunks: (0..chunks).map(|_| OnceLock::new()).collect(),
        }));
        // The first chunk is always read, since its checksum covers the header.
        let at_once = if chunks as usize <= SMALL { chunks as usize } else { 1 };
        (0..at_once).try_for_each(|number| table.chunk(number).map(drop))?;
        Ok(table)
    }

    /// The game that it solves.
    pub fn game(&self) -> &Game {
        &self.0.layout.game
    }

    /// Checks that it solves `game`.
    pub fn check(&self, game: &Game) -> Result<(), BotError> {
        FORMAT.check(&self.0.path, self.game(), game)
    }

    /// Tells tables of one game apart. They differ only by their tolerance, which shows in the first
    /// chunk.
    pub fn fingerprint(&self) -> u64 {
        let opening = self.0.chunks[0].get().into_iter().flatten();
        let bytes: Vec<u8> = opening.flat_map(|value| value.to_le_bytes()).collect();
        u32::from_le_bytes(checksum(self.0.header_checksum, 0, &bytes)).into()
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// The mover's chance in the state at `place`.
    pub(super) fn chance(&self, place: usize) -> Result<f64, BotError> {
        Ok(chance(self.chunk(place / CHUNK)?[place % CHUNK]))
    }

    fn chunk(&self, number: usize) -> Result<&[u32], BotError> {
        let Shared { path, file, header_length, header_checksum, layout, chunks } = &*self.0;
        if let Some(values) = chunks[number].get() {
            return Ok(values);
        }
        let length = CHUNK.min(layout.places() - number * CHUNK) * WORD;
        let offset = *header_length as u64 + number as u64 * ((CHUNK + 1) * WORD) as u64;
        let mut bytes = vec![0; length + WORD];
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes));
        drop(file);
        read.map_err(|error| FORMAT.unreadable(path, error))?;
        let (values, found) = bytes.split_at(length);
        if found != checksum(*header_checksum, number, values) {
            return Err(FORMAT.damaged(path, format!("the checksum of chunk {number} is wrong")));
        }
        let values = values.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        Ok(chunks[number].get_or_init(|| values.collect()))
    }
}
