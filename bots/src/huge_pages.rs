//! Large arrays that are read in no order, which is quicker where the system gives huge pages.

use memmap2::MmapMut;
use zerocopy::{FromBytes, Immutable, IntoBytes};

const WHOLE_WORDS: &str = "a mapping is aligned, and has a whole number of words";

/// Memory that begins as zeros. It is mapped, since an allocation cannot ask for huge pages.
pub(crate) struct HugePages(MmapMut);

impl HugePages {
    /// Gives nothing if the system has no room.
    pub(crate) fn new(bytes: u64) -> Option<Self> {
        let mapped = MmapMut::map_anon(bytes.try_into().ok()?).ok()?;
        // A refusal only makes it slower.
        #[cfg(target_os = "linux")]
        drop(mapped.advise(memmap2::Advice::HugePage));
        Some(Self(mapped))
    }

    pub(crate) fn words<T: FromBytes + Immutable>(&self) -> &[T] {
        <[T]>::ref_from_bytes(&self.0).expect(WHOLE_WORDS)
    }

    /// The memory as atomic numbers, which several threads can write.
    pub(crate) fn atomics<T: FromBytes + IntoBytes>(&mut self) -> &[T] {
        <[T]>::mut_from_bytes(&mut self.0).expect(WHOLE_WORDS)
    }
}
