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
