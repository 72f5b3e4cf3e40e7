//! The vectorised search against the plain recursive definition.

use trouble_bots::{Bot, Expectimax, Heuristic, Values};
use trouble_engine::{Backend, Game, Position};

use crate::support::{REGISTRY, bot, choices, game};

/// Each seat's value, one position and one pop at a time.
fn plain_search(
    game: &Game,
    position: &Position,
    depth: usize,
    leaf: &mut Expectimax<Heuristic>,
) -> Vec<u32> {
    if depth == 0 || position.winner().is_some() {
        return leaf.values(position);
    }
    let (mut totals, mut all_ways) = (vec![0; game.players()], 0);
    for &(pop, ways) in game.pops() {
        let options = game.options(position, pop);
        let values =
            options.iter().map(|option| plain_search(game, &option.result(), depth - 1, leaf));
        let best = values.rev().max_by_key(|values| values[position.turn().index()]).unwrap();
        totals.iter_mut().zip(best).for_each(|(total, value)| *total += ways * value);
        all_ways += ways;
    }
    totals.iter().map(|total| total / all_ways).collect()
}

#[test]
fn the_search_has_the_values_of_the_definition_on_every_backend() {
    let cases = [
        ("classic", 2, 3),
        ("classic", 4, 2),
        ("2024", 2, 2),
        ("2024 shield=optional must_capture=true", 3, 1),
        ("2024 power_die=[plus_one,arrows,house] track=40", 2, 1),
        ("maedn tries=3", 3, 2),
        ("warp", 4, 2),
        ("2024 warp_spaces=[2,5] last_six_lost=true shield_wears_off=true must_capture=true", 2, 2),
        ("2024 finish=bounce jump_in_finish=false pops_again_on=[capture,finish]", 3, 1),
        ("classic teams=true knock_back=3 slides=[2+3]", 4, 2),
        ("classic pegs_to_win=1 seat2.protected=true stuck.entry_rolls=[1,6]", 3, 2),
        // The fewest ways in which the dice can fall, and the most.
        ("classic die=[3] entry_rolls=[3]", 2, 3),
        (
            "classic die=[0,1,1,2,2,3,3,4,5,6,6,6] power_die=[double,swap,swap,pop_again,plus_one,house,shield,arrows,blank,blank,blank,blank]",
            2,
            1,
        ),
    ];
    for (rules, players, depth) in cases {
        let game = game(rules, players);
        let mut leaf = Expectimax::new(&game, Heuristic::new(&game), 0);
        for decision in choices(&game, 1).iter().rev().step_by(4) {
            let expected = plain_search(&game, decision.position(), depth, &mut leaf);
            for backend in Backend::available() {
                let game = game.clone().with_backend(backend);
                let mut search = Expectimax::new(&game, Heuristic::new(&game), depth);
                let position = decision.position();
                assert_eq!(search.values(position), expected, "{rules}, {backend}: {position}");
            }
        }
    }
}

#[test]
fn it_takes_the_first_option_of_the_highest_value() {
    let game = game("2024", 3);
    let mut search = Expectimax::new(&game, Heuristic::new(&game), 1);
    for decision in choices(&game, 3) {
        let mover = decision.position().turn().index();
        let values: Vec<_> =
            decision.options().iter().map(|o| search.values(&o.result())[mover]).collect();
        let best = values.iter().position(|value| Some(value) == values.iter().max());
        assert_eq!(search.choose(&decision).ok(), best);
    }
}

#[test]
fn a_last_peg_has_its_chance_of_the_exact_number_extra_pops_included() {
    // Only a 1 finishes, and player 2 wins with their own 1. A six pops again for either.
    let game = game("classic", 2);
    let position = Position::parse("27,f2,f3,f4/27,f2,f3,f4", game.rules()).unwrap();
    let values = Expectimax::new(&game, Heuristic::new(&game), 6).values(&position);
    // What is left after six pops is (5/6)^6, and the heuristic calls it even.
    let mut chance = 0.5;
    for _ in 0..6 {
        chance = (1.0 + chance + 4.0 * (1.0 - chance)) / 6.0;
    }
    let found = f64::from(values[0]) / f64::from(Values::WIN);
    assert!((found - chance).abs() < 1e-4, "{found}, not {chance}");
}

#[test]
fn only_chances_are_offered_as_forecasts() {
    let game = game("classic", 3);
    let forecast = |spec| bot(spec, &game).forecast(&game.opening()).unwrap();
    assert_eq!(forecast("expectimax:eval=heuristic"), None);
    for spec in ["expectimax", "mcts:playouts=5000"] {
        let chances: Vec<_> =
            game.seats().map(|seat| forecast(spec).unwrap().chance(seat)).collect();
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-4, "{spec}: {chances:?}");
        assert!(chances.iter().all(|chance| (0.29..0.38).contains(chance)), "{spec}: {chances:?}");
    }
}

#[test]
fn partners_both_have_the_chance_of_their_team() {
    let game = game("classic teams=true pegs=2 track=12", 4);
    for spec in ["expectimax", "mcts"] {
        let mut bot = bot(spec, &game);
        let mut chances = |position| {
            let forecast = bot.forecast(&Position::parse(position, game.rules()).unwrap());
            let forecast = forecast.unwrap().unwrap();
            game.seats().map(|seat| forecast.chance(seat)).collect::<Vec<_>>()
        };
        assert_eq!(chances("h,h/f1,f2/h,3/f3,f4 winner=2"), [0.0, 1.0, 0.0, 1.0], "{spec}");
        // Player 1 has finished, but their partner is far behind.
        let found = chances("f1,f2/10,f4/h,h/8,f4 turn=2");
        assert!(
            found[..2] == found[2..] && (found[0] + found[1] - 1.0).abs() < 1e-4,
            "{spec}: {found:?}"
        );
        assert!(found[0] < 0.4, "{spec}: {found:?}");
    }
}

#[test]
fn the_depth_is_limited_by_the_number_of_different_pops() {
    for (rules, deepest) in [
        ("classic die=[1,2,3] entry_rolls=[3] power_die=[house,blank]", 6),
        ("classic die=[1,2,3,4,5,6,7,8,9,10,11,12]", 5),
        ("2024", 4),
        ("2024 die=[1,2,3,4,5,6,7,8]", 3),
    ] {
        let spec = |depth| REGISTRY.parse(&format!("expectimax:eval=heuristic:depth={depth}"));
        let is_allowed = |&depth: &u64| spec(depth).unwrap().prepare(&game(rules, 2)).is_ok();
        assert_eq!((0..=6).rfind(is_allowed), Some(deepest), "{rules}");
    }
}
