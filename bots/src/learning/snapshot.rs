//! The bytes of a training that is under way.
//!
//! After the [header](crate::header) each part puts its own fields, as little-endian numbers and
//! lines of text, and last comes the CRC-32 of all that went before.

use std::path::Path;

use rand_pcg::Pcg32;
use trouble_engine::Game;

use super::twins;
use crate::BotError;
use crate::header::{Format, Header, with_checksum};

/// The version must go up with any change to the fields, or to what is learned from them.
const FORMAT: Format = Format { name: "training", version: 2, maker: "sim train" };

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn new(game: &Game) -> Self {
        Self(FORMAT.header(game).into_bytes())
    }

    pub(super) fn count(&mut self, count: u64) {
        self.0.extend(count.to_le_bytes());
    }

    pub(super) fn floats(&mut self, floats: &[f32]) {
        self.0.extend(floats.iter().flat_map(|float| float.to_le_bytes()));
    }

    pub(super) fn line(&mut self, line: impl std::fmt::Display) {
        self.0.extend(format!("{line}\n").bytes());
    }

    pub(super) fn rng(&mut self, rng: &Pcg32) {
        self.count(rng.state());
        self.count(rng.stream());
    }

    pub(super) fn finish(self) -> Vec<u8> {
        with_checksum(self.0)
    }
}

/// Gives back what a [`Writer`] was given, or nothing where the bytes run out.
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    /// Version 1 is of a coarse network.
    pub(super) version: u32,
}

impl Reader<'_> {
    /// Checks that `bytes` are whole and for `game` or a twin, and has `read` take all their
    /// fields, given the game that they are for.
    pub(super) fn read<T>(
        game: &Game,
        bytes: &[u8],
        read: impl FnOnce(&Game, &mut Reader) -> Option<T>,
    ) -> Result<T, BotError> {
        let name = Path::new("the saved training");
        let (Header { game: made_for, version, .. }, fields) = FORMAT.read_whole(name, bytes)?;
        twins::check(&FORMAT, name, &made_for, game)?;
        let (made_for, mut reader) =
            (made_for.with_backend(game.backend()), Reader { rest: fields, version });
        let value = read(&made_for, &mut reader).filter(|_| reader.rest.is_empty());
        value.ok_or_else(|| FORMAT.damaged(name, "its contents do not fit its rules"))
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    pub(super) fn count(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    pub(super) fn floats(&mut self, floats: &mut [f32]) -> Option<()> {
        for float in floats {
            *float = self.take().map(f32::from_le_bytes).filter(|float| float.is_finite())?;
        }
        Some(())
    }

    pub(super) fn line(&mut self) -> Option<&str> {
        let end = self.rest.iter().position(|&byte| byte == b'\n')?;
        str::from_utf8(&self.rest.split_off(..=end)?[..end]).ok()
    }

    pub(super) fn rng(&mut self) -> Option<Pcg32> {
        Some(Pcg32::from_state(self.count()?, self.count()?))
    }
}
