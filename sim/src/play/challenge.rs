//! The sequential test: one bot against copies of another, until the evidence is enough.

use serde::{Deserialize, Serialize};
use trouble_engine::Outcome;
use trouble_reports::TestResult;
use trouble_reports::stats::{BlockSums, Sprt, Sums, Verdict};

use super::schedule::Block;
use super::tally::{OutcomeOnly, Tally};
use super::{Job, Matchup, Runner};
use crate::Error;

/// The evidence is first weighed after so many blocks, and then whenever they have grown by a
/// quarter. Rounds are fixed, so threads and interruptions cannot change the verdict.
const FIRST_BLOCKS: u64 = 32;

/// What the first entrant did.
#[derive(Default, Serialize, Deserialize)]
struct Scores {
    wins: BlockSums,
    unfinished: u64,
    /// The whole blocks, by points. A game has a point for each player: all for its winner, or
    /// one each if it did not finish.
    blocks: Vec<u64>,
}

impl Tally for Scores {
    type Observer = OutcomeOnly;

    fn new(matchup: &Matchup) -> Self {
        let most = matchup.schedule.players() * matchup.schedule.block_size();
        Self { blocks: vec![0; most + 1], ..Self::default() }
    }

    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Outcome]) {
        let schedule = &matchup.schedule;
        let (mut wins, mut unfinished) = (0, 0);
        for (index, outcome) in games.iter().enumerate() {
            match outcome.winner {
                Some(seat) => {
                    wins += usize::from(schedule.entrants(block, index)[seat.index()] == 0)
                }
                None => unfinished += 1,
            }
        }
        self.unfinished += unfinished as u64;
        if games.len() == schedule.block_size() {
            self.wins.add_block(wins as u64, games.len() as u64);
            self.blocks[wins * schedule.players() + unfinished] += 1;
        } else {
            self.wins.add_rest(wins as u64, games.len() as u64);
        }
    }

    fn merge(&mut self, other: Self) {
        self.wins += other.wins;
        self.unfinished += other.unfinished;
        self.blocks.merge(&other.blocks);
    }
}

/// Tests the first bot of a [`Matchup::challenge`], in at most `cap` games.
pub(crate) fn play_challenge(
    runner: &Runner,
    matchup: &Matchup,
    test: Sprt,
    cap: u64,
) -> Result<TestResult, Error> {
    let block_size = matchup.schedule.block_size() as u64;
    let bots = [0, 1].map(|entrant| matchup.bots[entrant].to_string());
    let mut result = TestResult::new(&matchup.rules, matchup.bots.len(), bots, matchup.seed, test);
    (result.max_pops, result.max_games) = (matchup.max_pops, cap);
    let (mut scores, mut blocks) = (Scores::new(matchup), FIRST_BLOCKS);
    loop {
        let games = scores.wins.count()..cap.min(blocks * block_size);
        scores.merge(runner.play_until_stopped(&[Job { matchup, games }])?.remove(0));
        blocks += blocks / 4;

        result.looks += 1;
        result.evidence = test.log_likelihood_ratio(&scores.blocks);
        (result.wins, result.unfinished) = (scores.wins, scores.unfinished);
        if runner.was_stopped() {
            return Ok(result);
        }
        result.verdict = test.verdict(result.evidence);
        if result.verdict != Verdict::Inconclusive || scores.wins.count() == cap {
            return Ok(result);
        }
    }
}
