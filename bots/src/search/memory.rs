//! What the searches of one bot have found, shared by its threads.
//!
//! In games of two, three in four of the options to be searched have been met before. An entry holds
//! its whole key, so a bot that remembers makes the very choices of one that does not.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prefetch_index::prefetch_index;
use zerocopy::FromBytes;

use crate::huge_pages;

/// A table has two to this power of pairs of entries, which is 32 MB.
const INDEX_BITS: u32 = 21;
/// The most tables in a process, whatever its threads and bots.
const TABLES: usize = 2;
/// A bot asks for a table each time that it has made so many decisions, so short runs make none.
const DECISIONS_TO_ASK: u64 = 1 << 18;

/// Each table, with the number of the [`Memory`] that it belongs to.
static SHELF: Mutex<Vec<(u64, Arc<Table>)>> = Mutex::new(Vec::new());

fn shelf() -> MutexGuard<'static, Vec<(u64, Arc<Table>)>> {
    SHELF.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The claim to a table of some bots that all play alike.
pub(crate) struct Memory {
    number: u64,
    decisions: AtomicU64,
}

impl Memory {
    pub(crate) fn new() -> Arc<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { number: COUNT.fetch_add(1, Relaxed), decisions: AtomicU64::new(0) })
    }

    /// Its table, if it has one.
    pub(super) fn table(&self) -> Option<Arc<Table>> {
        shelf().iter().find(|(owner, _)| *owner == self.number).map(|(_, table)| table.clone())
    }

    /// Counts some decisions that were made with no table, and gives one if that is now due and
    /// there is one that no bot is using.
    pub(super) fn earn(&self, decisions: u64) -> Option<Arc<Table>> {
        let made = self.decisions.fetch_add(decisions, Relaxed) + decisions;
        let mut shelf = (made >= DECISIONS_TO_ASK).then(shelf)?;
        if let Some((_, table)) = shelf.iter().find(|(owner, _)| *owner == self.number) {
            return Some(table.clone());
        }
        let idle = shelf.iter().position(|(_, table)| Arc::strong_count(table) == 1);
        let table = match idle.filter(|_| shelf.len() == TABLES) {
            Some(idle) => Some(shelf.remove(idle).1).inspect(|table| table.clear()),
            None => (shelf.len() < TABLES).then(Table::new).flatten().map(Arc::new),
        };
        match &table {
            Some(table) => shelf.push((self.number, table.clone())),
            None => self.decisions.store(0, Relaxed),
        }
        table
    }
}

/// Keeps a number below 2²⁰ for a key, until another key takes its place. A newcomer only displaces
/// the second entry of its pair, and swaps with the first when it is found, so the many keys that
/// never come again leave the others alone.
pub(super) struct Table(&'static [[AtomicU64; 2]]);

/// A key, mixed one to one. Its top bits are its place, and the entry there has the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot(u64);

impl Table {
    /// It is never freed, and passes from one bot to another.
    fn new() -> Option<Self> {
        let bytes = Box::leak(Box::new(huge_pages::zeros(size_of::<[u64; 2]>() << INDEX_BITS)?));
        Some(Self(<[AtomicU64]>::mut_from_bytes(bytes).ok()?.as_chunks().0))
    }

    fn clear(&self) {
        self.0.iter().flatten().for_each(|entry| entry.store(0, Relaxed));
    }

    /// Also asks for the entry to be fetched, so find many slots before reading any.
    #[inline]
    pub(super) fn slot(&self, key: u64) -> Slot {
        let slot = Slot((key ^ key >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        prefetch_index(self.0, slot.index());
        slot
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> Option<u32> {
        let pair = &self.0[slot.index()];
        let [first, second] = [pair[0].load(Relaxed), pair[1].load(Relaxed)];
        if second ^ slot.tag() < FULL {
            pair[0].store(second, Relaxed);
            pair[1].store(first, Relaxed);
        }
        let number = (first ^ slot.tag()).min(second ^ slot.tag());
        (number < FULL).then_some(number as u32)
    }

    #[inline]
    pub(super) fn set(&self, slot: Slot, number: u32) {
        self.0[slot.index()][1].store(slot.tag() | u64::from(number), Relaxed);
    }
}

/// Tells an entry from an empty place.
const FULL: u64 = 1 << (INDEX_BITS - 1);

impl Slot {
    fn index(self) -> usize {
        (self.0 >> (u64::BITS - INDEX_BITS)) as usize
    }

    fn tag(self) -> u64 {
        self.0 << INDEX_BITS | FULL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_that_was_found_outlasts_newcomers_to_its_place() {
        let table = Table::new().unwrap();
        let [old, new, newer] = [1, 2, 3].map(Slot);
        assert_eq!(table.get(Slot(0)), None);
        table.set(old, crate::Values::WIN);
        assert_eq!(table.get(old), Some(crate::Values::WIN));

        table.set(new, 5);
        table.set(newer, 0);
        let found = [old, new, newer].map(|slot| table.get(slot));
        assert_eq!(found, [Some(crate::Values::WIN), None, Some(0)]);
    }
}
