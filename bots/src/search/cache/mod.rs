//! A cache of the values that one bot's searches have found, shared by its threads.
//!
//! In games of two, three in four of the options to be searched have been met before. An entry holds
//! its whole key, so a bot that remembers makes the very choices of one that does not.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prefetch_index::prefetch_index;

use crate::huge_pages::HugePages;

/// The bits of an index into a cache, whose pairs of entries then fill 32 MB.
const INDEX_BITS: u32 = 21;
/// The most caches in a process, whatever its threads and bots.
const MAX_CACHES: usize = 2;
/// A bot asks for a cache each time that it has made so many decisions, so short runs make none.
const DECISIONS_TO_ASK: u64 = 1 << 18;

/// Each cache, with the number of the [`Claim`] that it belongs to.
static SHELF: Mutex<Vec<(u64, Arc<Cache>)>> = Mutex::new(Vec::new());

fn shelf() -> MutexGuard<'static, Vec<(u64, Arc<Cache>)>> {
    SHELF.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Copies of one bot share a claim, which gets them a cache once they have played enough.
pub(super) struct Claim {
    number: u64,
    decisions: AtomicU64,
}

impl Claim {
    pub(super) fn new() -> Arc<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { number: COUNT.fetch_add(1, Relaxed), decisions: AtomicU64::new(0) })
    }

    /// Its cache, if it has one.
    pub(super) fn cache(&self) -> Option<Arc<Cache>> {
        shelf().iter().find(|(owner, _)| *owner == self.number).map(|(_, cache)| cache.clone())
    }

    /// Counts some decisions that were made with no cache, and gives one if that is now due and
    /// there is one that no bot is using.
    pub(super) fn earn(&self, decisions: u64) -> Option<Arc<Cache>> {
        let made = self.decisions.fetch_add(decisions, Relaxed) + decisions;
        let mut shelf = (made >= DECISIONS_TO_ASK).then(shelf)?;
        if let Some((_, cache)) = shelf.iter().find(|(owner, _)| *owner == self.number) {
            return Some(cache.clone());
        }
        let idle = shelf.iter().position(|(_, cache)| Arc::strong_count(cache) == 1);
        let cache = match idle.filter(|_| shelf.len() == MAX_CACHES) {
            Some(idle) => Some(shelf.remove(idle).1).inspect(|cache| cache.clear()),
            None => (shelf.len() < MAX_CACHES).then(Cache::new).flatten().map(Arc::new),
        };
        match &cache {
            Some(cache) => shelf.push((self.number, cache.clone())),
            None => self.decisions.store(0, Relaxed),
        }
        cache
    }
}

/// Keeps a number below 2²⁰ for a key, until another key takes its place. A newcomer only displaces
/// the second entry of its pair, and swaps with the first when it is found, so the many keys that
/// never come again leave the others alone.
pub(super) struct Cache(&'static [[AtomicU64; 2]]);

/// A one-to-one hash of a key. Its top bits are the index of a pair, and an entry holds the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot(u64);

impl Cache {
    /// It is never freed, and passes from one bot to another.
    fn new() -> Option<Self> {
        let pages = HugePages::new((size_of::<[u64; 2]>() as u64) << INDEX_BITS)?;
        Some(Self(Box::leak(Box::new(pages)).atomics().as_chunks().0))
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
        if second ^ slot.tag() < OCCUPIED {
            pair[0].store(second, Relaxed);
            pair[1].store(first, Relaxed);
        }
        let number = (first ^ slot.tag()).min(second ^ slot.tag());
        (number < OCCUPIED).then_some(number as u32)
    }

    #[inline]
    pub(super) fn set(&self, slot: Slot, number: u32) {
        self.0[slot.index()][1].store(slot.tag() | u64::from(number), Relaxed);
    }
}

/// This bit is set in every entry, so that no key matches an empty place.
const OCCUPIED: u64 = 1 << (INDEX_BITS - 1);

impl Slot {
    fn index(self) -> usize {
        (self.0 >> (u64::BITS - INDEX_BITS)) as usize
    }

    fn tag(self) -> u64 {
        self.0 << INDEX_BITS | OCCUPIED
    }
}

#[cfg(test)]
mod tests;
