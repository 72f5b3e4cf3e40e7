//! The files that an experiment reads.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use trouble_bots::Registry;
use trouble_lab::{Experiment, RuleSet};

/// Only a solved table is longer, and reading all of one would take many seconds.
const LONGEST_DIGESTED: u64 = 1 << 30;

/// Its rule files, and all that its games rest on.
pub(crate) fn files_read(experiment: &Experiment, registry: &Registry) -> Vec<PathBuf> {
    let rules = experiment.setup().rules.iter().filter_map(RuleSet::file).map(PathBuf::from);
    rules.chain(data_files(experiment, registry)).collect()
}

/// The files that its games rest on, and that it does not hold itself: weights, tables, and those
/// that the command of a program names.
pub(crate) fn data_files(experiment: &Experiment, registry: &Registry) -> Vec<PathBuf> {
    let bots = experiment.bots().into_iter().filter_map(|bot| registry.parse(&bot).ok());
    let mut files: Vec<_> = bots.flat_map(|bot| bot.files()).collect();
    if let Experiment::Regret(regret) = experiment {
        files.push(regret.table.clone());
    }
    files
}

/// The text of a file that a user may have typed, unless it has more than `most` bytes.
pub(crate) fn read_text(path: &Path, most: u64) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= most).then(|| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

/// A number that changes when the file does.
pub(crate) fn digest(path: &Path) -> io::Result<u32> {
    let (file, mut hasher) = (File::open(path)?, crc32fast::Hasher::new());
    let metadata = file.metadata()?;
    if metadata.len() > LONGEST_DIGESTED {
        hasher.update(format!("{} {:?}", metadata.len(), metadata.modified()?).as_bytes());
    }
    let mut reader = BufReader::with_capacity(1 << 16, file.take(LONGEST_DIGESTED));
    // Files that end in their own CRC all have the same CRC, so the last bytes count once more.
    let mut last = Vec::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        last = chunk[chunk.len().saturating_sub(8)..].to_vec();
        let length = chunk.len();
        reader.consume(length);
    }
    hasher.update(&last);
    Ok(hasher.finalize())
}
