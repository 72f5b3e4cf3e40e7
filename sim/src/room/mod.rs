//! How much memory there is to spare, where the system can tell.

#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// In bytes, within the limit of a container or a scheduler's job if there is one.
pub(crate) fn free_memory() -> Option<u64> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let free = Some(System::new_with_specifics(memory).available_memory()).filter(|&it| it > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    free.into_iter().chain(free_in_groups(&groups, Path::new("/sys/fs/cgroup"))).min()
}

/// The least that is left in this process's control `groups` and those above them. `sysinfo` looks
/// only at the root, and Slurm puts its limit on a group in between.
fn free_in_groups(groups: &str, mount: &Path) -> Option<u64> {
    let least = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        // Version 2 names no controller. The cache of files can be freed, but not files in a tmpfs.
        let (root, limit, in_use) = match controllers {
            "" => (mount.to_owned(), "memory.max", ["anon", "shmem"]),
            "memory" => {
                (mount.join("memory"), "memory.limit_in_bytes", ["total_rss", "total_shmem"])
            }
            _ => return None,
        };
        let free = |group: &Path| {
            let read = |file| fs::read_to_string(root.join(group).join(file)).ok();
            let limit: u64 = read(limit)?.trim().parse().ok()?;
            let figures = read("memory.stat").unwrap_or_default();
            let used = figures.lines().filter_map(|line| line.split_once(' '));
            let used = used.filter(|figure| in_use.contains(&figure.0));
            Some(limit.saturating_sub(used.filter_map(|figure| figure.1.parse::<u64>().ok()).sum()))
        };
        Path::new(group).ancestors().filter_map(free).min()
    };
    groups.lines().filter_map(least).min()
}
