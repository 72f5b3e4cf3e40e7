//! The main job: so many games of each rule set, or as many as narrow intervals take.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};
use trouble_engine::Preset;

use super::fields::experiment;
use super::setup::{MAX_GAMES, USUAL_GAMES, check_games, check_seats, check_table, names, within};
use super::{Kind, Plan};
use crate::runner::{Job, Run};
use crate::stats::Sums;
use crate::tally::{Adjusted, MatchResult, MatchTally, Tally, Wins};
use crate::{Error, Matchup, Runner};

/// Enough to tell how much the blocks vary, and so how many more it will take.
const FIRST_BLOCKS: u64 = 100;
/// The least and the most by which a round multiplies the games.
const LEAST_GROWTH: f64 = 1.02;
const MOST_GROWTH: u64 = 16;

experiment! {
    /// Plays some bots against each other under each rule set, by default `classic` and `2024`.
    pub struct Match {
        /// Two to four bots, one for each player; under teams, the first and third are partners,
        /// and two bots are two teams
        pub bots: Vec<String> = Vec::new(),
        /// Games for each rule set, up to a trillion; 100,000 unless a precision is given
        pub games: Option<u64> = None,
        /// Play until every win rate is known to plus or minus this, from 0.00001 to 0.25; the
        /// number of games is then a cap
        pub precision: Option<f64> = None,
        /// Split each bot's results by its seat
        pub by_seat: bool = false,
        /// Seat the bots in their given order in every game, as they are anyway where the rules
        /// treat seats differently
        pub fixed_seats: bool = false,
        /// Have the bots take every seat in turn, even where the rules treat seats differently
        pub rotate_seats: bool = false,
        /// Take the luck of the dice out of each result; between good bots, far fewer games then do
        pub luck_adjusted: bool = false,
        /// The bot whose chances measure that luck, in place of expectimax:depth=0
        pub judge: Option<String> = None,
    }
}

/// What a [`Match`] found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WinRates {
    /// One for each rule set that has any games.
    pub matches: Vec<MatchResult>,
    /// Whether games are missing, because the run was stopped or is only a shard.
    pub is_partial: bool,
}

impl WinRates {
    pub fn matches(&self) -> &[MatchResult] {
        &self.matches
    }
}

impl Runner {
    /// Plays the first `games` of a match-up, with no journal.
    pub fn play_match(&self, matchup: &Matchup, games: u64) -> Result<MatchResult, Error> {
        let run = Run::new(self, None)?;
        let wins = run.play::<Wins<false>>(&[Job::new(matchup.clone(), 0..games)])?;
        run.require_whole().map(|()| wins[0].result(matchup))
    }
}

impl Match {
    pub fn new(bots: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { bots: names(bots), ..Self::default() }
    }

    fn most_games(&self) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() { MAX_GAMES } else { USUAL_GAMES })
    }

    /// About how many games a match-up will have in the end. Margins shrink with their square root.
    fn forecast(&self, so_far: &MatchResult) -> u64 {
        /// The margin of no games, 0.5, is about that of so many.
        const FEWEST_GAMES: u64 = 4;
        let Some(precision) = self.precision else { return self.most_games() };
        let games = so_far.games();
        match so_far.widest_margin(self.by_seat) / precision {
            ..=1.0 => games,
            excess => {
                let growth = (excess * excess).max(LEAST_GROWTH);
                self.most_games().min((games.max(FEWEST_GAMES) as f64 * growth).ceil() as u64)
            }
        }
    }

    /// The games that a match-up should have after its next round. Only whole rounds are looked
    /// at, so threads and interruptions cannot change the answer.
    fn next_total(&self, played: u64, forecast: u64, block_size: u64) -> u64 {
        let wanted = match self.precision {
            None => forecast,
            Some(_) if played == 0 => FIRST_BLOCKS * block_size,
            Some(_) => forecast.min(played * MOST_GROWTH),
        };
        wanted.next_multiple_of(block_size).min(self.most_games())
    }

    fn play_rounds<T: MatchTally>(
        &self,
        run: &Run,
        matchups: &[Matchup],
    ) -> Result<Vec<MatchResult>, Error> {
        let mut tallies = vec![T::default(); matchups.len()];
        let mut jobs = matchups.iter().map(|matchup| Job::new(matchup.clone(), 0..0)).collect_vec();
        loop {
            let results =
                tallies.iter().zip(matchups).map(|(wins, m)| wins.result(m)).collect_vec();
            let mut left = 0;
            for (job, result, matchup) in izip!(&mut jobs, &results, matchups) {
                let (played, forecast) = (job.games.end, self.forecast(result));
                job.games =
                    played..self.next_total(played, forecast, matchup.schedule.block_size() as u64);
                left += forecast.max(job.games.end).saturating_sub(played);
            }
            if left == 0 || run.is_partial() {
                return Ok(results);
            }
            run.expect(left);
            tallies.merge(&run.play(&jobs)?);
        }
    }
}

impl Kind for Match {
    type Findings = WinRates;
}

impl Plan for Match {
    fn usual_rules(&self) -> &'static [Preset] {
        &[Preset::Classic, Preset::Edition2024]
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().chain(&mut self.judge).collect()
    }

    fn normalise(&mut self, _: &Runner) -> Result<(), Error> {
        check_seats(self.fixed_seats, self.rotate_seats)?;
        let rule_sets = self.setup.changed_rules()?;
        self.rotate_seats &= !rule_sets.iter().all(|set| set.rules().treats_seats_alike());
        self.games = Some(self.most_games());
        Ok(())
    }

    fn play(&self, run: &Run) -> Result<Option<WinRates>, Error> {
        check_table(&self.bots)?;
        check_games(self.most_games(), MAX_GAMES)?;
        // The finest precision takes about ten billion games.
        self.precision.iter().try_for_each(|&p| within(p, 0.000_01..=0.25, &["precision"]))?;
        let (bots, seats) = (run.runner.bots(&self.bots)?, [self.fixed_seats, self.rotate_seats]);
        let judge = run.runner.luck_judge(self.luck_adjusted, self.judge.as_deref())?;
        let matchups = self.setup.matchups(&bots, seats, judge.as_ref())?;
        run.begin(matchups.clone(), matchups.len() as u64 * Adjusted::<Wins<true>>::BYTES)?;

        let play = match (self.luck_adjusted, self.by_seat) {
            (true, _) => Self::play_rounds::<Adjusted<Wins<true>>>,
            (false, true) => Self::play_rounds::<Wins<true>>,
            (false, false) => Self::play_rounds::<Wins<false>>,
        };
        let mut matches = play(self, run, &matchups)?;
        matches.retain(|result| result.games() > 0);
        Ok(Some(WinRates { matches, is_partial: run.is_partial() }))
    }
}
