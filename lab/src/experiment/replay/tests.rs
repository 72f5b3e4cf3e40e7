use std::num::NonZeroUsize;

use itertools::Itertools;
use trouble_bots::Registry;
use trouble_engine::Preset;

use super::*;
use crate::Setup;
use crate::experiment::Match;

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
            if let Some(seat) = record.position().winner().map(|winner| winner.index()) {
                wins.push((record.bots[seat].clone().unwrap(), seat));
                pops += record.pops.len() as u64;
            }

            let setup = Setup { max_pops, ..Setup::new([preset], 11) };
            let by_seat =
                Match { setup, games: Some(number), by_seat: true, ..Match::new(names.clone()) };
            let result = &by_seat.run(&runner).unwrap().matches[0];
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
