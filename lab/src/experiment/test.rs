//! The sequential test: one bot against copies of another, until the evidence is enough.

use serde::{Deserialize, Serialize};

use super::fields::experiment;
use super::setup::{MAX_GAMES, check_games, check_players, within};
use super::{Kind, Plan, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::stats::{CONFIDENCE, Estimate, Sprt, Verdict};
use crate::tally::{Adjusted, MatchTally, Tally, Wins};
use crate::{Error, Matchup, Runner};

/// The evidence is first weighed after so many blocks, and then whenever they have grown by a
/// quarter. Rounds are fixed, so threads and interruptions cannot change the verdict.
const FIRST_BLOCKS: u64 = 32;
/// Enough rounds for the most games.
const MOST_ROUNDS: u64 = 110;

experiment! {
    /// Plays one bot against copies of another, until it is known whether it wins more than its
    /// fair share. It takes one rule set, by default `classic`.
    pub struct Test {
        /// The bot that may be stronger
        pub new: String = String::new(),
        /// The bot in every other seat, or in the other team
        pub old: String = String::new(),
        /// The players of a game, from 2 to 4; by default the fewest that the rules take
        pub players: usize = 0,
        /// The gain in win rate, over a fair share, that should not be missed
        pub margin: f64 = 0.01,
        /// The chance of calling an equal bot stronger
        pub alpha: f64 = 0.05,
        /// The chance of missing a bot that is stronger by the margin
        pub beta: f64 = 0.05,
        /// The most games to play before saying "inconclusive"
        pub games: u64 = 1_000_000,
        /// Take the luck of the dice out of each result; between good bots, far fewer games then do
        pub luck_adjusted: bool = false,
        /// The bot whose chances measure that luck, in place of expectimax:depth=0
        pub judge: Option<String> = None,
    }
}

/// What the new bot of a [`Test`] did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    pub rules: String,
    /// Whether the rules treat the seats differently. The bots take every seat all the same.
    pub seats_differ: bool,
    /// Whether each bot played as a team of two copies.
    pub in_teams: bool,
    pub verdict: Verdict,
    /// The log-likelihood ratio at the end.
    pub evidence: f64,
    /// The evidence at which the test ends, against the bot and for it.
    pub bounds: (f64, f64),
    pub games: u64,
    pub wins: u64,
    /// The games that reached the cap on pops.
    pub unfinished: u64,
    /// The share of the games that it would win if the bots were equal.
    pub fair_share: f64,
    /// The share that it won, with an interval that allows for when the test ended.
    pub win_rate: Option<Estimate>,
    /// The win rate with the luck taken out, if that was asked for.
    pub adjusted_rate: Option<Estimate>,
}

impl TestResult {
    /// Whether the whole interval of its win rate is below its fair share.
    pub fn is_weaker(&self) -> bool {
        self.adjusted_rate.or(self.win_rate).is_some_and(|rate| rate.extent()[2] < self.fair_share)
    }
}

impl Test {
    pub fn new(new: impl Into<String>, old: impl Into<String>) -> Self {
        Self { new: new.into(), old: old.into(), ..Self::default() }
    }

    fn sprt(&self, teams: usize) -> Result<Sprt, Error> {
        let Self { margin, alpha, beta, .. } = *self;
        within(margin, 0.0001..=0.49, &["margin"])?;
        within(alpha, 0.000_000_01..=0.49, &["alpha"])?;
        within(beta, 0.000_000_01..=0.49, &["beta"])?;
        Ok(Sprt { fair_share: 1.0 / teams as f64, margin, alpha, beta })
    }

    /// Plays until there is a verdict, or there can be none.
    fn decide<T: MatchTally>(
        &self,
        run: &Run,
        matchup: &Matchup,
        test: Sprt,
    ) -> Result<TestResult, Error> {
        let (mut tally, mut blocks, mut games, mut looks) = (T::default(), FIRST_BLOCKS, 0, 0.0);
        let (result, verdict) = loop {
            let end = self.games.min(blocks * matchup.schedule.block_size() as u64);
            tally.merge(&run.play(&[Job::new(matchup.clone(), games..end)])?[0]);
            let (result, verdict) = (tally.result(matchup), test.verdict(tally.evidence(&test)));
            (blocks, games, looks) = (blocks + blocks / 4, result.games(), looks + 1.0);
            let is_decided = verdict != Verdict::Inconclusive;
            if run.is_partial() || (is_decided && result.unfinished == games) {
                break (result, Verdict::Inconclusive);
            }
            if is_decided || games >= self.games {
                break (result, verdict);
            }
        };
        // A test ends when the score looks extreme, so a plain interval would miss too often. Look
        // `k` spends `1 / (k (k + 1))` of the chance of missing, and those add up to 1.
        let confidence = 1.0 - (1.0 - CONFIDENCE) / (looks * (looks + 1.0));
        let new = &result.entrants[0];
        Ok(TestResult {
            rules: result.rules.clone(),
            seats_differ: result.seats_differ,
            in_teams: result.teams < self.players,
            verdict,
            evidence: tally.evidence(&test),
            bounds: test.bounds(),
            games,
            wins: new.wins.amount(),
            unfinished: result.unfinished,
            fair_share: test.fair_share * (1.0 - result.unfinished as f64 / games.max(1) as f64),
            win_rate: new.wins.rate(confidence),
            adjusted_rate: new.adjusted_rates.first().and_then(|&it| Some(it?.share(confidence))),
        })
    }
}

impl Kind for Test {
    type Findings = TestResult;
}

impl Plan for Test {
    fn bots(&mut self) -> Vec<&mut String> {
        [&mut self.new, &mut self.old].into_iter().chain(&mut self.judge).collect()
    }

    fn normalise(&mut self, _: &Runner) -> Result<(), Error> {
        self.setup.fill_players(&mut self.players, 2)
    }

    fn play(&self, run: &Run) -> Result<Option<TestResult>, Error> {
        let Setup { seed, max_pops, .. } = self.setup;
        check_players(&[self.players])?;
        check_games(self.games, MAX_GAMES)?;
        let (new, old) = (run.runner.bot(&self.new)?, run.runner.bot(&self.old)?);
        let mut division = Division::new(&self.setup.rule_set()?, self.players, max_pops)?;
        let test = self.sprt(division.teams())?;
        let judge = run.runner.luck_judge(self.luck_adjusted, self.judge.as_deref())?;
        let matchup = division.challenge(&new, std::slice::from_ref(&old), seed);
        let matchup = division.judged(matchup, judge.as_ref());
        run.begin(vec![matchup.clone()], MOST_ROUNDS * Adjusted::<Wins<true>>::BYTES)?;
        match judge {
            Some(_) => self.decide::<Adjusted<Wins<true>>>(run, &matchup, test).map(Some),
            None => self.decide::<Wins<false>>(run, &matchup, test).map(Some),
        }
    }
}
