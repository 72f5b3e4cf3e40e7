//! What `greedy` and `shield-hoarder` do in positions that show their character.
//!
//! With two players, a rival's step `s` is the mover's step `s + 14`.

use trouble_bots::Registry;
use trouble_engine::{Decision, Dice, Game, Key, Position, Preset, Rules};

fn classic() -> Rules {
    Preset::Classic.rules()
}

fn edition_2024() -> Rules {
    Preset::Edition2024.rules()
}

/// The option that a bot takes, in words, where it has a choice.
fn choice(bot: &str, rules: &Rules, position: &str, pop: &str) -> String {
    let position = Position::parse(position, rules).unwrap();
    let game = Game::new(rules, position.players()).unwrap();
    let (_, luck) = Dice::new(0, 0).pop(&game);
    let decision = Decision::new(&game, position, game.parse_pop(pop).unwrap(), luck);
    assert!(decision.options().len() > 1, "the option is forced");
    let factory = Registry::standard().parse(bot).unwrap().prepare(&game).unwrap();
    decision.options()[factory.make(&game).unwrap().choose(&decision).unwrap()].to_string()
}

mod greedy {
    use super::*;

    fn takes(rules: Rules, position: &str, pop: &str) -> String {
        choice("greedy", &rules, position, pop)
    }

    #[test]
    fn captures_before_it_enters_or_finishes() {
        assert_eq!(takes(classic(), "h,h,10,24/h,h,h,2", "6"), "10 to 16 capturing player 2");
    }

    #[test]
    fn captures_the_peg_that_has_come_farthest() {
        assert_eq!(takes(classic(), "h,h,3,13/h,h,2,20", "3"), "3 to 6 capturing player 2");
    }

    #[test]
    fn weighs_each_victim_in_its_owners_count() {
        // Step 9 is player 2's step 2, and step 5 is player 3's step 19.
        let position = "h,h,2,6/h,h,h,2/h,h,h,19";
        assert_eq!(takes(classic(), position, "3"), "2 to 5 capturing player 3");
    }

    #[test]
    fn uses_the_power_die_to_capture() {
        let position = "h,h,h,18/h,h,2,7";
        assert_eq!(takes(edition_2024(), position, "2:arrows"), "18 back to 16 capturing player 2");
        assert_eq!(
            takes(edition_2024(), position, "2:plus_one"),
            "18 to 21 with plus one capturing player 2"
        );
    }

    #[test]
    fn otherwise_enters_then_finishes_then_moves_the_front_peg() {
        assert_eq!(takes(classic(), "h,h,5,24/h,h,h,h", "6"), "enter");
        assert_eq!(takes(classic(), "h,5,26,f1/h,h,h,h", "3"), "26 to f2");
        assert_eq!(takes(classic(), "h,5,20,f1/h,h,h,h", "3"), "20 to 23");
    }
}

mod shield_hoarder {
    use super::*;

    fn takes(rules: Rules, position: &str, pop: &str) -> String {
        choice("shield-hoarder", &rules, position, pop)
    }

    #[test]
    fn takes_the_shield_even_over_a_capture() {
        let mut settings = Preset::Edition2024.settings();
        settings.set(Key::Shield, "optional").unwrap();
        let rules = Rules::new(settings).unwrap();
        assert_eq!(takes(rules, "h,h,h,13/h,h,h,2", "3:shield"), "take the shield");
    }

    #[test]
    fn without_the_shield_it_seeks_extra_pops() {
        assert_eq!(takes(edition_2024(), "h,h,1,20/h,h,h,h", "2"), "1 to 3");
        let six = takes(edition_2024(), "19,f2,f3,f4/h,h,h,h", "5:plus_one");
        assert_eq!(six, "19 to 25 with plus one");
    }

    #[test]
    fn with_the_shield_it_brings_pegs_out() {
        assert_eq!(takes(edition_2024(), "h,h,8,24/h,h,h,h shield=1", "6"), "enter");
    }

    #[test]
    fn with_the_shield_it_blocks_a_start_and_stays_there() {
        assert_eq!(takes(edition_2024(), "h,h,10,18/h,h,h,h shield=1", "4"), "10 to 14");
        assert_eq!(takes(edition_2024(), "h,h,2,14/h,h,h,h shield=1", "4"), "2 to 6");
    }

    #[test]
    fn without_the_shield_it_keeps_off_that_start() {
        assert_eq!(takes(edition_2024(), "h,h,2,10/h,h,h,h", "4"), "2 to 6");
        assert_eq!(takes(edition_2024(), "h,h,2,14/h,h,h,h", "4"), "14 to 18");
    }

    #[test]
    fn where_there_is_no_shield_it_rescues_a_threatened_peg() {
        assert_eq!(takes(classic(), "h,h,7,20/h,h,h,17", "3"), "7 to 10");
    }

    #[test]
    fn where_there_is_no_shield_it_lands_out_of_reach() {
        assert_eq!(takes(classic(), "h,h,2,15/h,h,h,3", "4"), "2 to 6");
    }
}

#[test]
fn thumb_follows_its_rules_in_their_order() {
    let takes =
        |rules| choice(&format!("thumb:follow={rules}"), &classic(), "h,10,17,24/h,h,h,2", "6");
    assert_eq!(takes("capture+finish"), "10 to 16 capturing player 2");
    assert_eq!(takes("finish+capture"), "24 to f3");
    assert_eq!(takes("enter"), "enter");
    assert_eq!(takes("front"), "24 to f3");
    assert_eq!(takes("rear"), "enter");
    assert_eq!(choice("thumb:follow=rear", &classic(), "h,10,17,24/h,h,h,2", "2"), "10 to 12");
    // The rival's peg on 16 reaches 17 to 22, and its start is 14.
    let safely = choice("thumb:follow=safe", &classic(), "h,h,10,20/h,h,h,2", "4");
    assert_eq!(safely, "20 to 24");
}

