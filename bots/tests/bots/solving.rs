//! The solver against known answers, and against plain value iteration.

use std::collections::HashMap;
use std::fs::File;

use itertools::{Itertools, iproduct};
use tempfile::TempDir;
use trouble_bots::{Bot, Odds, Perfect, Play, Size, Solution, SolvedGame};
use trouble_engine::{Backend, Decision, Dice, Game, Position};

use crate::support::{REGISTRY, bot, choices, game};

fn begin(game: &Game, against: Option<&str>) -> Solution {
    Solution::begin(game, 1e-7, against.map(|it| REGISTRY.parse(it).unwrap()).as_ref()).unwrap()
}

fn table_bytes(solution: Solution) -> Vec<u8> {
    let mut bytes = Vec::new();
    solution.finish().unwrap().write(&mut bytes).unwrap();
    bytes
}

/// The bot, and the folder of its table.
pub(crate) fn perfect(game: &Game) -> (Perfect, TempDir) {
    playing(begin(game, None))
}

fn playing(solution: Solution) -> (Perfect, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("table"), table_bytes(solution)).unwrap();
    (Perfect::new(&SolvedGame::open(&folder.path().join("table")).unwrap()), folder)
}

/// In percentage points for each decision of random games.
pub(crate) fn regret(game: &Game, bot: &mut dyn Bot, perfect: &mut Perfect) -> f64 {
    let decisions = choices(game, 200);
    let losses = decisions.iter().map(|decision| {
        let chances = perfect.chances(decision).unwrap();
        chances.iter().copied().fold(0.0, f64::max) - chances[bot.choose(decision).unwrap()]
    });
    100.0 * losses.sum::<f64>() / decisions.len() as f64
}

/// Player 1's chance in every position that can come up, by sweeps that know nothing of sides,
/// cells or vectors. A `rival` may have one of the seats.
fn plain_solution(game: &Game, rival: Option<(usize, &str)>) -> Vec<(Position, f64)> {
    let mut positions = vec![game.opening()];
    let mut numbers = HashMap::from([(game.opening(), 0)]);
    let mut results: Vec<Vec<Vec<usize>>> = vec![];
    while let Some(&position) = positions.get(results.len()) {
        let mut number_of = |result: Position| {
            *numbers.entry(result).or_insert_with(|| {
                positions.push(result);
                positions.len() - 1
            })
        };
        let of_pop = |&(pop, _): &_| {
            game.options(&position, pop).iter().map(|o| number_of(o.result())).collect()
        };
        results.push(game.pops().iter().map(of_pop).collect());
    }
    let mut rival = rival.map(|(seat, name)| (seat, bot(name, game)));
    let mut odds_of = |position: &Position, pop| {
        let (_, bot) = rival.as_mut().filter(|it| it.0 == position.turn().index())?;
        let decision = Decision::new(game, *position, pop, Dice::new(0, 0).pop(game).1);
        let mut sure = Odds::default();
        sure[if decision.options().len() > 1 { bot.choose(&decision).unwrap() } else { 0 }] = 1.0;
        Some(if decision.options().len() > 1 {
            bot.odds(&decision).unwrap().unwrap_or(sure)
        } else {
            sure
        })
    };
    let odds =
        positions.iter().map(|it| game.pops().iter().map(|pop| odds_of(it, pop.0)).collect_vec());
    let odds = odds.collect_vec();
    let start =
        |position: &Position| position.winner().map_or(0.5, |seat| 1.0 - seat.index() as f64);
    let mut values: Vec<f64> = positions.iter().map(start).collect();
    let all_ways: u32 = game.pops().iter().map(|&(_, ways)| ways).sum();
    let mut change: f64 = 1.0;
    while change > 1e-9 {
        change = 0.0;
        for (index, position) in
            positions.iter().enumerate().rev().filter(|(_, p)| p.winner().is_none())
        {
            let better = if position.turn().index() == 0 { f64::max } else { f64::min };
            let of_pop = |pop: usize| {
                let options = results[index][pop].iter().map(|&option| values[option]);
                match odds[index][pop] {
                    Some(odds) => options.zip(odds).map(|(value, share)| value * share).sum(),
                    None => options.reduce(better).unwrap(),
                }
            };
            let weighted =
                game.pops().iter().enumerate().map(|(at, pop)| f64::from(pop.1) * of_pop(at));
            let value = weighted.sum::<f64>() / f64::from(all_ways);
            change = change.max((value - values[index]).abs());
            values[index] = value;
        }
    }
    positions.into_iter().zip(values).collect()
}

#[test]
fn classic_has_the_reference_states_and_values() {
    for (pegs, states, value) in [(1, 813, 0.526258), (2, 245_235, 0.514744)] {
        let game = game(&format!("classic pegs={pegs}"), 2);
        let solution = Solution::begin(&game, 1e-6, None).and_then(Solution::finish).unwrap();
        assert_eq!(Size::of(&game, Play::Perfect).unwrap().states, states);
        assert!((solution.wins()[0] - value).abs() < 1e-5);
        assert!(solution.residual() <= 1e-6);
    }
    assert_eq!(Size::of(&game("classic", 2), Play::Perfect).unwrap().states, 1_099_331_955);
}

