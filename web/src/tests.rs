//! What the page is told of clicks and pops.

use itertools::Itertools;
use trouble_engine::{Dice, Game, Place, Position, Preset, Rules};
use trouble_lab::game::{Offer, Wish, journey};
use trouble_reports::narration::{narrate, tags};

use crate::clicks::option_between;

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
    2024                     | h,h,3,10/h,h,h,0 shield=2| 4          | t10 t14  | Yellow holds the shield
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
    warp                     | h,h,2,6/h,h,h,h          | 4          | t2 t20   | other end of that warp
    classic                  | h,h,0,8/h,h,h,0          | 6          | h0 t0    | your own pegs
    2024                     | h,h,h,2/h,h,h,h          | 4:arrows   | t2 t26   | turns into its finish
    2024 backward_past_start=wrap      | h,h,h,2/h,h,h,h | 4:arrows  | t2 f0.4  | goes on round
    2024 backward_past_start=forbidden | h,h,h,2/h,h,h,h | 4:arrows  | t2 t26   | may not back past
    2024 backward_past_start=forbidden | h,h,h,2/h,h,h,h | 4:arrows  | t2 f0.4  | may not back past
    2024 last_six_lost=true  | h,h,h,2/h,h,h,h extra=1  | 6          | t2 t8    | is lost
    maedn jump_in_finish=false| h,h,39,f1/h,h,h,h       | 2          | t39 f0.2 | may not pass
    classic slides=3+2       | h,h,h,1/h,h,h,h          | 2          | t1 t3    | option 0
    classic slides=3+2       | h,h,h,1/h,h,h,h          | 2          | t1 t5    | option 0
    classic slides=3+2       | h,h,1,3/h,h,h,h          | 2          | t1 t3    | option 0
    classic slides=3+2       | h,h,1,5/h,h,h,h          | 2          | t1 t3    | end of that slide
    classic slides=3-2       | h,h,h,1/h,h,h,h          | 2          | t1 t3    | back to its space
    classic power_die=swap   | h,h,h,8/h,h,0,5          | 2:swap     | t8 t14   | option 1
    classic power_die=swap   | h,h,h,8/h,h,0,5          | 2:swap     | t8 t19   | only with the nearest
    classic power_die=swap seat2.protected=true | h,h,h,8/h,h,0,5 | 2:swap | t8 t14 | is protected
    classic power_die=double | h,h,h,8/h,h,h,h          | 2:double   | t8 t11   | you have 2 or 4
    classic die=0,6          | h,h,h,8/h,h,h,h          | 0          | t8 t9    | you popped 0
    classic seat2.protected=true | h,h,3,10/h,h,h,0     | 4          | t10 t14  | is protected
    classic seat1.protected=true safe_spaces=0 | h,h,3,10/h,h,h,0 | 4 | t10 t14 | safe space
    classic seat1.entry_rolls=1,6 | h,h,h,8/h,h,h,0     | 4          | h0 t0    | on 1 or 6,
    classic stuck.entry_rolls=4   | h,h,h,8/h,h,h,0     | 4          | h0 t0    | on 6,
    classic seat1.finish=any | h,h,h,26/h,h,h,h         | 2          | t26 f0.1 | farthest free slot
    classic teams=true | h,h,3,10/h,h,h,h/h,h,h,0/h,h,h,h | 4        | t10 t14  | your partner’s";

