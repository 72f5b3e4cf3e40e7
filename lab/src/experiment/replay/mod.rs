//! One game, played by itself as the runner plays it among the others.

#[cfg(test)]
mod tests;

use trouble_engine::Dice;

use super::fields::experiment;
use super::setup::{MAX_GAMES, check_seats, check_table, count_within, names};
use super::{Kind, Plan};
use crate::game::{Judge, Record, Story};
use crate::runner::Run;
use crate::{Error, Matchup, Runner};

experiment! {
    /// Shows one game of a [`Match`](super::Match) with the same setup and bots, and reviews it. It
    /// takes one rule set, by default `classic`. There is nothing in one game for shards to
    /// divide, so every run plays all of it.
    pub struct Replay {
        /// The bots of the run, in its order
        pub bots: Vec<String> = Vec::new(),
        /// The run kept its bots in their seats, whatever the rules
        pub fixed_seats: bool = false,
        /// The run rotated its bots, even under a handicap
        pub rotate_seats: bool = false,
        /// Which game of the run, counted from 1
        pub game: u64 = 1,
    }
}

impl Replay {
    /// The game with this number, between these bots.
    pub fn new(bots: impl IntoIterator<Item: Into<String>>, game: u64) -> Self {
        Self { bots: names(bots), game, ..Self::default() }
    }
}

impl Kind for Replay {
    type Findings = Story;
}

impl Plan for Replay {
    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().collect()
    }

    fn normalise(&mut self, _: &Runner) -> Result<(), Error> {
        check_table(&self.bots)?;
        count_within(self.game, MAX_GAMES).map_err(|error| error.with_fields(&["game"]))?;
        check_seats(self.fixed_seats, self.rotate_seats)?;
        self.rotate_seats &= !self.setup.rule_set()?.rules().treats_seats_alike();
        Ok(())
    }

    fn play(&self, run: &Run) -> Result<Option<Story>, Error> {
        let (bots, seats) = (run.runner.bots(&self.bots)?, [self.fixed_seats, self.rotate_seats]);
        let matchups = self.setup.matchups(&bots, seats, None)?;
        run.begin(matchups.clone(), 0)?;
        let (record, registry) =
            (rerun(run, &matchups[0], self.game)?, run.runner.registry.clone());
        run.wait_for(move || Judge::for_record(&registry, &record)?.tell(record))?.map(Some)
    }
}

/// The game of `matchup` with this number, counted from 1.
pub(super) fn rerun(run: &Run, matchup: &Matchup, number: u64) -> Result<Record, Error> {
    let Matchup { game, schedule, seed, .. } = matchup;
    let size = schedule.block_size() as u64;
    let (block, index) = ((number - 1) / size, ((number - 1) % size) as usize);
    let dice = Dice::new(*seed, block);
    let block = schedule.blocks_from(block).next().expect("blocks never end");
    let kinds = schedule.kinds(schedule.seating(block, index)).map(usize::from);
    let entrants = &schedule.entrants(block, index)[..game.players()];
    let mut players = matchup.players(run.runner.backend)?;

    let mut pops = Vec::new();
    game.play(dice, matchup.max_pops, |decision| {
        run.heed_stop()?;
        if pops.len() == Record::MOST_POPS {
            let message = format!(
                "this game is longer than the {0} pops that a replay can show; to see its \
                 beginning, cap it at {0}",
                Record::MOST_POPS
            );
            return Err(Error::input(message).with_fields(&["max_pops"]));
        }
        let choice = players[kinds[decision.position().turn().index()]].play(decision)?;
        pops.push((decision.pop(), decision.options()[choice]));
        Ok(choice)
    })?;
    let name = |&entrant: &u8| Some(matchup.bots[usize::from(entrant)].to_string());
    Ok(Record {
        start: game.opening(),
        rules: matchup.rules.clone(),
        game: game.clone(),
        bots: entrants.iter().map(name).collect(),
        origin: Some(format!("game {number} of seed {seed}")),
        pops,
    })
}
