//! What bots say of how they play: shown once, and kept for the reports.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::console;

#[derive(Clone, Default)]
pub(super) struct Notes(Arc<Mutex<BTreeSet<String>>>);

impl Notes {
    pub(super) fn hear(&self, note: &str) {
        if self.heard().insert(note.to_owned()) {
            console::note(note);
        }
    }

    /// Each that has been heard, in an order that does not depend on when.
    pub(super) fn all(&self) -> Vec<String> {
        self.heard().iter().cloned().collect()
    }

    fn heard(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
