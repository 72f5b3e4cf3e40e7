use itertools::Itertools;
use trouble_bots::{Bot, Registry};
use trouble_engine::{Game, Preset};

use super::*;
use crate::RuleSet;

fn game(preset: Preset, changes: &[(&str, &str)], players: usize) -> Game {
    let changes = changes.iter().map(|(key, value)| (key.parse().unwrap(), value.to_string()));
    Game::new(RuleSet::from(preset).with(&changes.collect_vec()).unwrap().rules(), players).unwrap()
}

fn against_greedy(game: &Game, options: Options) -> Environment {
    let greedy = Registry::standard().parse("greedy").unwrap().prepare(game).unwrap();
    let opponents: Vec<Box<dyn Bot>> =
        (1..game.players()).map(|_| greedy.make(game).unwrap()).collect();
    Environment::new(game, opponents, options).unwrap()
}

fn seeds(count: u64) -> Vec<Option<u64>> {
    (0..count).map(Some).collect()
}

/// One legal action for each game, which varies with `turn`.
fn legal_actions(step: &Step, turn: usize) -> Vec<i64> {
    let masks = step.observations.masks.chunks(step.observations.shape[1] - 1);
    let legal = masks.map(|mask| mask.iter().positions(|&is_legal| is_legal).collect_vec());
    legal.map(|legal| legal[turn % legal.len()] as i64).collect()
}

#[test]
fn an_observation_has_the_position_and_the_result_of_each_action() {
    let game = game(Preset::Classic, &[], 2);
    let position = trouble_engine::Position::parse("h,h,h,8/h,h,h,0", game.rules()).unwrap();
    let pop = game.parse_pop("6").unwrap();
    let mut observations = Observations::new(&game, 1);
    let legal = observations.show(0, &game, &position, pop);
    let rows = observations.cells.chunks(columns(&game).len()).collect_vec();
    assert_eq!(rows[0], [9, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0]);
    assert_eq!(rows[1], [15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 1]);
    assert_eq!(rows[5], [9, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0]);
    assert_eq!(observations.masks, [true, false, false, false, true]);
    assert_eq!([0, 1, 4].map(|action| legal.option(action)), [Some(1), None, Some(0)]);
}

#[test]
fn vectors_give_the_observations_of_single_decisions() {
    for (preset, players) in Preset::ALL.iter().copied().cartesian_product(2..=4) {
        let game = game(preset, &[], players);
        let mut environment = against_greedy(&game, Options::default());
        let mut step = environment.reset(&seeds(20)).unwrap();
        for turn in 0..100 {
            let mut expected = Observations::new(&game, 20);
            for (index, episode) in environment.episodes().unwrap().iter().enumerate() {
                let position = &episode.position;
                match episode.pop {
                    Some(pop) => _ = expected.show(index, &game, position, pop),
                    None => expected.show_only(index, position, episode.seat),
                }
            }
            assert_eq!(step.observations, expected, "{preset:?} for {players}");
            step = environment.step(&legal_actions(&step, turn), true).unwrap();
        }
    }
}

#[test]
fn a_game_goes_the_same_way_among_any_others() {
    let game = game(Preset::Classic, &[], 2);
    let [alone, among_many] = [1, 1000].map(|count| {
        let mut environment = against_greedy(&game, Options::default());
        let mut step = environment.reset(&seeds(count)).unwrap();
        let play = |turn| {
            step = environment.step(&legal_actions(&step, turn), true).unwrap();
            (environment.episodes().unwrap()[0].position, step.rewards[0])
        };
        (0..100).map(play).collect_vec()
    });
    assert_eq!(alone, among_many);
    assert!(alone.iter().any(|&(_, reward)| reward != 0.0));
}

#[test]
fn the_agent_keeps_its_seat_under_a_handicap_unless_it_asks_to_rotate() {
    let seats = |changes, options| {
        let mut environment = against_greedy(&game(Preset::Classic, changes, 2), options);
        environment.reset(&seeds(8)).unwrap();
        let seats = environment.episodes().unwrap().iter().map(|episode| episode.seat.index());
        seats.sorted().dedup().collect_vec()
    };
    let (handicap, usual) = ([("opening", "h,h,0,f4/h,h,h,h")], Options::default());
    assert_eq!(seats(&[], usual), [0, 1]);
    assert_eq!(seats(&handicap, usual), [0]);
    assert_eq!(seats(&handicap, Options { seat: Some(1), ..usual }), [1]);
    assert_eq!(seats(&handicap, Options { rotate_seats: true, ..usual }), [0, 1]);
}

#[test]
fn an_illegal_action_is_refused_or_marked() {
    let mut environment = against_greedy(&game(Preset::Classic, &[], 2), Options::default());
    assert!(environment.step(&[0], true).unwrap_err().message().contains("reset"));
    let step = environment.reset(&seeds(2)).unwrap();
    let illegal = step.observations.masks[5..].iter().position(|&is_legal| !is_legal).unwrap();
    let actions = [legal_actions(&step, 0)[0], illegal as i64];
    let refusal = environment.step(&actions, true).unwrap_err();
    assert!(refusal.message().starts_with("in game 1, on the pop "), "{refusal}");
    let marked = environment.step(&actions, false).unwrap().illegal.unwrap();
    assert_eq!(marked, (vec![false, true], refusal));
    assert!(environment.step(&[5, 5], false).is_err() && environment.step(&[0], false).is_err());
}
