//! State files: the journal of a run on disk, to resume it or to merge its shards.

mod experiment;
mod locked_file;
mod record;
mod shards;
mod state_file;

pub(crate) use experiment::Experiment;
pub(crate) use shards::Shards;
pub(crate) use state_file::StateFile;
