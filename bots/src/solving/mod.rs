//! Perfect play for two players, by value iteration.
//!
//! | file | answers |
//! |---|---|
//! | `layout` | where each state is kept |
//! | `places` | where a position is kept |
//! | `guess` | which values to start from |
//! | `cells` | how some states get better values from those that follow them |
//! | `solver` | in which order that is done, and for how long |
//! | `solved_game` | how the values are saved and read |
//! | `perfect` | how to play by them |

mod cells;
mod guess;
mod layout;
mod perfect;
mod places;
mod solved_game;
mod solver;

pub use layout::Size;
pub use perfect::Perfect;
pub use solved_game::SolvedGame;
pub use solver::Solution;

/// A state's value is the mover's chance of winning, in parts of this.
const WIN: u32 = 1 << 30;

fn chance(value: u32) -> f64 {
    f64::from(value) / f64::from(WIN)
}