#[test]
fn every_position_has_the_value_of_plain_value_iteration() {
    let rule_sets = [
        "2024 pegs=1",
        "2024 pegs=2 track=8 double_trouble=[1] shield=optional",
        "2024 pegs=1 track=36 backward_past_start=wrap finish=bounce max_extra_pops=2",
        "maedn pegs=2 track=8 tries=3 two_player_seats=adjacent must_capture=true",
        "classic pegs=3 track=8 finish=any head_start=true six_pops_again=never",
        "warp pegs=1",
        "2024 pegs=2 track=8 double_trouble=[1] max_extra_pops=3 two_player_seats=adjacent",
        "2024 pegs=2 track=8 double_trouble=[1] max_extra_pops=unlimited pops_again_on=[finish]",
        "2024 pegs=2 track=8 double_trouble=[1] max_extra_pops=0 knock_back=2 pegs_to_win=1",
        "2024 pegs=1 track=12 double_trouble=[1] power_die=[shield,swap,pop_again] tries=2",
        "2024 pegs=2 track=12 double_trouble=[] warp_spaces=[2] shield_wears_off=true",
        "classic pegs=2 track=12 warp_spaces=[1] two_player_seats=adjacent pops_again_on=[capture]",
        "classic pegs=2 track=8 jump_in_finish=false finish=bounce pops_again_on=[finish]",
        "classic pegs=2 track=8 max_extra_pops=2 last_six_lost=true tries=2",
        "classic pegs=2 track=12 finish=any opening=3,f1/h,h",
        "classic pegs=2 track=8 die=[0,1,1,3,7] entry_rolls=[3,7] again_rolls=[1] finish=bounce",
        "classic pegs=2 track=12 slides=[1+4] knock_back=2 two_player_seats=adjacent",
        "classic pegs=2 track=12 die=[1,2,3] entry_rolls=[4] power_die=[double,swap,pop_again]",
        "classic pegs=3 track=8 pegs_to_win=2 finish=any behind.entry_rolls=[1,6]",
        "classic pegs=2 track=8 pegs_to_win=1 stuck.entry_rolls=[5,6] stuck.again_rolls=[]",
        "classic pegs=2 track=8 seat1.finish=any seat2.finish=any seat1.tries=2 seat2.tries=2",
        // This has more than 32 different pops.
        "classic pegs=1 track=16 power_die=[plus_one,house,shield,arrows,double,swap,pop_again]",
        // These can jam.
        "classic pegs=2 track=8 protected=true die=[2,4,6]",
        "classic pegs=2 track=12 slides=[2-1] die=[1,2] entry_rolls=[1]",
        "classic pegs=2 track=8 warp_spaces=[1] safe_spaces=[1] one_frees_opponents=true",
        "classic pegs=2 track=8 one_frees_opponents=true",
        "classic pegs=2 track=8 safe_spaces=[0,1] entry_rolls=[1,6]",
    ];
    for rules in rule_sets {
        let game = game(rules, 2);
        let ((mut perfect, _folder), first) = (perfect(&game), game.opening().turn());
        for (position, expected) in plain_solution(&game, None) {
            let found = perfect.forecast(&position).unwrap().unwrap().chance(first);
            assert!(
                (found - expected).abs() < 1e-5,
                "{rules}: {position} is {expected}, not {found}"
            );
        }
    }
}

#[test]
fn the_states_are_the_unfinished_positions_that_can_be_written() {
    let places = (0..12).map(|step| step.to_string()).chain((1..=4).map(|n| format!("f{n}")));
    let sides = ["h", "h"].map(String::from).into_iter().chain(places).combinations(2).unique();
    let sides = sides.map(|pegs| pegs.join(",")).collect_vec();
    for change in ["warp_spaces=[2]", "pegs_to_win=1"] {
        let game = game(&format!("classic pegs=2 track=12 {change}"), 2);
        let parse = |(own, rival)| Position::parse(&format!("{own}/{rival}"), game.rules()).ok();
        let unfinished = iproduct!(&sides, &sides).filter_map(parse).count();
        assert_eq!(Size::of(&game, Play::Perfect).unwrap().states, unfinished as u64, "{change}");
    }
}

#[test]
fn rules_that_differ_by_seat_are_refused_by_name() {
    for (changes, key) in [
        ("seat2.protected=true", "`seat2.protected`"),
        ("seat1.tries=2 seat2.tries=2 seat2.finish=any", "`seat2.finish`"),
        ("seat1.entry_rolls=[6] behind.entry_rolls=[1,6]", "`seat1.entry_rolls`"),
    ] {
        let game = game(&format!("classic pegs=1 {changes}"), 2);
        let refusal = Solution::begin(&game, 1e-6, None).err().unwrap().to_string();
        assert!(refusal.starts_with(key), "{refusal}");
    }
}

