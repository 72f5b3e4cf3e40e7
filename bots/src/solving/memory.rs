//! Room for the values of a game while it is solved.

use std::sync::atomic::AtomicU32;

use memmap2::MmapMut;
use zerocopy::FromBytes;

use crate::{BotError, huge_pages};

const WHOLE_WORDS: &str = "a mapping is aligned, and has a whole number of words";

/// Sweeps take a sixth less time in huge pages.
pub(super) struct Memory(MmapMut);

impl Memory {
    pub(super) fn new(bytes: u64) -> Result<Self, BotError> {
        let mapped = usize::try_from(bytes).ok().and_then(huge_pages::zeros);
        mapped.map(Self).ok_or(BotError::new("there is too little memory; solve a smaller game"))
    }

    /// For threads to share.
    pub(super) fn values(&mut self) -> &[AtomicU32] {
        <[AtomicU32]>::mut_from_bytes(&mut self.0).expect(WHOLE_WORDS)
    }

    pub(super) fn settled(&self) -> &[u32] {
        <[u32]>::ref_from_bytes(&self.0).expect(WHOLE_WORDS)
    }
}
