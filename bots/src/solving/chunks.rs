//! The layout of a table's file, and of the file of a solve that is under way.
//!
//! After the [header](crate::header) comes a *label* of one line, which tables of version 1 lack.
//! Then comes the value of each place, as a little-endian `u32`, in chunks. A CRC-32 follows each
//! chunk. It covers the header, the label and the chunk's number too, so that a chunk from
//! elsewhere does not pass.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use trouble_engine::Game;

use crate::BotError;
use crate::header::{Format, Header};

const LONGEST_HEADER: u64 = 1 << 14;
const WORD: usize = size_of::<u32>();
/// The values in a chunk.
pub(super) const CHUNK: usize = 4096;

fn checksum(header: u32, number: usize, values: &[u8]) -> [u8; WORD] {
    let mut hasher = crc32fast::Hasher::new_with_initial(header);
    hasher.update(&(number as u64).to_le_bytes());
    hasher.update(values);
    hasher.finalize().to_le_bytes()
}

pub(super) fn write(
    (format, game, label): (&Format, &Game, &str),
    values: &[u32],
    file: &mut dyn Write,
) -> io::Result<()> {
    let header = format!("{}{label}\n", format.header(game));
    let mut file = BufWriter::with_capacity(1 << 20, file);
    file.write_all(header.as_bytes())?;
    let header = crc32fast::hash(header.as_bytes());
    for (number, chunk) in values.chunks(CHUNK).enumerate() {
        let words: Vec<_> = chunk.iter().map(|value| value.to_le_bytes()).collect();
        file.write_all(words.as_flattened())?;
        file.write_all(&checksum(header, number, words.as_flattened()))?;
    }
    file.flush()
}

/// An open file, whose chunks are verified as they are read.
pub(super) struct Chunks {
    format: &'static Format,
    pub(super) path: PathBuf,
    pub(super) header: Header,
    pub(super) label: Option<String>,
    file: Mutex<File>,
    header_checksum: u32,
    /// How many there are in all chunks.
    values: usize,
}

impl Chunks {
    /// Opens a file, which has a label from this version on.
    pub(super) fn open(
        format: &'static Format,
        path: &Path,
        labelled: u32,
    ) -> Result<Self, BotError> {
        let (file, start) = format.open(path, LONGEST_HEADER)?;
        let mut header = format.read(path, &start)?;
        let line = start[header.length..].split_inclusive(|&byte| byte == b'\n').next();
        let line = line.filter(|_| header.version >= labelled);
        header.length += line.map_or(0, <[u8]>::len);
        let label = line.map(|line| String::from_utf8_lossy(line).trim_end().to_owned());
        let (header_checksum, file) = (crc32fast::hash(&start[..header.length]), file.into());
        Ok(Self { format, path: path.to_owned(), header, label, file, header_checksum, values: 0 })
    }

    /// Checks that it is as long as so many `values` make it.
    pub(super) fn expect(&mut self, values: usize) -> Result<(), BotError> {
        let expected = (self.header.length + (values + values.div_ceil(CHUNK)) * WORD) as u64;
        let found =
            self.path.metadata().map_err(|it| self.format.unreadable(&self.path, it))?.len();
        self.values = values;
        if found == expected {
            Ok(())
        } else {
            Err(self.damaged(format!("it has {found} bytes, not {expected}")))
        }
    }

    /// The values of one chunk, and their checksum.
    pub(super) fn read(&self, number: usize) -> Result<(Box<[u32]>, u32), BotError> {
        let length = CHUNK.min(self.values - number * CHUNK) * WORD;
        let offset = self.header.length as u64 + number as u64 * ((CHUNK + 1) * WORD) as u64;
        let mut bytes = vec![0; length + WORD];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes));
        drop(file);
        read.map_err(|error| self.format.unreadable(&self.path, error))?;
        let (values, found) = bytes.split_at(length);
        let checksum = checksum(self.header_checksum, number, values);
        if found != checksum {
            return Err(self.damaged(format!("the checksum of chunk {number} is wrong")));
        }
        let values = values.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        Ok((values.collect(), u32::from_le_bytes(checksum)))
    }

    pub(super) fn damaged(&self, how: impl std::fmt::Display) -> BotError {
        self.format.damaged(&self.path, how)
    }
}
