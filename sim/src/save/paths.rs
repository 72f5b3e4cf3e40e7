//! Where a path really leads, whether or not anything is there yet.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// More links in a row than any system follows.
const MOST_LINKS: usize = 64;

/// What is at the end of a path's links.
pub(crate) enum Target {
    /// An ordinary file, or the place for one.
    File(PathBuf),
    Stream(Stream),
}

/// What is written to, and never replaced.
pub(crate) enum Stream {
    // Opened again, these two would not share their place in a file with what is printed.
    Output,
    Error,
    /// A pipe, a device, or any other file that the process was given open.
    Other(PathBuf),
}

impl Target {
    pub(crate) fn of(path: &Path) -> Self {
        let end = follow(path);
        match end.file_name().filter(|_| is_descriptor(&end)) {
            Some(number) if number == "1" => Self::Stream(Stream::Output),
            Some(number) if number == "2" => Self::Stream(Stream::Error),
            None if !fs::metadata(&end).is_ok_and(|is| !is.is_file() && !is.is_dir()) => {
                Self::File(end)
            }
            _ => Self::Stream(Stream::Other(end)),
        }
    }
}

impl Stream {
    /// A reader that has left, as `head` does, is no failure of standard output.
    pub(crate) fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Output => match fill(&mut io::stdout()).and_then(|()| io::stdout().flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => written,
            },
            Self::Error => fill(&mut io::stderr()),
            Self::Other(path) => fill(&mut fs::File::options().append(true).open(path)?),
        }
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The end of the links that begin at `path`. It is not the file behind a descriptor.
pub(super) fn follow(path: &Path) -> PathBuf {
    let mut path: PathBuf = path.components().collect();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name("").join(next),
            _ => break,
        }
    }
    path
}

/// Whether it is `/dev/fd/N` by any name.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path)).is_ok_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// The one name of a place, through all its links.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let mut end = follow(path);
    let mut missing = Vec::new();
    // Links that lead in a circle have no end.
    for _ in 0..MOST_LINKS {
        let (Err(_), Some(name)) = (fs::canonicalize(&end), end.file_name()) else { break };
        missing.push(name.to_owned());
        end = follow(folder_of(&end));
    }
    let mut place = fs::canonicalize(&end).unwrap_or(end);
    place.extend(missing.iter().rev());
    place
}

/// Whether writing at `path` would harm one of the `inputs`, or need a folder in its place. A state
/// file is an input before it exists.
pub(super) fn harms(path: &Path, inputs: &[PathBuf]) -> bool {
    // A pipe must not be opened to compare it, and loses nothing.
    inputs.iter().filter(|input| input.is_file() || !input.exists()).any(|input| {
        resolve(path).starts_with(resolve(input))
            || path.is_file() && same_file::is_same_file(path, input).unwrap_or(false)
    })
}

/// `path` with a suffix and a number after its whole name, as in `rates.csv.backup-2`.
pub(super) fn with_suffix(path: &Path, suffix: &str, number: &str) -> PathBuf {
    OsString::from_iter([path.as_os_str(), suffix.as_ref(), number.as_ref()]).into()
}

/// Takes the first name that is free, by having `create` make it. No other process can take the
/// same one. `name` is given nothing, then `-2`, `-3` and so on.
pub(super) fn take_name<T>(
    name: impl Fn(&str) -> PathBuf,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<PathBuf> {
    let (mut path, mut copy) = (name(""), 1_u64);
    while let Err(error) = create(&path) {
        if error.kind() != io::ErrorKind::AlreadyExists && !path.is_dir() {
            return Err(error);
        }
        copy += 1;
        path = name(&format!("-{copy}"));
    }
    Ok(path)
}
