//! The sequential test: one bot against copies of another, until the evidence is enough.

use serde::{Deserialize, Serialize};
use trouble_reports::stats::{Sprt, Verdict};
use trouble_reports::{Manifest, TestResult};

use super::setup::{MAX_GAMES, check_games, check_players, within};
use super::{CommandLine, Plan, Results, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::tally::{Adjusted, MatchTally, Tally, Wins};
use crate::{Error, Matchup};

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
    /// Whether to give each rate also with the luck of the dice taken out, and to go by that.
    pub luck_adjusted: bool,
    /// The bot whose chances measure that luck, in place of `expectimax:depth=0`.
    pub judge: Option<String>,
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
            luck_adjusted: false,
            judge: None,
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
        [&mut self.new, &mut self.old].into_iter().chain(&mut self.judge).collect()
    }

    fn command(&self) -> CommandLine {
        (CommandLine::new("test").word(&self.new).word(&self.old).rules(&self.setup))
            .flag("--players", self.players)
            .flag("--margin", self.margin)
            .flag("--alpha", self.alpha)
            .flag("--beta", self.beta)
            .flag("--games", self.games)
            .luck(self.luck_adjusted, self.judge.as_deref())
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        let (test, &Setup { seed, max_pops, .. }) = (self.sprt()?, &self.setup);
        check_games(self.games, MAX_GAMES)?;
        let (new, old) = (run.runner.bot(&self.new)?, run.runner.bot(&self.old)?);
        let mut division = Division::new(&self.setup.rule_set()?, self.players, max_pops)?;
        let judge = run.runner.luck_judge(self.luck_adjusted, self.judge.as_deref())?;
        let matchup = division.challenge(&new, &old, seed);
        let matchup = division.judged(matchup, judge.as_ref());
        run.begin(vec![matchup.clone()], MOST_ROUNDS * Adjusted::<Wins<true>>::BYTES)?;

        let bots = [self.new.clone(), self.old.clone()];
        let mut result = TestResult::new(&matchup.rules, self.players, bots, seed, test);
        (result.max_pops, result.max_games) = (max_pops, self.games);
        match judge {
            Some(_) => decide::<Adjusted<Wins<true>>>(run, &matchup, &mut result)?,
            None => decide::<Wins<false>>(run, &matchup, &mut result)?,
        }
        Ok(Some(Results::Test(result.with_notes(run.notes().corrections()))))
    }
}

/// Plays until there is a verdict, or there can be none.
fn decide<T: MatchTally>(
    run: &Run,
    matchup: &Matchup,
    result: &mut TestResult,
) -> Result<(), Error> {
    let (mut tally, mut blocks) = (T::default(), FIRST_BLOCKS);
    while result.verdict == Verdict::Inconclusive && result.wins.count() < result.max_games {
        let end = result.max_games.min(blocks * matchup.schedule.block_size() as u64);
        tally.merge(&run.play(&[Job::new(matchup.clone(), result.wins.count()..end)])?[0]);
        blocks += blocks / 4;
        let so_far = tally.result(matchup);
        (result.wins, result.unfinished) = (so_far.entrants[0].wins, so_far.unfinished);
        result.scores = so_far.entrants[0].scores.first().copied();
        result.evidence = tally.evidence(&result.test);
        result.looks += 1;
        let verdict = result.test.verdict(result.evidence);
        let rests_on_no_game = verdict != Verdict::Inconclusive && so_far.pops.count() == 0;
        if run.is_partial() || rests_on_no_game {
            break;
        }
        result.verdict = verdict;
    }
    Ok(())
}
