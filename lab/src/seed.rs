//! Seeds that nobody chose.

use rand::TryRng;
use rand::rngs::SysRng;

/// A number from the system. A generator of our own would repeat itself in forked processes.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().expect("the system has a source of randomness")
}
