//! Divides the games of an experiment among processes.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use trouble_engine::typed;

use crate::Error;

const MOST_SHARDS: u32 = 10_000;

/// One of the equal, disjoint parts of an experiment, written `3/8` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32)", into = "(u32, u32)")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Part `number`, from 1, of `count`, which is at most 10,000.
    pub fn new(number: u32, count: u32) -> Result<Self, Error> {
        if !(1..=MOST_SHARDS).contains(&count) {
            Err(Error::input(format!("a run can have 1 to {MOST_SHARDS} shards")))
        } else if !(1..=count).contains(&number) {
            Err(Error::input(format!("shards are numbered from 1/{count} to {count}/{count}")))
        } else {
            Ok(Self { number, count })
        }
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's whole blocks of a job's `games`. Every shard gets some of every job, so that
    /// they take equally long, and the odd blocks go to other shards from one job to the next.
    pub(crate) fn part(self, job: usize, games: &Range<u64>, block_size: u64) -> Range<u64> {
        let count = u64::from(self.count);
        let blocks = (games.end - games.start).div_ceil(block_size);
        let boundary = |part: u64| {
            let block = u128::from(blocks) * u128::from(part) / u128::from(count);
            games.end.min((block as u64).saturating_mul(block_size).saturating_add(games.start))
        };
        let part = (u64::from(self.number - 1) + job as u64) % count;
        boundary(part)..boundary(part + 1)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('/').and_then(|(i, n)| typed::whole(i).zip(typed::whole(n)));
        let (number, count) = parts.ok_or(Error::input("write part I of N as I/N, such as 3/8"))?;
        Self::new(number, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<(u32, u32)> for Shard {
    type Error = Error;

    fn try_from((number, count): (u32, u32)) -> Result<Self, Error> {
        Self::new(number, count)
    }
}

impl From<Shard> for (u32, u32) {
    fn from(shard: Shard) -> Self {
        (shard.number, shard.count)
    }
}
