//! The tally of the main job: wins and lengths for each entrant, and for each of its seats.

use serde::{Deserialize, Serialize};
use trouble_engine::{MAX_PLAYERS, Outcome};
use trouble_reports::stats::BlockSums;
use trouble_reports::{Entrant, MatchResult, SeatResult};

use super::Matchup;
use super::schedule::Block;
use super::tally::{OutcomeOnly, Tally};

/// Telling the seats apart costs a tenth of the quickest games' time, so it is done on request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wins<const BY_SEAT: bool> {
    wins: [BlockSums; MAX_PLAYERS],
    pops: BlockSums,
    /// By entrant, then by seat.
    seats: [[SeatResult; MAX_PLAYERS]; MAX_PLAYERS],
}

/// What some games of one block add up to.
#[derive(Clone, Copy, Default)]
struct Totals {
    games: u64,
    finished: u64,
    pops: u64,
}

impl Totals {
    fn add(&mut self, outcome: Outcome) {
        let finished = u64::from(outcome.winner.is_some());
        self.games += 1;
        self.finished += finished;
        self.pops += finished * u64::from(outcome.pops);
    }
}

impl<const BY_SEAT: bool> Tally for Wins<BY_SEAT> {
    type Observer = OutcomeOnly;

    fn new(_: &Matchup) -> Self {
        Self::default()
    }

    #[inline]
    fn add(&mut self, matchup: &Matchup, block: Block, games: &[Outcome]) {
        let schedule = &matchup.schedule;
        let players = schedule.players();
        let mut all = Totals::default();
        let mut wins = [0; MAX_PLAYERS];
        let mut seats = [[(0, Totals::default()); MAX_PLAYERS]; MAX_PLAYERS];
        for (index, &outcome) in games.iter().enumerate() {
            let entrants = schedule.entrants(block, index).map(usize::from);
            all.add(outcome);
            if let Some(winner) = outcome.winner {
                wins[entrants[winner.index()]] += 1;
            }
            for seat in matchup.game.seats().filter(|_| BY_SEAT) {
                let (wins, totals) = &mut seats[entrants[seat.index()]][seat.index()];
                *wins += u64::from(outcome.winner == Some(seat));
                totals.add(outcome);
            }
        }

        let is_whole = games.len() == schedule.block_size();
        let add = |sums: &mut BlockSums, amount, count| {
            if is_whole { sums.add_block(amount, count) } else { sums.add_rest(amount, count) }
        };
        add(&mut self.pops, all.pops, all.finished);
        for entrant in 0..players {
            add(&mut self.wins[entrant], wins[entrant], all.games);
            for (sums, (wins, totals)) in self.seats[entrant].iter_mut().zip(seats[entrant]) {
                if BY_SEAT && totals.games > 0 {
                    add(&mut sums.wins, wins, totals.games);
                    add(&mut sums.pops, totals.pops, totals.finished);
                }
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.pops += other.pops;
        for (mine, theirs) in self.wins.iter_mut().zip(other.wins) {
            *mine += theirs;
        }
        for (mine, theirs) in self.seats.iter_mut().flatten().zip(other.seats.as_flattened()) {
            mine.wins += theirs.wins;
            mine.pops += theirs.pops;
        }
    }
}

impl<const BY_SEAT: bool> Wins<BY_SEAT> {
    pub(crate) fn result(&self, matchup: &Matchup) -> MatchResult {
        let seats = if BY_SEAT { matchup.bots.len() } else { 0 };
        let entrants = matchup.bots.iter().enumerate().map(|(entrant, bot)| Entrant {
            bot: bot.to_string(),
            wins: self.wins[entrant],
            seats: self.seats[entrant][..seats].to_vec(),
        });
        MatchResult {
            rules: matchup.rules.clone(),
            entrants: entrants.collect(),
            pops: self.pops,
            unfinished: self.wins[0].count() - self.pops.count(),
        }
    }
}
