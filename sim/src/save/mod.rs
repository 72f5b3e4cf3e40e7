//! Saves results in folders, and opens them again.
//!
//! All saving follows one rule. A file that the run reads is refused. Any other that would change
//! is first kept under a backup name, unless it is as its folder's manifest recorded it and the
//! same experiment is being saved there again. Asking to overwrite waives the backup.

pub(crate) mod draft;
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod manifest;
pub(crate) mod paths;
#[cfg(test)]
mod tests;

pub use folder::{Saved, open_folder, save_folder};
