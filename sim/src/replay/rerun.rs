//! Plays one game of a match-up by itself, as the runner plays it among the others.

use itertools::Itertools;
use trouble_engine::{Decision, Dice};

use super::{MOST_POPS, Record};
use crate::play::Player;
use crate::{Error, Matchup};

impl Record {
    /// The game of `matchup` with this number, counted from 1.
    pub(crate) fn rerun(matchup: &Matchup, number: u64) -> Result<Self, Error> {
        let Matchup { game, schedule, seed, .. } = matchup;
        let size = schedule.block_size() as u64;
        let (block, index) = ((number - 1) / size, ((number - 1) % size) as usize);
        let mut dice = Dice::new(*seed, block);
        let block = schedule.blocks_from(block).next().expect("blocks never end");
        let kinds = schedule.kinds(schedule.seating(block, index)).map(usize::from);
        let entrants = &schedule.entrants(block, index)[..game.players()];

        let players = matchup.factories.iter().map(|(name, bot)| Player::new(name, bot, game));
        let mut players: Vec<_> = players.try_collect()?;

        let (mut position, mut pops) = (game.opening(), Vec::new());
        while position.winner().is_none() && pops.len() < matchup.max_pops as usize {
            if pops.len() == MOST_POPS {
                return Err(Error::input(format!(
                    "this game is longer than the {MOST_POPS} pops that a replay can show; \
                     see its beginning with --max-pops {MOST_POPS}"
                )));
            }
            let (pop, luck) = dice.pop(game);
            let decision = Decision::new(game, position, pop, luck);
            let choice = players[kinds[position.turn().index()]].play(&decision)?;
            position = decision.options()[choice].result();
            pops.push((pop, choice));
        }
        let name = |&entrant: &u8| Some(matchup.bots[usize::from(entrant)].to_string());
        Ok(Self {
            rules: matchup.rules.clone(),
            game: game.clone(),
            bots: entrants.iter().map(name).collect(),
            origin: Some(format!("game {number} of seed {seed}")),
            pops,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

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
                let record = Record::rerun(&matchup, number).unwrap();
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