/// Rules, position, pop, and how the story of the first option ends.
const STORIES: &str = "
    classic                       | h,h,h,h/h,h,h,h          | 6 | Red pops again for the 6.
    classic tries=3               | h,h,h,h/h,h,h,h          | 2 | Red has another try.
    2024                          | h,h,h,0/h,h,h,h          | 3 | again for Double Trouble.
    classic pops_again_on=capture | h,h,h,12/h,h,h,0         | 2 | again for the capture.
    classic pops_again_on=finish  | h,h,h,26/h,h,h,h         | 2 | again for finishing.
    2024 last_six_lost=true       | h,h,h,2/h,h,h,h extra=1  | 6 | last pop of a turn is lost.
    2024 last_six_lost=true       | h,h,h,h/h,h,h,h extra=1  | 5 | has no move.
    2024 shield_wears_off=true    | h,h,h,2/h,h,h,h shield=2 | 2 | Yellow’s shield wears off.
    2024                          | h,h,h,2/h,h,h,h shield=2 | 2 | 2 spaces.
    warp                          | h,h,h,2/h,h,h,6          | 4 | lap ahead. Yellow’s peg goes home.
    warp                          | h,h,h,16/h,h,h,6         | 4 | home. The warp takes Red’s peg half a lap back.
    classic slides=3-1            | h,h,h,1/h,h,h,h          | 2 | takes Red’s peg 1 back.
    classic knock_back=3          | h,h,h,14/h,h,h,4         | 4 | Yellow’s peg is knocked 3 back.
    classic knock_back=3          | h,h,h,14/h,h,h,2         | 2 | Yellow’s peg goes home.
    classic power_die=swap die=0,6 | h,h,h,8/h,h,h,0    | 0:swap | goes 6 ahead, and Yellow’s 22 ahead.
    classic power_die=pop_again   | h,h,h,h/h,h,h,h | 2:pop_again | again for the Power Die.
    classic behind.again_rolls=2  | h,h,h,h/h,h,h,f4         | 2 | again for the 2.
    classic teams=true | 27,f2,f3,f4/h,h,h,h/h,h,h,0/h,h,h,h | 1 | their partner plays on.";

/// The game and the offer that a case begins with, and its other fields.
fn read(case: &str) -> (Game, Offer, Vec<&str>) {
    let fields: Vec<&str> = case.split('|').map(str::trim).collect();
    let mut rules = fields[0].split(' ');
    let mut settings = rules.next().unwrap().parse::<Preset>().unwrap().settings();
    for (key, value) in rules.map(|change| change.split_once('=').unwrap()) {
        settings.set(key.parse().unwrap(), value).unwrap();
    }
    let game = Game::new(&Rules::new(settings).unwrap(), fields[1].split('/').count()).unwrap();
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
        let text = narrate(&game, &offer, &offer.options[0]);
        assert!(text.ends_with(rest[0]), "{case}\ngave: {text}");
    }
}

#[test]
fn every_option_shows_what_else_it_does() {
    let shown = |case| {
        let (game, offer, _) = read(case);
        Vec::from_iter(offer.options.iter().map(|option| tags(&game, &offer, option).join(", ")))
    };
    // Only the peg that leaves the start makes room there.
    let house = shown("2024 | h,h,0,12/h,h,h,0 | 2:house");
    assert_eq!(house, ["brings the extra peg out", "captures Yellow"]);
    assert_eq!(shown("2024 | h,h,h,2/h,h,h,h shield=2 | 2:shield"), ["from Yellow"]);
    let swap = shown("classic power_die=swap knock_back=2 | h,h,h,15/h,h,h,5 | 4:swap");
    assert_eq!(swap, ["knocks Yellow 2 back", "4 ahead, Yellow 4 back"]);
}

#[test]
fn a_move_that_the_dice_allow_is_never_refused_for_its_count() {
    let case = "2024 teams=true power_die=swap,double,arrows,shield slides=2+3,4-1 double_trouble=[] \
        safe_spaces=0 seat2.protected=true stuck.entry_rolls=1,3 seat3.finish=bounce knock_back=4 \
        must_capture=true | h,h,3,9/h,h,4,f3/h,f1,8,20/h,h,2,12 | 1";
    let (game, Offer { position, .. }, _) = read(case);
    let (mut position, mut dice, mut obstacles) = (position, Dice::new(1, 0), 0);
    for turn in 0..150 {
        let (pop, mover) = (dice.pop(&game).0, position.turn());
        let places = journey(&game).collect_vec();
        for (from, steps) in position.pegs(mover).cartesian_product(pop.numbers().collect_vec()) {
            let start = places.iter().position(|&it| it == from).unwrap();
            let to = places.get(start + usize::from(steps)).filter(|_| from != Place::Home);
            let Some(&to) = to else { continue };
            if let Err(reason) =
                (Wish { game: &game, position, pop, from, to }).option(|_| "X".into())
            {
                assert!(!reason.starts_with("That slot"), "{position} {pop} {from} {to}: {reason}");
                obstacles += 1;
            }
        }
        let options = game.options(&position, pop);
        let next = options[turn % options.len()].result();
        position = if next.winner().is_some() { game.opening() } else { next };
    }
    assert!(obstacles > 20, "{obstacles}");
}
