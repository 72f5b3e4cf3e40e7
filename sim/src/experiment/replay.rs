//! One game, played by itself as the runner plays it among the others, or read from a record.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use trouble_engine::{Dice, Preset};
use trouble_reports::Manifest;
use trouble_reports::story::Story;

use super::setup::{MAX_GAMES, check_table, count_within, names};
use super::{CommandLine, Plan, Results, Setup};
use crate::matchup::Division;
use crate::replay::{Judge, MOST_POPS, Record};
use crate::runner::Run;
use crate::{Error, Matchup};

/// Shows one game of a [`Match`](super::Match) with the same setup and bots, or a saved game, and
/// reviews it. It takes one rule set, by default `classic`. There is nothing in one game for a
/// journal to keep or for shards to divide, so every run plays all of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Replay {
    /// The rules and the dice.
    pub setup: Setup,
    /// The bots of the match, in its order.
    pub bots: Vec<String>,
    /// Whether the match had [fixed seats](super::Match::fixed_seats).
    pub fixed_seats: bool,
    /// Which game of the match, counted from 1.
    pub game: u64,
    /// A game record to show, in place of all the above.
    pub record: Option<PathBuf>,
}

/// A game, pop by pop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// With everyone's chances, and the review.
    pub story: Story,
    /// The text of its record, which opens however the bots change.
    pub record: String,
}

impl Default for Replay {
    fn default() -> Self {
        Self::new([""; 0], 1)
    }
}

impl Replay {
    /// The game with this number, between these bots.
    pub fn new(bots: impl IntoIterator<Item: Into<String>>, game: u64) -> Self {
        Self { setup: Setup::default(), bots: names(bots), fixed_seats: false, game, record: None }
    }

    fn matchup(&self, run: &Run) -> Result<Matchup, Error> {
        check_table(&self.bots)?;
        count_within(self.game, MAX_GAMES).map_err(|error| error.of(&["game"]))?;
        let mut division =
            Division::new(&self.setup.rule_set()?, self.bots.len(), self.setup.max_pops)?;
        let matchup = division.matchup(run.runner.bots(&self.bots)?, self.setup.seed);
        Ok(matchup.with_fixed_seats(self.fixed_seats))
    }
}

impl Plan for Replay {
    fn usual_rules(&self) -> &'static [Preset] {
        if self.record.is_some() { &[] } else { &[Preset::Classic] }
    }

    fn bots(&mut self) -> Vec<&mut String> {
        self.bots.iter_mut().collect()
    }

    fn command(&self) -> CommandLine {
        let line = CommandLine::new("replay");
        match &self.record {
            Some(record) => line.word(record.display()),
            None => (line.rules(&self.setup).list("--bots", &self.bots))
                .switch("--fixed-seats", self.fixed_seats)
                .dice(self.setup.seed, self.setup.max_pops)
                .flag("--game", self.game),
        }
    }

    fn files(&self) -> Vec<PathBuf> {
        self.record.iter().cloned().collect()
    }

    fn play(&self, run: &Run, _: Manifest) -> Result<Option<Results>, Error> {
        let record = match &self.record {
            Some(path) => Record::load(path)?,
            None => {
                let matchup = self.matchup(run)?;
                run.begin(vec![matchup.clone()], 0)?;
                rerun(run, &matchup, self.game)?
            }
        };
        let (registry, judged) = (run.runner.registry.clone(), record.clone());
        let (_, story) = run.wait_for(move || Judge::of(&registry, &judged))??;
        Ok(Some(Results::Replay(Replayed { story, record: record.to_json() })))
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
        if pops.len() == MOST_POPS {
            return Err(Error::input(format!(
                "this game is longer than the {MOST_POPS} pops that a replay can show; to see its \
                 beginning, cap it at {MOST_POPS}"
            ))
            .of(&["max_pops"]));
        }
        let choice = players[kinds[decision.position().turn().index()]].play(decision)?;
        pops.push((decision.pop(), choice));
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

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use itertools::Itertools;
    use trouble_bots::Registry;
    use trouble_engine::Preset;

    use super::*;
    use crate::Runner;

    /// A run of one more game differs by just that game, so this checks each game in turn.
    #[test]
    fn each_game_has_the_seats_the_winner_and_the_length_that_the_runner_gives_it() {
        let runner = Runner::default().with_threads(NonZeroUsize::MIN);
        for (preset, bots, max_pops) in [
            (Preset::Classic, "greedy,random", 110),
            (Preset::Edition2024, "expectimax:depth=0,random,shield-hoarder", 20_000),
            (Preset::Maedn, "random,greedy,random,shield-hoarder", 20_000),
        ] {
            let names = bots.split(',').collect_vec();
            let bots = names.iter().map(|bot| Registry::standard().parse(bot).unwrap());
            let matchup = Matchup::new(&preset.into(), &bots.collect_vec(), 11).unwrap();
            let matchup = matchup.with_max_pops(max_pops);
            let (mut wins, mut pops) = (Vec::new(), 0);
            for number in 1..=26 {
                let record = rerun(&Run::new(&runner, None).unwrap(), &matchup, number).unwrap();
                let end = record.pops.iter().fold(record.game.opening(), |at, &(pop, choice)| {
                    record.game.options(&at, pop)[choice].result()
                });
                if let Some(seat) = end.winner().map(|winner| winner.index()) {
                    wins.push((record.bots[seat].clone().unwrap(), seat));
                    pops += record.pops.len() as u64;
                }

                let result = runner.play_match_by_seat(&matchup, number).unwrap();
                let counted = result.entrants.iter().flat_map(|entrant| {
                    entrant.seats.iter().enumerate().flat_map(|(seat, result)| {
                        vec![(entrant.bot.clone(), seat); result.wins.amount() as usize]
                    })
                });
                wins.sort();
                assert_eq!(counted.sorted().collect_vec(), wins, "{names:?}, game {number}");
                assert_eq!(result.pops.amount(), pops, "{names:?}, game {number}");
            }
        }
    }
}
