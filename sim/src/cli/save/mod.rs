//! Saves and prints results, and never loses anything of the user's.
//!
//! A command says what it will write and which files it reads, and gets an [`Output`] or a refusal
//! before it plays a game. It ends by delivering its result there.
//!
//! | file | answers |
//! |---|---|
//! | `flags` | what `--out` and `--format` ask for |
//! | `output` | what is saved, and what is printed |
//! | `folder` | whether a folder is this run's, and which of its files were edited |
//! | `file` | how one file is checked and written, and how what is in its way is kept |
//! | `form` | what a file holds, and whether another is of the same kind |
//! | `paths` | where a path really leads |

mod file;
mod flags;
mod folder;
mod form;
mod output;
mod paths;

pub(super) use flags::{FolderFlags, OutputFlags, names_a_file};
pub(super) use folder::{redraw, replace_files};
pub(super) use form::Form;
pub(super) use output::{Format, Output, add_files};
pub(super) use paths::is_dash;
