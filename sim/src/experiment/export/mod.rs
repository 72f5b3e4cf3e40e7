//! Every decision of some games, as a stream of rows.

mod rows;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::setup::{MAX_GAMES, check_games, check_table, names};
use super::{Experiment, Match, Setup};
use crate::matchup::{Division, Noted};
use crate::runner::Run;
use crate::tally::{GameLoop, Scribe};
use crate::{Error, Event, Matchup, Runner};
use rows::Rows;

/// The games from which the size of all is foretold.
const SAMPLE: u64 = 240;
/// A thread's part grows until it has so many bytes, or takes this long.
const PART_BYTES: usize = 4 << 20;
const PART_TIME: Duration = Duration::from_millis(200);
const MOST_IN_A_PART: u64 = 4096;

/// Writes a row for each option of each decision, in the games of a [`Match`] with the same setup
/// and bots. It keeps no tallies, so it has no journal. The rule set is by default `classic`.
///
/// ```
/// use trouble_sim::{Export, Runner};
///
/// let mut csv = Vec::new();
/// Export::new(["greedy", "random"], 10).write(&Runner::default(), &mut csv)?;
/// assert!(csv.starts_with(b"rules,game,number,seat,bot,position,pop,option,result,chosen,won\n"));
/// # Ok::<(), trouble_sim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Export {
    /// The rules and the dice.
    pub setup: Setup,
    /// The bots of the match, in its order.
    pub bots: Vec<String>,
    /// The games of each rule set.
    pub games: u64,
    /// Whether the match has [fixed seats](Match::fixed_seats).
    pub fixed_seats: bool,
    /// Whether to include the pops that have only one option.
    pub forced: bool,
    /// A bot that gives each option a `win_chance`.
    pub judge: Option<String>,
    /// Whether to write JSON lines, and not CSV.
    pub as_json_lines: bool,
}

/// How much an export has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportSize {
    /// The rows, without the header.
    pub rows: u64,
    /// The bytes.
    pub bytes: u64,
}

impl Export {
    /// So many games of these bots, as CSV.
    pub fn new(bots: impl IntoIterator<Item: Into<String>>, games: u64) -> Self {
        Self { bots: names(bots), games, ..Self::default() }
    }

    /// The files that it reads.
    pub fn inputs(&self, runner: &Runner) -> Result<Vec<PathBuf>, Error> {
        let (setup, judge) = (self.setup.clone(), self.judge.clone());
        Experiment::from(Match { setup, judge, ..Match::new(&self.bots) }).inputs(runner)
    }

    /// About how large it will be, from its first games.
    pub fn size(&self, runner: &Runner) -> Result<ExportSize, Error> {
        check_games(self.games, MAX_GAMES)?;
        let games = self.games.min(SAMPLE);
        let sample = Self { games, ..self.clone() }.write(runner, &mut io::sink())?;
        let scaled = |count: u64| (count as f64 * self.games as f64 / games as f64) as u64;
        Ok(ExportSize { rows: scaled(sample.rows), bytes: scaled(sample.bytes) })
    }

    /// Writes it, in order of rule set, game and pop, whatever the threads.
    pub fn write(&self, runner: &Runner, to: &mut dyn Write) -> Result<ExportSize, Error> {
        let runner = &self.setup.equip(runner)?;
        let (matchups, run) = (self.matchups(runner)?, Run::new(runner, None)?);
        run.begin(matchups.clone(), 0)?;
        let (mut size, mut played) = (ExportSize::default(), 0);
        let expected = Some(self.games.saturating_mul(matchups.len() as u64));
        let mut take = |part: Rows| {
            size = ExportSize {
                rows: size.rows + part.count,
                bytes: size.bytes + part.bytes.len() as u64,
            };
            played += part.games;
            run.tell(Event::Games { played, expected });
            to.write_all(&part.bytes)
                .map_err(|error| Error::failed(format!("cannot write the rows: {error}")))
        };
        take(Rows::header(self))?;
        matchups.iter().try_for_each(|matchup| self.stream(&run, matchup, &mut take))?;
        Ok(size)
    }

    fn matchups(&self, runner: &Runner) -> Result<Vec<Matchup>, Error> {
        check_table(&self.bots)?;
        check_games(self.games, MAX_GAMES)?;
        let mut setup = self.setup.clone();
        setup.check()?;
        setup.default_to(&[trouble_engine::Preset::Classic]);
        let (bots, judge) = (runner.bots(&self.bots)?, runner.bots(self.judge.as_slice())?.pop());
        let matchup = |rules| {
            let mut division = Division::new(rules, bots.len(), setup.max_pops)?;
            let mut matchup =
                division.matchup(bots.clone(), setup.seed).with_fixed_seats(self.fixed_seats);
            matchup.noted = if self.forced { Noted::EveryPop } else { Noted::Decisions };
            Ok(division.judged(matchup, judge.as_ref()))
        };
        setup.rule_sets()?.iter().map(matchup).collect()
    }

    /// Has each thread play a part, and then hands the parts over in order, again and again.
    fn stream(
        &self,
        run: &Run,
        matchup: &Matchup,
        take: &mut dyn FnMut(Rows) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (size, mut first) = (matchup.schedule.block_size() as u64, 0);
        let threads = run.pool.current_num_threads().min(self.games.div_ceil(size) as usize);
        let start = |_| GameLoop::<Scribe>::new(matchup, run.runner.backend);
        let (mut loops, mut each): (Vec<_>, _) = ((0..threads).map(start).try_collect()?, size);
        while first < self.games {
            run.heed_stop()?;
            let started = Instant::now();
            let part = |(index, game_loop): (usize, &mut GameLoop<Scribe>)| {
                let (start, end) = (first + index as u64 * each, self.games);
                let transcripts = game_loop.play(start.min(end)..end.min(start + each))?;
                Ok(Rows::of(self, matchup, start, transcripts))
            };
            let parts: Vec<Result<_, Error>> =
                run.pool.install(|| loops.par_iter_mut().enumerate().map(part).collect());
            let parts: Vec<Rows> = parts.into_iter().try_collect()?;
            first += threads as u64 * each;

            let room = PART_BYTES as f64 / parts[0].bytes.len() as f64;
            let growth = PART_TIME.div_duration_f64(started.elapsed()).min(room).min(4.0);
            each = ((each as f64 * growth) as u64).clamp(1, MOST_IN_A_PART).next_multiple_of(size);
            parts.into_iter().try_for_each(&mut *take)?;
        }
        Ok(())
    }
}
