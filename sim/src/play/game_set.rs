//! Which games of a match-up have been played.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Numbers of games, as rising runs from a first to past a last, which do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameSet(Vec<(u64, u64)>);

impl GameSet {
    pub(crate) fn len(&self) -> u64 {
        self.runs().map(|run| run.end - run.start).sum()
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().map(|&(start, end)| start..end)
    }

    pub(super) fn add(&mut self, games: Range<u64>) {
        let runs = self.0.drain(..).chain([(games.start, games.end)]).sorted();
        let join = |a: (u64, u64), b: (u64, u64)| {
            if b.0 <= a.1 { Ok((a.0, a.1.max(b.1))) } else { Err((a, b)) }
        };
        self.0 = runs.coalesce(join).collect();
    }

    /// The runs of `games` that are not in this set, rising.
    pub(super) fn missing_from(&self, games: &Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.runs().map(|run| run.end));
        let ends = self.runs().map(|run| run.start).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(start, end)| start.max(games.start)..end.min(games.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_join_in_any_order_and_leave_their_gaps() {
        for order in [0..4, 4..6, 10..12, 12..13, 20..30].into_iter().permutations(5) {
            let mut set = GameSet::default();
            order.into_iter().for_each(|games| set.add(games));
            assert_eq!(set, GameSet(vec![(0, 6), (10, 13), (20, 30)]));
            assert_eq!(set.len(), 19);
            assert_eq!(set.missing_from(&(2..40)), [6..10, 13..20, 30..40]);
            assert_eq!(set.missing_from(&(8..15)), [8..10, 13..15]);
            assert_eq!(set.missing_from(&(21..30)), []);
        }
    }
}
