//! Every decision of some games, as a stream.

use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;
use trouble_engine::{MAX_PLAYERS, Preset, SeatSet};

use super::fields::experiment;
use super::setup::{MAX_GAMES, check_games, check_seats, check_table, names};
use crate::matchup::Noted;
use crate::runner::Run;
use crate::tally::{GameLoop, NotedChoice, NotedGame, Scribe};
use crate::{Error, Event, Matchup, Runner, Setup};

/// A thread's part grows until it has so many choices, which make a few megabytes of rows.
const PART_CHOICES: usize = 16_000;
/// It grows no further once it takes this long, so that a request to stop is soon heard.
const PART_TIME: Duration = Duration::from_millis(200);
const MOST_GAMES_IN_A_PART: u64 = 4096;

experiment! {
    /// Gives each decision in the games of a [`Match`](super::Match) with the same setup and bots.
    /// It keeps no tallies, so it has no journal. The rule set is by default `classic`.
    pub struct Export {
        /// Two to four bots, one for each player; under teams, two bots are two teams
        pub bots: Vec<String> = Vec::new(),
        /// Games for each rule set
        pub games: u64 = 1000,
        /// Seat the bots in their given order in every game, as rules with a handicap do anyway
        pub fixed_seats: bool = false,
        /// Have the bots take every seat in turn, even where the rules treat seats differently
        pub rotate_seats: bool = false,
        /// Include the pops that have only one option
        pub forced: bool = false,
        /// Give each option the chance of winning that this bot sees after it
        pub judge: Option<String> = None,
    }
}

pub struct Played<'a> {
    /// Its number among the games of its rule set, from 1.
    pub number: u64,
    /// For each seat, the index of its bot.
    pub entrants: [u8; MAX_PLAYERS],
    /// Nobody, if it reached the cap on pops.
    pub winners: SeatSet,
    pub choices: &'a [NotedChoice],
}

impl Export {
    pub fn new(bots: impl IntoIterator<Item: Into<String>>, games: u64) -> Self {
        Self { bots: names(bots), games, ..Self::default() }
    }

    /// Checks its fields, and gives its setup with the rule sets named.
    pub fn checked(&self) -> Result<Setup, Error> {
        check_table(&self.bots)?;
        check_games(self.games, MAX_GAMES)?;
        check_seats(self.fixed_seats, self.rotate_seats)?;
        let mut setup = self.setup.clone();
        setup.default_to(&[Preset::Classic]);
        setup.check().map(|()| setup)
    }

    /// Plays the games. The thread that played a part of them has it turned into something by `render`, and
    /// `take` is given those in order of rule set and game, however many threads there are.
    pub fn stream<T: Send>(
        &self,
        runner: &Runner,
        render: impl Fn(&Matchup, Vec<Played>) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (setup, seats) = (self.checked()?, [self.fixed_seats, self.rotate_seats]);
        let (bots, judge) = (runner.bots(&self.bots)?, runner.bots(self.judge.as_slice())?.pop());
        let mut matchups = setup.matchups(&bots, seats, judge.as_ref())?;
        if self.forced {
            matchups.iter_mut().for_each(|matchup| matchup.noted = Noted::EveryPop);
        }
        let run = Run::new(runner, None)?;
        run.begin(matchups.clone(), 0)?;
        let expected = Some(self.games.saturating_mul(matchups.len() as u64));
        for (earlier, matchup) in (0..).zip(&matchups) {
            let block = matchup.schedule.block_size() as u64;
            let threads = run.threads.count().min(self.games.div_ceil(block) as usize);
            let start = |_| GameLoop::<Scribe>::new(matchup, runner.backend);
            let mut loops: Vec<_> = (0..threads).map(start).try_collect()?;
            let (mut first, mut each) = (0, block);
            while first < self.games {
                run.heed_stop()?;
                let started = Instant::now();
                let play = |(index, game_loop): (usize, &mut GameLoop<Scribe>)| {
                    let start = self.games.min(first + index as u64 * each);
                    let games = game_loop.play(start..self.games.min(start + each))?;
                    let choices: usize = games.iter().map(|game| game.choices.len()).sum();
                    Ok((choices, render(matchup, played(matchup, start, games))))
                };
                let parts: Vec<Result<_, Error>> =
                    run.threads.install(|| loops.par_iter_mut().enumerate().map(play).collect());
                let parts: Vec<_> = parts.into_iter().try_collect()?;
                first = self.games.min(first + threads as u64 * each);
                each = next_size(each, parts[0].0, started.elapsed()).next_multiple_of(block);
                run.tell(Event::Games { played: earlier * self.games + first, expected });
                parts.into_iter().try_for_each(|(_, part)| take(part))?;
            }
        }
        Ok(())
    }
}

/// The games of the next part, after one of so many `games` and `choices` that took some `time`.
fn next_size(games: u64, choices: usize, time: Duration) -> u64 {
    let room = PART_CHOICES as f64 / choices as f64;
    let growth = PART_TIME.div_duration_f64(time).min(room).min(4.0);
    ((games as f64 * growth) as u64).clamp(1, MOST_GAMES_IN_A_PART)
}

/// The `games` from index `first` on, which begins a block.
fn played<'a>(matchup: &Matchup, first: u64, games: &'a [NotedGame]) -> Vec<Played<'a>> {
    let (schedule, size) = (&matchup.schedule, matchup.schedule.block_size());
    let blocks = schedule.blocks_from(first / size as u64);
    let seatings = blocks.flat_map(|it| (0..size).map(move |at| schedule.entrants(it, at)));
    let played = itertools::izip!(first + 1.., games, seatings).map(|(number, it, entrants)| {
        Played { number, entrants, winners: it.outcome.winners, choices: &it.choices }
    });
    played.collect()
}
