//! How much memory and disk there is to spare, where the system can tell.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// In bytes, within the limit of a container if there is one.
pub(super) fn free_memory() -> Option<u64> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(memory);
    let limit = system.cgroup_limits().map_or(u64::MAX, |c| c.total_memory.saturating_sub(c.rss));
    Some(system.available_memory().min(limit)).filter(|&bytes| bytes > 0)
}

/// In bytes, on the disk that has `folder`.
pub(super) fn free_disk(folder: &Path) -> Option<u64> {
    fs4::available_space(folder).ok()
}
