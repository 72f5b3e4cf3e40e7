//! An evaluation that is learned by self-play.
//!
//! | file | answers |
//! |---|---|
//! | `inputs` | what the network sees of a position |
//! | `network` | its weights, and their file |
//! | `learned` | how it judges positions, in integers |
//! | `lesson` | what it should say of one position |
//! | `self_play` | how it finds lessons by playing itself |
//! | `fitting` | how it takes them from a better judge |
//! | `learner` | how the weights move towards the lessons |
//! | `training` | how long that goes on |
//! | `snapshot` | how it is stopped, to go on later |
//! | `twins` | which games share their weights |
//! | `shipped` | which weights ship, and how learning begins from them |
//! | `exam` | whether one bot holds its own against another |
//! | `study` | how long learning on the spot goes on |
//! | `built_in` | which player a game gets by default |

mod built_in;
mod exam;
mod fitting;
mod inputs;
mod learned;
mod learner;
mod lesson;
mod network;
mod self_play;
mod shipped;
mod snapshot;
mod study;
mod training;
mod twins;

pub(crate) use built_in::{BuiltIn, rough_network};
pub use learned::Learned;
pub use network::Network;
pub(crate) use study::Rival;
pub use training::{Budget, Training};