/// The rival's peg on 16 reaches the warp on 20, and so its other end on 6.
#[test]
fn a_peg_that_can_be_hit_through_a_warp_is_exposed() {
    for bot in ["shield-hoarder", "thumb:follow=safe", "expectimax:depth=0:eval=heuristic"] {
        let takes = choice(bot, &Preset::Warp.rules(), "h,h,6,24/h,h,h,2", "2");
        assert_eq!(takes, "6 to 8", "{bot}");
    }
}

#[test]
fn greedy_captures_through_a_warp_and_is_not_thrown_back_for_nothing() {
    let takes = |position| choice("greedy", &Preset::Warp.rules(), position, "2");
    assert_eq!(takes("h,h,4,22/h,h,h,6"), "4 to 20 by the warp at 6 capturing player 2");
    assert_eq!(takes("h,h,2,25/h,h,h,h"), "2 to 4");
}

mod rules_of_no_edition {
    use super::*;

    const CAUTIOUS: [&str; 4] =
        ["shield-hoarder", "adult", "thumb:follow=safe+front", "expectimax:depth=0:eval=heuristic"];

    fn takes(bot: &str, changes: &str, position: &str, pop: &str) -> String {
        let game = crate::support::game(&format!("classic {changes}"), position.split('/').count());
        choice(bot, game.rules(), position, pop)
    }

    /// The opponent's peg stands on step 2, and reaches 9 with a 7 or by the slide on 3.
    #[test]
    fn reach_follows_the_die_and_the_slides() {
        for bot in &CAUTIOUS[..3] {
            assert_eq!(takes(bot, "die=[1,2,3,6,7]", "h,h,9,24/h,h,h,16", "2"), "9 to 11", "{bot}");
            assert_eq!(takes(bot, "slides=[3+6]", "h,h,9,24/h,h,h,16", "2"), "9 to 11", "{bot}");
            assert_eq!(takes(bot, "tries=1", "h,h,9,24/h,h,h,16", "2"), "24 to 26", "{bot}");
        }
    }

    /// Player 3's peg on 16 stands on step 2, and reaches 3 to 8.
    #[test]
    fn a_partner_is_no_danger_and_a_protected_peg_is_in_none() {
        let position = "h,h,8,23/h,h,h,h/h,h,h,16/h,h,h,h";
        for bot in &CAUTIOUS[..3] {
            assert_eq!(takes(bot, "seat2.protected=true", position, "2"), "8 to 10", "{bot}");
            for changes in ["teams=true", "seat1.protected=true"] {
                assert_eq!(takes(bot, changes, position, "2"), "23 to 25", "{bot}, {changes}");
            }
        }
    }

    #[test]
    fn a_win_with_pegs_to_spare_is_taken() {
        for bot in ["greedy", "small-child", "child", "thumb", "mcts"].into_iter().chain(CAUTIOUS) {
            let taken = takes(bot, "seat1.pegs_to_win=2", "h,10,24,f1/h,h,h,2", "6");
            assert_eq!(taken, "24 to f3", "{bot}");
        }
    }

    #[test]
    fn the_heuristic_runs_the_pegs_that_are_needed() {
        let bot = "expectimax:depth=0:eval=heuristic";
        assert_eq!(takes(bot, "pegs_to_win=4", "h,h,h,17/h,h,h,h", "6"), "enter");
        assert_eq!(takes(bot, "pegs_to_win=1", "h,h,h,17/h,h,h,h", "6"), "17 to 23");
    }

    /// Step 9 is player 2's step 2, and step 5 is player 3's step 19.
    #[test]
    fn a_capture_is_worth_the_steps_that_it_costs() {
        let position = "h,h,2,6/h,h,h,2/h,h,h,19";
        let taken = takes("greedy", "seat3.knock_back=2", position, "3");
        assert_eq!(taken, "6 to 9 capturing player 2");
        let taken = takes("greedy", "knock_back=4", position, "3");
        assert_eq!(taken, "2 to 5 knocking player 3 back to 1");
    }

    #[test]
    fn slides_on_are_taken_and_slides_back_avoided() {
        for bot in ["greedy", "shield-hoarder", "adult"] {
            let taken = takes(bot, "slides=[4+2]", "h,h,2,20/h,h,h,h", "2");
            assert_eq!(taken, "2 to 6 by the slide at 4", "{bot}");
            assert_eq!(takes(bot, "slides=[1-5]", "h,h,2,20/h,h,h,h", "2"), "2 to 4", "{bot}");
        }
    }

    /// The opponent's start is step 14, so a swap from 9 would leave their peg near its finish.
    #[test]
    fn a_swap_is_taken_unless_it_gives_the_other_peg_a_lap() {
        for bot in ["greedy", "shield-hoarder", "adult", "expectimax:depth=0:eval=heuristic"] {
            let takes = |position| takes(bot, "power_die=[swap,blank]", position, "1:swap");
            assert_eq!(takes("h,h,h,1/h,h,h,26"), "1 to 12 swapping with player 2", "{bot}");
            assert_eq!(takes("h,h,h,9/h,h,h,2"), "9 to 10", "{bot}");
        }
    }
}
