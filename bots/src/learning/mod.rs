//! An evaluation that is learned by self-play.
//!
//! | file | answers |
//! |---|---|
//! | `inputs` | what the network sees of a position |
//! | `network` | its weights, and their file |
//! | `learned` | how it judges positions, in integers |
//! | `self_play` | which positions it learns from, and what it should say of them |
//! | `learner` | how the weights move towards that |
//! | `training` | how long that goes on |
//! | `snapshot` | how it is stopped, to go on later |
//! | `built_in` | which weights a game gets by default |

mod built_in;
mod inputs;
mod learned;
mod learner;
mod network;
mod self_play;
mod snapshot;
mod training;

pub(crate) use built_in::{BuiltIn, Source};
pub use learned::Learned;
pub use network::Network;
pub use training::{Budget, Training};
