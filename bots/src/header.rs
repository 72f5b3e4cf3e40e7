//! The lines of text that begin a file of weights, a table or a saved training. They say what it
//! is, and for which game.
//!
//! ```text
//! trouble weights 1
//! players = 2
//! track = 28
//! ```
//!
//! A setting with no line has its default, and an empty line ends the header.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use trouble_engine::{Game, Key, Rules, Setting, Settings};

use crate::BotError;

/// A kind of file.
pub(crate) struct Format {
    pub(crate) name: &'static str,
    /// The version that is written. Every earlier one is still read.
    pub(crate) version: u32,
    /// The command that makes one.
    pub(crate) maker: &'static str,
}

/// What a header says.
pub(crate) struct Header {
    pub(crate) game: Game,
    pub(crate) version: u32,
    /// Its bytes.
    pub(crate) length: usize,
}

impl Format {
    pub(crate) fn header(&self, game: &Game) -> String {
        let lines =
            game.rules().settings().to_store().into_iter().map(|setting| line(setting) + "\n");
        let (Self { name, version, .. }, players) = (self, game.players());
        format!("trouble {name} {version}\nplayers = {players}\n{}\n", lines.collect::<String>())
    }

    /// Opens a file, and reads up to `limit` bytes of it. A pipe or a device is refused, since it
    /// could wait for ever.
    pub(crate) fn open(&self, path: &Path, limit: u64) -> Result<(File, Vec<u8>), BotError> {
        let read = || {
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            (&file).take(limit).read_to_end(&mut bytes)?;
            Ok((file, bytes))
        };
        read().map_err(|error| self.unreadable(path, error))
    }

    /// The header and the body of `bytes` that end in a [checksum](with_checksum).
    pub(crate) fn read_whole<'a>(
        &self,
        path: &Path,
        bytes: &'a [u8],
    ) -> Result<(Header, &'a [u8]), BotError> {
        let header = self.read(path, bytes)?;
        let body = (bytes.split_last_chunk())
            .filter(|&(all, &checksum)| crc32fast::hash(all) == u32::from_le_bytes(checksum))
            .and_then(|(all, _)| all.get(header.length..));
        Ok((header, body.ok_or_else(|| self.damaged(path, "its checksum is wrong"))?))
    }

    /// The header that `bytes` begin with.
    pub(crate) fn read(&self, path: &Path, bytes: &[u8]) -> Result<Header, BotError> {
        let Self { name, maker, .. } = self;
        let Some(rest) = bytes.strip_prefix(format!("trouble {name} ").as_bytes()) else {
            let path = path.display();
            return Err(BotError::new(format!("{path} is no {name} file; `{maker}` makes one")));
        };
        let damaged = || self.damaged(path, "its header cannot be read");
        let end = rest.windows(2).position(|pair| pair == b"\n\n").ok_or_else(damaged)?;
        let mut lines = std::str::from_utf8(&rest[..end]).map_err(|_| damaged())?.lines();
        let version: u32 = lines.next().and_then(|line| line.parse().ok()).ok_or_else(damaged)?;
        if !(1..=self.version).contains(&version) {
            return Err(BotError::new(format!(
                "{} has format version {version}, and this sim reads up to version {}; \
                 use a newer sim, or make the file again with `{maker}`",
                path.display(),
                self.version
            )));
        }
        let game = read_game(lines).ok_or_else(damaged)?;
        Ok(Header { game, version, length: bytes.len() - rest.len() + end + 2 })
    }

    /// Checks that a file that was `made_for` one game suits `game`, from whichever opening.
    pub(crate) fn check(&self, path: &Path, made_for: &Game, game: &Game) -> Result<(), BotError> {
        let settings = game.rules().settings();
        let changes = made_for.rules().settings().changes_from(settings);
        let (theirs, ours) = match changes.iter().find(|change| change.key != Key::Opening) {
            _ if made_for.players() != game.players() => {
                (format!("{} players", made_for.players()), format!("{} players", game.players()))
            }
            Some(theirs) => (line(theirs.clone()), line(settings.setting(theirs.key))),
            None => return Ok(()),
        };
        Err(BotError::new(format!(
            "{} was made for other rules: it has {theirs}, where this game has {ours}. \
             Play the game that it is for, or make another with `{}`",
            path.display(),
            self.maker
        )))
    }

    pub(crate) fn damaged(&self, path: &Path, how: impl Display) -> BotError {
        let (path, maker) = (path.display(), self.maker);
        BotError::new(format!("{path} is damaged: {how}; make it again with `{maker}`"))
    }

    pub(crate) fn unreadable(&self, path: &Path, error: io::Error) -> BotError {
        let (path, Self { name, maker, .. }) = (path.display(), self);
        BotError::new(format!("cannot read the {name} file {path}: {error}; `{maker}` makes one"))
    }
}

/// `bytes`, followed by their CRC-32.
pub(crate) fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn line(Setting { key, value }: Setting) -> String {
    format!("{key} = {}", value.to_toml())
}

fn read_game<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Game> {
    let (mut settings, mut players) = (Settings::default(), 0);
    for line in lines {
        match line.split_once(" = ")? {
            ("players", value) => players = value.parse().ok()?,
            (key, value) => settings.set(key.parse().ok()?, value).ok()?,
        }
    }
    Game::new(&Rules::new(settings).ok()?, players).ok()
}
