//! The sequential test: one bot against copies of another, until the evidence is enough.

use serde::{Deserialize, Serialize};
use trouble_engine::Outcome;
use trouble_reports::Challenge;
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
) -> Result<Challenge, Error> {
    let block_size = matchup.schedule.block_size() as u64;
    let (mut scores, mut blocks, mut looks) = (Scores::new(matchup), FIRST_BLOCKS, 0);
    loop {
        let games = scores.wins.count()..cap.min(blocks * block_size);
        scores.merge(runner.play_until_stopped(&[Job { matchup, games }])?.remove(0));
        (blocks, looks) = (blocks + blocks / 4, looks + 1);

        let evidence = test.log_likelihood_ratio(&scores.blocks);
        let is_stopped = runner.was_stopped();
        let verdict = if is_stopped { Verdict::Inconclusive } else { test.verdict(evidence) };
        if verdict != Verdict::Inconclusive || is_stopped || scores.wins.count() == cap {
            return Ok(Challenge {
                rules: matchup.rules.clone(),
                players: matchup.bots.len(),
                bots: [0, 1].map(|entrant| matchup.bots[entrant].to_string()),
                seed: matchup.seed,
                test,
                verdict,
                evidence,
                looks,
                wins: scores.wins,
                unfinished: scores.unfinished,
            });
        }
    }
}
