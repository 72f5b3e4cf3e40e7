//! Perfect play for two players, and the best reply to a bot, by value iteration.
//!
//! | file | answers |
//! |---|---|
//! | `size` | whether a game can be solved |
//! | `layout`, `situations`, `directory` | where each state is kept |
//! | `places` | where a position is kept |
//! | `guess` | which values to start from |
//! | `strip`, `worker` | which states get better values together |
//! | `best_play`, `opponent`, `equations` | how they get them, from those that follow |
//! | `order`, `solver` | in which order that is done, and for how long |
//! | `chunks`, `solved_game`, `progress` | how the values are saved and read |
//! | `perfect` | how to play by them |

mod best_play;
mod chunks;
mod directory;
mod equations;
mod guess;
mod layout;
mod opponent;
mod order;
mod perfect;
mod places;
mod progress;
mod situations;
mod size;
mod solved_game;
mod solver;
mod strip;
mod worker;

pub use perfect::Perfect;
pub use size::Size;
pub use solved_game::SolvedGame;
pub use solver::Solution;

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The values when both players play as well as can be.
    Perfect,
    /// The values when one does, and the other is a bot.
    Reply,
}

impl Play {
    /// What is to be found against this opponent, if there is one.
    pub fn against<T>(opponent: Option<T>) -> Self {
        opponent.map_or(Self::Perfect, |_| Self::Reply)
    }

    /// A reply has a part for each seat that it may take, since a bot need not play alike in both.
    fn parts(self) -> usize {
        if self == Self::Reply { 2 } else { 1 }
    }
}

/// A state's value is the mover's chance of winning, in parts of this.
const WIN: u32 = 1 << 30;

fn chance(value: u32) -> f64 {
    f64::from(value) / f64::from(WIN)
}
