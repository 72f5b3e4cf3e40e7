//! What the benchmarks share. `benches/README.md` says how to run them.

mod process;
mod work;

pub use process::{PlainLoop, Sim, Timing};
pub use work::{EVERY_KERNEL, Work};
