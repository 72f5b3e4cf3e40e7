//! Plays one bot against copies of a rival, until it is clear whether it holds its own.

use trouble_engine::{Batch, Dice, Game, MAX_PLAYERS, Outcome, SeatSet};

use crate::{Bot, BotError};

/// Far from the seeds that people choose, so that their games are not those of the exam.
const SEED: u64 = 0x6578_616d_696e_6564;
/// The blocks before the first look at the score. Each later look comes after twice as many.
const FIRST_BLOCKS: usize = 120;
/// No further look is begun after this many pops.
const POPS: u64 = 3_000_000;
/// A game that jams is given up, and counts for nobody.
const MAX_POPS: u32 = 10_000;
/// A lead or a lag of this many standard errors ends the exam early.
const CLEAR: f64 = 3.0;
/// A pupil that is level has passed once the standard error of its share is this small.
const PRECISE: f64 = 0.005;

/// A pupil's share of the wins, less a fair share. The sampling unit is a *block*, in which it
/// plays the same dice from each seat, or as each team.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub(super) mean: f64,
    standard_error: f64,
    /// Where they did not, the lead says little.
    pub(super) most_games_ended: bool,
}

impl Lead {
    /// Whether the pupil was shown to be no worse than its rivals.
    pub(super) fn passes(self) -> bool {
        let is_level = self.mean >= 0.0 && self.standard_error <= PRECISE;
        (self.is_clear() && self.mean > 0.0) || (is_level && self.most_games_ended)
    }

    /// Whether its 95% interval lies below a fair share.
    pub(super) fn is_behind(self) -> bool {
        self.mean < -2.0 * self.standard_error
    }

    fn is_clear(self) -> bool {
        self.mean.abs() > CLEAR * self.standard_error
    }
}

/// Examines the first of `bots` against the second.
pub(super) fn lead(game: &Game, mut bots: [&mut dyn Bot; 2]) -> Result<Lead, BotError> {
    let mut exam =
        Exam { game, teams: game.teams().collect(), surpluses: Vec::new(), won_games: 0, pops: 0 };
    loop {
        exam.play(exam.surpluses.len().max(FIRST_BLOCKS), &mut bots)?;
        let lead = exam.lead();
        if lead.is_clear() || lead.passes() || exam.pops >= POPS {
            return Ok(lead);
        }
    }
}

struct Exam<'a> {
    game: &'a Game,
    /// Those who compete, who without partners are single seats.
    teams: Vec<SeatSet>,
    /// For each block, the pupil's wins times the teams, less all wins.
    surpluses: Vec<i32>,
    won_games: usize,
    pops: u64,
}

impl Exam<'_> {
    /// Plays further `blocks` between the pupil and the rival, which are the `bots` in that order.
    fn play(&mut self, blocks: usize, bots: &mut [&mut dyn Bot; 2]) -> Result<(), BotError> {
        let first = self.surpluses.len();
        self.surpluses.resize(first + blocks, 0);
        let mut waiting = itertools::iproduct!(first..first + blocks, self.teams.clone());
        let mut batch = Batch::new(self.game, MAX_POPS);
        let (mut lanes, mut games) = (batch.free_lanes(), [(0, SeatSet::NOBODY); Batch::LANES]);
        while batch.refill(lanes, |lane, outcome| {
            outcome.inspect(|&outcome| self.score(games[lane], outcome));
            let (block, pupil) = waiting.next()?;
            games[lane] = (block, pupil);
            let mut owners = [1; MAX_PLAYERS];
            pupil.iter().for_each(|seat| owners[seat] = 0);
            Some((Dice::new(SEED, block as u64), owners))
        }) {
            batch.pop();
            for (owner, bot) in (0..).zip(&mut *bots) {
                bot.choose_batch(&mut batch.decisions(owner))?;
            }
            lanes = batch.advance();
        }
        Ok(())
    }

    fn score(&mut self, (block, pupil): (usize, SeatSet), outcome: Outcome) {
        if !outcome.winners.is_empty() {
            let wins = i32::from(outcome.winners == pupil);
            self.surpluses[block] += wins * self.teams.len() as i32 - 1;
            self.won_games += 1;
        }
        self.pops += u64::from(outcome.pops);
    }

    fn lead(&self) -> Lead {
        let (teams, blocks) = (self.teams.len(), self.surpluses.len());
        let leads = self.surpluses.iter().map(|&it| f64::from(it) / (teams * teams) as f64);
        let mean = leads.clone().sum::<f64>() / blocks as f64;
        let squares: f64 = leads.map(|lead| (lead - mean) * (lead - mean)).sum();
        let standard_error = (squares / (blocks * (blocks - 1)) as f64).sqrt();
        Lead { mean, standard_error, most_games_ended: 2 * self.won_games > blocks * teams }
    }
}

#[cfg(test)]
mod tests;
