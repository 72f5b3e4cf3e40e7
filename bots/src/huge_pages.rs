//! Memory that is read all over, and so is quicker in huge pages.

use memmap2::MmapMut;

/// So many zeros, if the system has room. They are mapped, since an allocation cannot ask for that.
pub(crate) fn zeros(bytes: usize) -> Option<MmapMut> {
    let mapped = MmapMut::map_anon(bytes).ok()?;
    // Without huge pages it is only slower.
    #[cfg(target_os = "linux")]
    drop(mapped.advise(memmap2::Advice::HugePage));
    Some(mapped)
}