#[test]
fn a_handicap_is_solved_from_its_opening_and_shares_the_table_of_the_even_game() {
    let (even, ahead) = (game("classic pegs=1", 2), game("classic pegs=1 opening=20/h", 2));
    let found = Solution::begin(&ahead, 1e-7, None).and_then(Solution::finish).unwrap().wins()[0];
    assert!((found - plain_solution(&ahead, None)[0].1).abs() < 1e-5);
    let table = SolvedGame::open(&perfect(&even).1.path().join("table")).unwrap();
    assert_eq!(table.check(&ahead), Ok(()));
}

#[test]
fn a_game_that_cannot_end_is_half_a_win() {
    let game = game("classic track=8 one_frees_opponents=true", 2);
    let dead = Position::parse("7,f2,f3,f4/7,f2,f3,f4", game.rules()).unwrap();
    let forecast = perfect(&game).0.forecast(&dead).unwrap().unwrap();
    assert_eq!((forecast.chance(dead.turn()), forecast.is_exact()), (0.5, true));
}

#[test]
fn a_table_has_the_same_bytes_on_every_backend_and_thread_count() {
    let game = game("2024 pegs=2 track=8 double_trouble=[1]", 2);
    let expected = table_bytes(begin(&game, None));
    for (backend, threads) in Backend::available().into_iter().zip([3, 1, 2]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let solution = begin(&game.clone().with_backend(backend), None);
        assert!(pool.install(|| table_bytes(solution)) == expected);
    }
}

#[test]
fn a_solve_that_is_stopped_and_resumed_ends_with_the_same_bytes() {
    let (game, folder) =
        (game("2024 pegs=2 track=8 double_trouble=[1]", 2), TempDir::new().unwrap());
    let path = folder.path().join("progress");
    for against in [None, Some("greedy")] {
        let mut solution = begin(&game, against);
        while solution.progress() < 1.0 {
            (0..97).for_each(|_| solution.step().unwrap());
            solution.write_progress(&mut File::create(&path).unwrap()).unwrap();
            solution = begin(&game, against);
            solution.resume(&path).unwrap();
        }
        assert!(table_bytes(solution) == table_bytes(begin(&game, against)));
        let refusal = begin(&game, Some("random")).resume(&path).unwrap_err().to_string();
        assert!(refusal.ends_with("the progress of another solve"), "{refusal}");
    }
}

#[test]
fn a_best_reply_has_the_values_of_plain_value_iteration_from_both_seats() {
    let modern = "2024 pegs=2 track=8 double_trouble=[1]";
    for (rules, rival) in [
        ("classic pegs=2 track=12", "random"),
        ("classic pegs=2 track=8 two_player_seats=adjacent tries=2", "thumb:follow=capture"),
        ("classic pegs=2 track=8", "casual"),
        ("classic pegs=2 track=8", "expectimax"),
        (modern, "shield-hoarder"),
        (modern, "child"),
    ] {
        let game = game(rules, 2);
        let (mut reply, _folder) = playing(begin(&game, Some(rival)));
        for seat in game.seats() {
            for (position, first_wins) in plain_solution(&game, Some((1 - seat.index(), rival))) {
                let found = reply.forecast(&position).unwrap().unwrap().chance(seat);
                let expected = if seat.index() == 0 { first_wins } else { 1.0 - first_wins };
                assert!(
                    (found - expected).abs() < 1e-5,
                    "{rival}: {position} is {expected}, not {found}"
                );
            }
        }
    }
}

#[test]
fn a_bots_odds_are_how_often_it_takes_each_option() {
    const DRAWS: u64 = 2000;
    let game = game("2024", 2);
    for name in ["random", "small-child", "child", "thumb:follow=capture+safe", "casual"] {
        let mut bot = bot(name, &game);
        for decision in choices(&game, 1).iter().take(20) {
            let mut left = bot.odds(decision).unwrap().unwrap();
            for luck in (0..DRAWS).map(|block| Dice::new(3, block).pop(&game).1) {
                let again = Decision::new(&game, *decision.position(), decision.pop(), luck);
                left[bot.choose(&again).unwrap()] -= 1.0 / DRAWS as f64;
            }
            assert!(left.iter().all(|it| it.abs() < 0.05), "{name}: {left:?}");
        }
    }
}

#[test]
fn regret_orders_the_bots_and_is_zero_for_perfect_play() {
    let game = game("classic pegs=2", 2);
    let ((mut judge, _first), (mut perfect, _second)) = (perfect(&game), perfect(&game));
    assert_eq!(regret(&game, &mut perfect, &mut judge), 0.0);
    let bots = ["random", "greedy", "expectimax:depth=0", "expectimax:depth=3"];
    let regrets = bots.map(|spec| regret(&game, &mut *bot(spec, &game), &mut judge));
    assert!(regrets.is_sorted_by(|a, b| a > b), "{regrets:?}");
}
