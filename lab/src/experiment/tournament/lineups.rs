//! Who meets whom. A *line-up* has a bot for each player or team, by its place in the list.

use std::ops::Range;

use itertools::Itertools;

/// The line-ups of a round robin, or of a gauntlet that bot 0 runs.
pub(super) fn lineups(
    bots: usize,
    players: usize,
    is_gauntlet: bool,
) -> impl Iterator<Item = Vec<usize>> {
    let always = usize::from(is_gauntlet);
    fill(always..bots, players - always).map(move |others| (0..always).chain(others).collect())
}

/// Every way to fill the seats in which no bot has two more than another.
fn fill(bots: Range<usize>, seats: usize) -> impl Iterator<Item = Vec<usize>> {
    let spare = seats % bots.len();
    let evenly = bots.clone().cycle().take(seats - spare);
    bots.combinations(spare).map(move |extra| evenly.clone().chain(extra).sorted().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(bots: usize, players: usize, is_gauntlet: bool) -> String {
        lineups(bots, players, is_gauntlet).map(|lineup| lineup.iter().join("")).join(" ")
    }

    #[test]
    fn a_round_robin_has_every_set_of_bots_once() {
        assert_eq!(shown(3, 2, false), "01 02 12");
        assert_eq!(shown(4, 3, false), "012 013 023 123");
        assert_eq!(shown(4, 4, false), "0123");
    }

    #[test]
    fn too_few_bots_take_turns_to_repeat() {
        assert_eq!(shown(2, 3, false), "001 011");
        assert_eq!(shown(2, 4, false), "0011");
        assert_eq!(shown(3, 4, false), "0012 0112 0122");
    }

    #[test]
    fn a_gauntlet_seats_the_first_bot_once_in_every_game() {
        assert_eq!(shown(4, 2, true), "01 02 03");
        assert_eq!(shown(4, 3, true), "012 013 023");
        assert_eq!(shown(2, 4, true), "0111");
    }
}
