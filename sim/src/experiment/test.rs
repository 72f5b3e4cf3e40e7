//! The sequential test: one bot against copies of another, until the evidence is enough.

use serde::{Deserialize, Serialize};
use trouble_reports::stats::{Sprt, Sums, Verdict};
use trouble_reports::{Manifest, TestResult};

use super::setup::{MAX_GAMES, check_games, check_players, within};
use super::{CommandLine, Plan, Results, Setup};
use crate::Error;
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::tally::{Tally, Wins};

/// The evidence is first weighed after so many blocks, and then whenever they have grown by a
/// quarter. Rounds are fixed, so threads and interruptions cannot change the verdict.
const FIRST_BLOCKS: u64 = 32;
/// Enough rounds for the most games.
const MOST_ROUNDS: u64 = 110;

/// Plays one bot against copies of another, until it is known whether it wins more than its fair
/// share. It takes one rule set, by default `classic`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Test {
    /// The rules and the dice.
    pub setup: Setup,
    /// The bot that may be stronger.
    pub new: String,
    /// The bot in every other seat.
    pub old: String,
    /// The players of a game: 2 to 4.
    pub players: usize,
    /// The gain in win rate that should not be missed: 0.0001 to 0.49.
    pub margin: f64,
    /// The chance of calling an equal bot stronger.
    pub alpha: f64,
    /// The chance of missing a bot that is stronger by the margin.
    pub beta: f64,
    /// The most games to play before the verdict is that they cannot tell.
    pub games: u64,
}

impl Default for Test {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl Test {
    /// A test for a gain of 0.01 with two players, which errs 5% of the time either way and gives
    /// up after a million games.
    pub fn new(new: impl Into<String>, old: impl Into<String>) -> Self {
        let (setup, new, old) = (Setup::default(), new.into(), old.into());
        Self {
            setup,
            new,
            old,
            players: 2,
            margin: 0.01,
            alpha: 0.05,
            beta: 0.05,
            games: 1_000_000,
        }
    }

    fn sprt(&self) -> Result<Sprt, Error> {
        let Self { players, margin, alpha, beta, .. } = *self;
        check_players(&[players])?;
        within(margin, 0.0001..=0.49, &["margin"])?;
        within(alpha, 0.000_000_01..=0.49, &["alpha"])?;
        within(beta, 0.000_000_01..=0.49, &["beta"])?;
        Ok(Sprt { fair_share: 1.0 / players as f64, margin, alpha, beta })
    }
}

impl Plan for Test {
    fn bots(&mut self) -> Vec<&mut String> {
        vec![&mut self.new, &mut self.old]
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new("test").word(&self.new).word(&self.old).rules(&self.setup))
            .flag("--players", self.players)
            .flag("--margin", self.margin)
            .flag("--alpha", self.alpha)
            .flag("--beta", self.beta)
            .flag("--games", self.games)
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        let (test, &Setup { seed, max_pops, .. }) = (self.sprt()?, &self.setup);
        check_games(self.games, MAX_GAMES)?;
        let (new, old) = (run.runner.bot(&self.new)?, run.runner.bot(&self.old)?);
        let mut division = Division::new(&self.setup.rule_set()?, self.players, max_pops)?;
        let matchup = division.challenge(&new, &old, seed);
        run.begin(vec![matchup.clone()], MOST_ROUNDS * Wins::<false>::BYTES)?;

        let bots = [self.new.clone(), self.old.clone()];
        let mut result = TestResult::new(&matchup.rules, self.players, bots, seed, test);
        (result.max_pops, result.max_games) = (max_pops, self.games);
        let (mut tally, mut blocks) = (Wins::<false>::default(), FIRST_BLOCKS);
        while result.verdict == Verdict::Inconclusive && result.wins.count() < self.games {
            let end = self.games.min(blocks * matchup.schedule.block_size() as u64);
            tally.merge(&run.play(&[Job::new(matchup.clone(), result.wins.count()..end)])?[0]);
            blocks += blocks / 4;
            let so_far = tally.result(&matchup);
            (result.wins, result.unfinished) = (so_far.entrants[0].wins, so_far.unfinished);
            result.evidence = test.log_likelihood_ratio(&tally.blocks_by_points);
            result.looks += 1;
            if run.is_partial() {
                break;
            }
            result.verdict = test.verdict(result.evidence);
        }
        Ok(Some(Results::Test(result.with_notes(run.notes().corrections()))))
    }
}
