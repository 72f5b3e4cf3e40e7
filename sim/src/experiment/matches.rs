//! The main job: so many games of each rule set, or as many as narrow intervals take.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Preset;
use trouble_reports::stats::Sums;
use trouble_reports::{Manifest, MatchResult, Split, WinRates};

use super::setup::{MAX_GAMES, USUAL_GAMES, check_games, check_table, names, within};
use super::{CommandLine, Plan, Results, Setup};
use crate::matchup::Division;
use crate::runner::{Job, Run};
use crate::tally::{Adjusted, MatchTally, Tally, Wins};
use crate::{Error, Matchup};

/// Enough to tell how much the blocks vary, and so how many more it will take.
const FIRST_BLOCKS: u64 = 100;
/// The least and the most by which a round multiplies the games.
const LEAST_GROWTH: f64 = 1.02;
const MOST_GROWTH: u64 = 16;

/// Plays some bots against each other under each rule set, by default `classic` and `2024`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Match {
    /// The rules and the dice.
    pub setup: Setup,
    /// Two to four bots, one for each player.
    pub bots: Vec<String>,
    /// The games of each rule set, up to 10¹²: 100,000 by default. With a precision it is a cap.
    pub games: Option<u64>,
    /// Play until every win rate is known to plus or minus this: 0.00001 to 0.25.
    pub precision: Option<f64>,
    /// Whether to split each bot's results by its seat.
    pub by_seat: bool,
    /// Whether the bots sit in their given order in every game, and not in every order in turn.
    pub fixed_seats: bool,
    /// Whether to give each rate also with the luck of the dice taken out, and to go by that.
    pub luck_adjusted: bool,
    /// The bot whose chances measure that luck, in place of `expectimax:depth=0`.
    pub judge: Option<String>,
}

impl Match {
    /// A match between these bots.
    pub fn new(bots: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { bots: names(bots), ..Self::default() }
    }

    fn most_games(&self) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() { MAX_GAMES } else { USUAL_GAMES })
    }

    fn split(&self) -> Split {
        if self.by_seat { Split::Seat } else { Split::Entrant }
    }

    /// About how many games a match-up will have in the end. Margins shrink with their root.
    fn forecast(&self, so_far: &MatchResult) -> u64 {
        /// Knowing nothing is about as good as knowing so many games.
        const FEWEST_GAMES: u64 = 4;
        let Some(precision) = self.precision else { return self.most_games() };
        let games = so_far.games();
        match so_far.widest_margin(self.split()) / precision {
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
            for (Job { source, games }, result) in jobs.iter_mut().zip(&results) {
                let (played, forecast) = (games.end, self.forecast(result));
                *games = played..self.next_total(played, forecast, source.block_size());
                left += forecast.max(games.end).saturating_sub(played);
            }
            if left == 0 || run.is_partial() {
                return Ok(results);
            }
            run.expect(left);
            tallies.merge(&run.play(&jobs)?);
        }
    }
}

impl Plan for Match {
    fn usual_rules(&self) -> &'static [Preset] {
        &[Preset::Classic, Preset::Edition2024]
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().chain(&mut self.judge).collect()
    }

    fn command(&self) -> CommandLine {
        (CommandLine::main_job().list("--bots", &self.bots).rules(&self.setup))
            .flag("--games", self.most_games())
            .each("--precision", self.precision)
            .each("--by", self.by_seat.then_some("seat"))
            .switch("--fixed-seats", self.fixed_seats)
            .luck(self.luck_adjusted, self.judge.as_deref())
            .dice(self.setup.seed, self.setup.max_pops)
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        check_table(&self.bots)?;
        check_games(self.most_games(), MAX_GAMES)?;
        // The finest takes about ten billion games.
        self.precision.iter().try_for_each(|&p| within(p, 0.000_01..=0.25, &["precision"]))?;
        let (&Setup { seed, max_pops, .. }, bots) = (&self.setup, run.runner.bots(&self.bots)?);
        let judge = run.runner.luck_judge(self.luck_adjusted, self.judge.as_deref())?;
        let matchup = |rules| {
            let mut division = Division::new(rules, bots.len(), max_pops)?;
            let matchup = division.matchup(bots.clone(), seed).with_fixed_seats(self.fixed_seats);
            Ok(division.judged(matchup, judge.as_ref()))
        };
        let matchups = self.setup.rule_sets()?;
        let matchups: Vec<_> = matchups.iter().map(matchup).collect::<Result<_, Error>>()?;
        run.begin(matchups.clone(), matchups.len() as u64 * Adjusted::<Wins<true>>::BYTES)?;

        let play = match (self.luck_adjusted, self.by_seat) {
            (true, _) => Self::play_rounds::<Adjusted<Wins<true>>>,
            (false, true) => Self::play_rounds::<Wins<true>>,
            (false, false) => Self::play_rounds::<Wins<false>>,
        };
        let mut matches = play(self, run, &matchups)?;
        matches.retain(|result| result.games() > 0);
        let results = (WinRates::new(seed, matches).with_split(self.split()))
            .with_precision(self.precision.filter(|_| !run.is_partial()))
            .with_notes(run.notes().corrections());
        Ok(Some(Results::Match(results)))
    }
}
