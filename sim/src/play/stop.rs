//! Asks a run to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Shared by all its clones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    /// Set by a signal handler.
    pub(crate) request: Arc<AtomicBool>,
    obeyed: Arc<AtomicBool>,
}

impl Stop {
    pub(super) fn is_requested(&self) -> bool {
        self.request.load(Ordering::Relaxed)
    }

    pub(super) fn obey(&self) {
        self.obeyed.store(true, Ordering::Relaxed);
    }

    /// Whether games were left unplayed. A request that comes after the last game leaves none.
    pub(super) fn was_obeyed(&self) -> bool {
        self.obeyed.load(Ordering::Relaxed)
    }
}
