//! The command that starts a bot.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io, iter};

use crate::{Error, inputs};

/// A program that plays as a bot, written `NAME=COMMAND`. `docs/own-bots.md` has what it must say.
/// The command is split at spaces, minding quotes and backslashes, and nothing in it is expanded.
///
/// ```
/// let mine: trouble_sim::External = "mine=python3 mybot.py".parse()?;
/// assert_eq!(mine.name(), "mine");
/// # Ok::<(), trouble_sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct External {
    name: String,
    pub(super) command: String,
    pub(crate) file: String,
    pub(super) arguments: Vec<String>,
}

impl External {
    /// The time that a program has to start, and for each answer, unless it is given another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

    /// What experiments call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        iter::once(&self.file).chain(&self.arguments).map(String::as_str)
    }

    /// The words that name files, whole or after an `=`: its script, say, or its weights.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let names =
            self.words().flat_map(|word| [Some(word), word.split_once('=').map(|pair| pair.1)]);
        names.flatten().filter(|name| Path::new(name).is_file())
    }

    /// A digest of all those files, which tells one version of the program from another.
    pub(super) fn revision(&self) -> u64 {
        let digests = self.files().flat_map(|file| inputs::digest(Path::new(file)));
        crc32fast::hash(&digests.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).into()
    }

    pub(super) fn why_not_started(&self, error: &io::Error) -> String {
        let file = &self.file;
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied
                if Path::new(file).is_file() =>
            {
                format!(
                    "`{file}` cannot be run as it is; put its interpreter first, as in \
                     `python3 {file}`, or make it executable and give its path"
                )
            }
            io::ErrorKind::NotFound => {
                format!("there is no program `{file}`; check its spelling, or give its path")
            }
            _ => format!("`{file}` cannot be run: {error}"),
        }
    }
}

impl FromStr for External {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || -> Result<Self, &str> {
            let example = "write NAME=COMMAND, as in \"mine=python3 mybot.py\"";
            let (name, command) = text.split_once('=').ok_or(example)?;
            let mut words = split(command).ok_or("the command has an unclosed quote")?.into_iter();
            let file =
                words.next().filter(|file| !file.is_empty()).ok_or("the command is empty")?;
            let [name, command] = [name, command].map(|text| text.trim().to_owned());
            Ok(Self { name, command, file, arguments: words.collect() })
        };
        read().map_err(Error::input)
    }
}

/// `shlex` takes a `#` to begin a comment, so it is shown a NUL, which no argument can hold.
fn split(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(&command.replace('#', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "#")).collect())
}

impl fmt::Display for External {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.command)
    }
}
