//! The name of each tally in state files, and the form that it had in their version 1.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::from_str;
use trouble_engine::MAX_PLAYERS;
use trouble_reports::stats::{BlockSums, Grouped, Histogram, Ratio};
use trouble_reports::{Counts, Metric, Outcomes, Scores};

use super::seatings::Group;
use super::{Seatings, Wins};
use crate::runner::Saved;

impl<const BY_SEAT: bool> Saved for Wins<BY_SEAT> {
    const NAME: &str = if BY_SEAT { "wins by seat" } else { "wins" };

    fn from_version_1(json: &str, _: u64) -> Option<Self> {
        #[derive(Deserialize)]
        struct OfTest {
            wins: BlockSums,
            unfinished: u64,
            blocks: Vec<u64>,
        }
        from_str(json).ok().or_else(|| {
            let OfTest { wins, unfinished, blocks } = from_str(json).ok()?;
            let mut tally = Self::default();
            (tally.wins[0], tally.blocks_by_points) = (wins, blocks);
            tally.pops.add_rest(0, wins.count().checked_sub(unfinished)?);
            Some(tally)
        })
    }
}

impl Saved for Grouped<Outcomes> {
    const NAME: &str = "outcomes";

    fn from_version_1(json: &str, _: u64) -> Option<Self> {
        from_str(json).ok()
    }
}

impl Saved for Grouped<Scores> {
    const NAME: &str = "scores";

    fn from_version_1(json: &str, players: u64) -> Option<Self> {
        #[derive(Deserialize)]
        struct Old {
            endings: Outcomes,
            lengths: Histogram,
            real_choices: u64,
            no_moves: u64,
            longest_waits: u64,
            captures: u64,
            lead_changes: u64,
            comebacks: Ratio,
        }
        Some(from_str::<Grouped<Old>>(json).ok()?.map(|old| {
            let (pops, sittings) = (old.endings.pops, old.endings.finished * players);
            let mut scores = Scores::default();
            (scores.outcomes, scores.lengths) = (old.endings, old.lengths.clone());
            scores.counts = Counts::from_iter([
                (Metric::RealChoices, Ratio::new(old.real_choices, pops)),
                (Metric::NoMoves, Ratio::new(old.no_moves, pops)),
                (Metric::LongestWait, Ratio::new(old.longest_waits * players, sittings)),
                (Metric::CapturesSuffered, Ratio::new(old.captures, sittings)),
                (Metric::LeadChanges, Ratio::new(old.lead_changes * players, sittings)),
                (Metric::Comebacks, old.comebacks),
            ]);
            scores
        }))
    }
}

impl Saved for Seatings {
    const NAME: &str = "seatings";

    fn from_version_1(json: &str, _: u64) -> Option<Self> {
        #[derive(Deserialize)]
        struct Old {
            groups: Grouped<OldGroup>,
            notable: [Option<OldNotable>; 5],
        }
        #[derive(Deserialize)]
        struct OldNotable {
            score: i64,
            number: u64,
        }
        let Old { groups, notable } = from_str(json).ok()?;
        let notable = notable.map(|best| best.map(|game| (game.score, Reverse(game.number))));
        Some(Self { groups: groups.map(OldGroup::to_group), notable })
    }
}

#[derive(Deserialize)]
struct OldGroup {
    games: Vec<u64>,
    wins: Vec<[u64; MAX_PLAYERS]>,
    pops: Ratio,
    lengths: Histogram,
    conduct: [OldConduct; MAX_PLAYERS],
    captures: Vec<u64>,
}

#[derive(Clone, Copy, Deserialize)]
struct OldConduct {
    captures_made: u64,
    captures_suffered: u64,
    shielded_pops: u64,
    stuck_at_home: u64,
}

impl OldGroup {
    fn to_group(&self) -> Group {
        let (pops, finished) = (self.pops.amount, self.pops.count);
        let orders = self.games.iter().zip(&self.wins).enumerate().map(|(rank, (games, wins))| {
            let mut order = Outcomes::default();
            (order.games, order.finished, order.seat_wins) = (*games, wins.iter().sum(), *wins);
            // Only the sum of all orders was kept, and only that is used.
            order.pops = if rank == 0 { pops } else { 0 };
            order
        });
        let entrants = self.conduct.map(|old| {
            Counts::from_iter([
                (Metric::CapturesMade, Ratio::new(old.captures_made, finished)),
                (Metric::CapturesSuffered, Ratio::new(old.captures_suffered, finished)),
                (Metric::ShieldShare, Ratio::new(old.shielded_pops, pops)),
                (Metric::StuckAtHome, Ratio::new(old.stuck_at_home, finished)),
            ])
        });
        let (lengths, captures) = (self.lengths.clone(), self.captures.clone());
        Group { orders: orders.collect(), lengths, entrants, captures }
    }
}
