//! What the page is told of clicks and pops.

use trouble_engine::{Game, Position, Preset, Rules};
use trouble_lab::game::Offer;

use crate::clicks::option_between;
use crate::words::{narrate, tags};

/// Rules, position, pop, the two clicks, and a part of the answer.
const CLICKS: &str = "
    classic                  | h,h,h,8/h,h,h,0          | 6          | t8 t14   | option 1
    classic                  | h,h,h,8/h,h,h,3 turn=2   | 6          | h1 t14   | option 0
    2024                     | h,h,h,2/h,h,h,h          | 4:arrows   | t2 f0.4  | option 1
    classic                  | h,h,h,8/h,h,h,0          | 4          | t14 t18  | Red’s turn
    classic                  | h,h,h,8/h,h,h,0          | 4          | t8 f1.1  | its own finish
    classic                  | h,h,h,8/h,h,h,0          | 4          | t8 t11   | 3 ahead, and you popped 4
    2024                     | h,h,h,8/h,h,h,0          | 4:plus_one | t8 t11   | you have 4 or 5
    classic                  | h,h,h,8/h,h,h,0          | 4          | t8 t4    | clockwise
    2024                     | h,h,h,8/h,h,h,0          | 4:arrows   | t8 t5    | 4 back
    classic                  | h,h,8,12/h,h,h,0         | 4          | t8 t12   | your own pegs
    classic entry_rolls=1,6  | h,h,h,8/h,h,h,0          | 4          | h0 t0    | on 1 or 6
    classic                  | h,h,h,8/h,h,h,0          | 6          | h0 t6    | onto the start
    2024                     | h,h,3,10/h,h,h,0 shield=2| 4          | t10 t14  | Blue holds the shield
    classic safe_spaces=0    | h,h,3,10/h,h,h,0         | 4          | t10 t14  | cannot be captured
    maedn                    | h,h,0,10/h,h,h,h         | 4          | t10 t14  | off your start
    maedn                    | h,h,h,10/h,h,h,h         | 6          | t10 t16  | must bring a peg out
    classic must_capture=true| h,h,3,10/h,h,h,0         | 4          | t3 t7    | must capture
    2024                     | h,h,h,26/h,h,h,h         | 2          | t26 f0.1 | farthest free slot
    2024                     | h,h,3,f4/h,h,h,h         | 2          | f0.4 t5  | in the finish stays
    2024                     | h,h,h,3/h,h,h,h          | 1:plus_one | t3 t4    | frees your opponents
    warp                     | h,h,h,2/h,h,h,h          | 4          | t2 t6    | option 0
    warp                     | h,h,h,2/h,h,h,h          | 4          | t2 t20   | option 0
    warp                     | h,h,2,20/h,h,h,h         | 4          | t2 t6    | other end of that warp
    classic                  | h,h,0,8/h,h,h,0          | 6          | h0 t0    | your own pegs
    2024                     | h,h,h,2/h,h,h,h          | 4:arrows   | t2 t26   | turns into its finish
    2024 backward_past_start=wrap      | h,h,h,2/h,h,h,h | 4:arrows  | t2 f0.4  | goes on round
    2024 backward_past_start=forbidden | h,h,h,2/h,h,h,h | 4:arrows  | t2 t26   | may not back past
    2024 backward_past_start=forbidden | h,h,h,2/h,h,h,h | 4:arrows  | t2 f0.4  | may not back past
    2024 last_six_lost=true  | h,h,h,2/h,h,h,h extra=1  | 6          | t2 t8    | is lost
    maedn jump_in_finish=false| h,h,39,f1/h,h,h,h       | 2          | t39 f0.2 | may not pass";

/// Rules, position, pop, and how the story of the first option ends.
const STORIES: &str = "
    classic                       | h,h,h,h/h,h,h,h          | 6 | Red pops again for the 6.
    classic tries=3               | h,h,h,h/h,h,h,h          | 2 | Red has another try.
    2024                          | h,h,h,0/h,h,h,h          | 3 | again for Double Trouble.
    classic pops_again_on=capture | h,h,h,12/h,h,h,0         | 2 | again for the capture.
    classic pops_again_on=finish  | h,h,h,26/h,h,h,h         | 2 | again for finishing.
    2024 last_six_lost=true       | h,h,h,2/h,h,h,h extra=1  | 6 | last pop of a turn is lost.
    2024 last_six_lost=true       | h,h,h,h/h,h,h,h extra=1  | 5 | has no move.
    2024 shield_wears_off=true    | h,h,h,2/h,h,h,h shield=2 | 2 | Blue’s shield wears off.
    2024                          | h,h,h,2/h,h,h,h shield=2 | 2 | 2 spaces.
    warp                          | h,h,h,2/h,h,h,6          | 4 | lap ahead. Blue’s peg goes home.
    warp                          | h,h,h,16/h,h,h,6         | 4 | home. The warp takes Red’s peg half a lap back.";

/// The game and the offer that a case begins with, and its other fields.
fn read(case: &str) -> (Game, Offer, Vec<&str>) {
    let fields: Vec<&str> = case.split('|').map(str::trim).collect();
    let mut rules = fields[0].split([' ', '=']);
    let mut settings = rules.next().unwrap().parse::<Preset>().unwrap().settings();
    if let (Some(key), Some(value)) = (rules.next(), rules.next()) {
        settings.set(key.parse().unwrap(), value).unwrap();
    }
    let game = Game::new(&Rules::new(settings).unwrap(), 2).unwrap();
    let position = Position::parse(fields[1], game.rules()).unwrap();
    let pop = fields[2].parse().unwrap();
    let offer = Offer { position, pop, options: game.options(&position, pop), chances: Vec::new() };
    (game, offer, fields[3..].to_vec())
}

#[test]
fn two_clicks_give_an_option_or_the_reason_why_not() {
    for case in CLICKS.trim().lines() {
        let (game, offer, rest) = read(case);
        let (from, to) = rest[0].split_once(' ').unwrap();
        let answer = option_between(&game, &offer, from, to).map(|index| format!("option {index}"));
        let (Ok(answer) | Err(answer)) = answer;
        assert!(answer.contains(rest[1]), "{case}\ngave: {answer}");
    }
}

#[test]
fn a_pop_is_told_with_its_reasons() {
    for case in STORIES.trim().lines() {
        let (game, offer, rest) = read(case);
        let text = narrate(game.rules().settings(), &offer, &offer.options[0]);
        assert!(text.ends_with(rest[0]), "{case}\ngave: {text}");
    }
}

#[test]
fn every_option_shows_what_else_it_does() {
    let shown = |case| {
        let (_, offer, _) = read(case);
        Vec::from_iter(offer.options.iter().map(|option| tags(&offer, option).join(", ")))
    };
    // Only the peg that leaves the start makes room there.
    let house = shown("2024 | h,h,0,12/h,h,h,0 | 2:house");
    assert_eq!(house, ["brings the extra peg out", "captures Blue"]);
    assert_eq!(shown("2024 | h,h,h,2/h,h,h,h shield=2 | 2:shield"), ["from Blue"]);
}
