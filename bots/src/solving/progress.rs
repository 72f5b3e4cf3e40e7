//! A solve that is under way, as a [file](super::chunks) whose label says how far it has come.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use itertools::Itertools;

use super::Solution;
use super::chunks::{self, CHUNK, Chunks};
use super::solver::Cursor;
use crate::BotError;
use crate::header::Format;

/// The version must go up with any change to the order of the work.
const FORMAT: Format = Format { name: "solve", version: 1, maker: "sim solve" };

impl Solution {
    /// Tells this solve from any that would give another table.
    pub fn key(&self) -> String {
        let rival = self.rival.as_ref();
        let rival = rival.map(|it| (&it.name, it.factory.fingerprint(), it.factory.revision()));
        let guess = self.network.as_ref().map(|network| network.fingerprint());
        let (header, tolerance) = (FORMAT.header(&self.layout.game), self.tolerance);
        let all = format!("{header} {tolerance} {rival:?} {guess:?}");
        format!("{:08x}", crc32fast::hash(all.as_bytes()))
    }

    /// Writes all that [`resume`](Self::resume) needs to go on from here.
    pub fn write_progress(&self, file: &mut dyn Write) -> io::Result<()> {
        let Cursor { block, sweep, wave, change, last_change, residual } = self.at;
        let label =
            format!("{} {block} {sweep} {wave} {change} {last_change} {residual}", self.key());
        chunks::write((&FORMAT, &self.layout.game, &label), self.values.words(), file)
    }

    /// Goes on from a file of progress, unless that is damaged or of another solve. After an
    /// error it is of no more use.
    pub fn resume(&mut self, path: &Path) -> Result<(), BotError> {
        let mut file = Chunks::open(&FORMAT, path, 1)?;
        let numbers = file.label.as_deref().and_then(|label| label.strip_prefix(&self.key()));
        let numbers =
            numbers.and_then(|it| it.split_whitespace().flat_map(str::parse).collect_tuple());
        let (block, sweep, wave, change, last_change, residual) = numbers.ok_or_else(|| {
            BotError::new(format!("{} is the progress of another solve", path.display()))
        })?;
        let table: &[AtomicU32] = self.values.atomics();
        file.expect(table.len())?;
        for (number, chunk) in table.chunks(CHUNK).enumerate() {
            chunk.iter().zip(file.read(number)?.0).for_each(|(it, value)| it.store(value, Relaxed));
        }
        self.at = Cursor { block, sweep, wave, change, last_change, residual };
        Ok(())
    }
}
