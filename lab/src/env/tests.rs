use std::collections::HashMap;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use trouble_bots::{Bot, BotError, Registry};
use trouble_engine::{Decision, Face, Game, Key, Move, Position, Preset, Rules, Seat};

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

fn seeds(count: u64) -> Vec<(usize, Option<u64>)> {
    (0..count).map(Some).enumerate().collect()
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
    let position = Position::parse("h,h,h,8/h,h,h,0", game.rules()).unwrap();
    let pop = game.parse_pop("6").unwrap();
    let mut observations = Observations::new(&game, 1);
    let legal = observations.show(0, &game, &position, pop);
    let rows = observations.cells.chunks(columns(&game).len()).collect_vec();
    assert_eq!(rows[0], [9, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0]);
    assert_eq!(rows[1], [15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 1]);
    assert_eq!(rows[5], [9, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0]);
    assert_eq!(observations.masks, [true, false, false, false, true]);
    assert_eq!([0, 1, 4].map(|action| legal.option(action)), [Some(1), None, Some(0)]);
}

/// A preset with some of these changes and a Power Die of any faces, if that is valid.
fn random_game(rng: &mut Pcg64) -> Option<Game> {
    let changes = "track=16 track=56 pegs=3 head_start=true entry_rolls=1,2,5 die=0,1,2,5 die=1,4,9,11 \
        again_rolls=[] slides=2+3 slides=1-2 knock_back=1 seat2.knock_back=3 seat1.protected=true \
        pegs_to_win=2 teams=true teams=true seat2.tries=4 stuck.entry_rolls=1,2 behind.again_rolls=1,2 \
        seat1.finish=any one_frees_opponents=true shield=optional must_capture=true max_extra_pops=3";
    let mut settings = Preset::ALL.choose(rng)?.rules().settings().clone();
    for change in changes.split(' ').filter(|_| rng.random_bool(0.25)) {
        let (key, value) = change.split_once('=').unwrap();
        settings.set(key.parse().unwrap(), value).unwrap();
    }
    let faces = Face::ALL.iter().filter(|_| rng.random_bool(0.3)).join(",");
    settings.set(Key::PowerDie, &format!("[{faces}]")).unwrap();
    let players = if settings.teams { 4 } else { rng.random_range(2..=4) };
    Game::new(&Rules::new(settings).ok()?, players).ok()
}

/// A peg that a 1 frees and the same option captures was never out.
fn captures_a_peg_that_was_out(position: &Position, option: &Move) -> bool {
    let left = |seat| position.bitboard(seat) & !option.result().bitboard(seat) != 0;
    option.victim().is_some_and(left)
}

#[test]
fn under_any_rules_actions_stand_for_the_options_and_observations_keep_their_bounds() {
    let mut rng = Pcg64::seed_from_u64(1);
    let games = (0..300).filter_map(|_| random_game(&mut rng)).collect_vec();
    let presets = Preset::ALL.iter().cartesian_product(2..=4).map(|(&it, n)| game(it, &[], n));
    let (mut swaps, mut knock_backs, mut team_wins) = (0, 0, 0);
    for game in presets.chain(games) {
        let mut environment = Environment::new(&game, vec![], Options::default()).unwrap();
        let (mut step, columns) = (environment.reset(&seeds(8), None).unwrap(), columns(&game));
        let (rules, [_, rows, width]) =
            (game.rules().settings().to_store(), step.observations.shape);
        for turn in 0..200 {
            let mut expected = Observations::new(&game, 8);
            for (index, episode) in environment.episodes().unwrap().iter().enumerate() {
                let position = &episode.position;
                let Some(pop) = episode.pop else {
                    expected.show_only(index, position, episode.seat);
                    team_wins += usize::from(position.winners().len() == 2);
                    continue;
                };
                let legal = expected.show(index, &game, position, pop);
                let options = game.options(position, pop);
                let mask = &expected.masks[index * (rows - 1)..][..rows - 1];
                assert_eq!(mask.iter().filter(|&&is_legal| is_legal).count(), options.len());
                for (at, option) in options.iter().enumerate() {
                    let action = legal.action(at);
                    assert!(mask[action] && legal.option(action as i64) == Some(at), "{rules:?}");
                    let captures = expected.cells[(index * rows + action + 2) * width - 1] == 1;
                    assert_eq!(captures, captures_a_peg_that_was_out(position, option), "{option}");
                    swaps += usize::from(option.swapped_with().is_some());
                    knock_backs += usize::from(option.knocked_to().is_some());
                }
            }
            assert_eq!(step.observations, expected, "vectors and single games differ in {rules:?}");
            let mut cells = expected.cells.iter().zip(columns.iter().cycle());
            assert_eq!(cells.find(|(cell, (_, most))| *cell > most), None, "{rules:?}");
            step = environment.step(&legal_actions(&step, turn), true).unwrap();
        }
    }
    assert!([swaps, knock_backs, team_wins].iter().all(|&seen| seen > 50));
}

#[test]
fn only_new_rules_change_the_bounds_and_the_names() {
    let bounds = |game| columns(game)[8..].iter().map(|column| column.1).collect_vec();
    let changes =
        [("power_die", "double"), ("die", "0,1,4"), ("entry_rolls", "4"), ("seat2.tries", "3")];
    let [old, new] = [&[][..], &changes].map(|changes| game(Preset::Edition2024, changes, 2));
    assert_eq!([bounds(&old), bounds(&new)], [[1, 2, 1, 1, 6, 4, 1, 1], [1, 2, 1, 3, 4, 5, 1, 1]]);
    assert_eq!(
        action_names(&old)[10..13],
        ["enter with plus one", "stay with plus one", "move peg 1 back"]
    );
    assert_eq!(action_names(&new)[6], "move peg 1 with the face");
}

#[test]
fn a_teams_win_rewards_an_agent_that_finished_long_before() {
    let opening = "26,27,f3,f4/h,h,h,h/h,f2,f3,f4/h,h,h,h";
    let game =
        game(Preset::Classic, &[("teams", "true"), ("finish", "any"), ("opening", opening)], 4);
    let mut environment = against_greedy(&game, Options::default());
    let (mut step, mut wins) = (environment.reset(&seeds(20), None).unwrap(), 0);
    for turn in 0..20 {
        step = environment.step(&legal_actions(&step, turn), true).unwrap();
        for (episode, &reward) in environment.episodes().unwrap().iter().zip(&step.rewards) {
            assert_eq!(reward == 1.0, episode.position.winners().contains(Seat::default()));
            wins += usize::from(reward == 1.0);
        }
    }
    assert!(wins > 20);
}

#[test]
fn a_game_goes_the_same_way_among_any_others() {
    let game = game(Preset::Classic, &[], 2);
    let [alone, among_many] = [1, 1000].map(|count| {
        let mut environment = against_greedy(&game, Options::default());
        let mut step = environment.reset(&seeds(count), None).unwrap();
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
        environment.reset(&seeds(8), None).unwrap();
        let seats = environment.episodes().unwrap().iter().map(|episode| episode.seat.index());
        seats.sorted().dedup().collect_vec()
    };
    let (handicap, usual) = ([("opening", "h,h,0,f4/h,h,h,h")], Options::default());
    assert_eq!(seats(&[], usual), [0, 1]);
    assert_eq!(seats(&handicap, usual), [0]);
    assert_eq!(seats(&[("seat2.finish", "any")], usual), [0]);
    assert_eq!(seats(&handicap, Options { seat: Some(1), ..usual }), [1]);
    assert_eq!(seats(&handicap, Options { rotate_seats: true, ..usual }), [0, 1]);
}

#[test]
fn an_illegal_action_is_refused_or_marked() {
    let mut environment = against_greedy(&game(Preset::Classic, &[], 2), Options::default());
    assert!(environment.step(&[0], true).unwrap_err().message().contains("reset"));
    let step = environment.reset(&seeds(2), None).unwrap();
    let illegal = step.observations.masks[5..].iter().position(|&is_legal| !is_legal).unwrap();
    let actions = [legal_actions(&step, 0)[0], illegal as i64];
    let refusal = environment.step(&actions, true).unwrap_err();
    assert!(refusal.message().starts_with("in game 1, on the pop "), "{refusal}");
    let marked = environment.step(&actions, false).unwrap().illegal.unwrap();
    assert_eq!(marked, (vec![false, true], refusal));
    assert!(environment.step(&[5, 5], false).is_err() && environment.step(&[0], false).is_err());
}

/// Plays some games under rules of every kind, and shows `look` each decision with its observation.
fn under_many_rules(mut look: impl FnMut(&Game, &Episode, &[u8])) {
    let mut rng = Pcg64::seed_from_u64(2);
    let games = (0..100).filter_map(|_| random_game(&mut rng)).collect_vec();
    let presets = Preset::ALL.iter().cartesian_product(2..=4).map(|(&it, n)| game(it, &[], n));
    for game in presets.chain(games) {
        let mut environment = Environment::new(&game, vec![], Options::default()).unwrap();
        let mut step = environment.reset(&seeds(32), None).unwrap();
        for turn in 0..40 {
            let cells = step.observations.cells.chunks(step.observations.cells.len() / 32);
            let games = environment.episodes().unwrap().iter().zip(cells);
            games.filter(|it| it.0.pop.is_some()).for_each(|it| look(&game, it.0, it.1));
            step = environment.step(&legal_actions(&step, turn), true).unwrap();
        }
    }
}

#[test]
fn equal_observations_are_of_equal_decisions() {
    let (mut seen, mut repeats) = (HashMap::new(), 0);
    under_many_rules(|game, episode, cells| {
        let (key, asked) =
            ((game.rules().clone(), cells.to_vec()), (episode.position, episode.pop));
        repeats +=
            usize::from(seen.insert(key, asked).inspect(|&it| assert_eq!(it, asked)).is_some());
    });
    assert!(repeats > 1000);
}

#[test]
fn features_are_what_the_engine_says_of_each_option() {
    under_many_rules(|game, &Episode { position, pop, seat, legal, .. }, cells| {
        let track = game.rules().settings().track;
        let counts = |position: &Position| {
            let reach = game.reach_of_opponents(position, seat);
            let mut counts = [0.0; 8];
            for player in game.seats() {
                let at = if game.team_of(seat).contains(player) { 0 } else { 5 };
                for step in position.pegs(player).map(|it| step_of(it, track)).filter(|&it| it >= 0)
                {
                    let way = f32::from(step + 1) / f32::from(track + 4);
                    let in_danger = f32::from(player == seat && reach >> step & 1 == 1);
                    counts[at] += way;
                    counts[at + 1] += 1.0;
                    counts[at + 2] += f32::from(step >= track.into());
                    counts[3] += in_danger;
                    counts[4] += in_danger * way;
                }
            }
            counts
        };
        let (rows, options) = (features(game, cells), game.options(&position, pop.unwrap()));
        assert!(rows.as_flattened().iter().all(|it| it.abs() <= 1.0));
        assert_eq!(rows.iter().filter(|row| row[10] == 1.0).count(), options.len());
        for (index, option) in options.iter().enumerate() {
            let changes = counts(&option.result()).into_iter().zip(counts(&position));
            let row = rows[1 + legal.action(index)];
            for ((after, before), (found, name)) in changes.zip(row.into_iter().zip(FEATURES)) {
                let error = (after - before).clamp(-1.0, 1.0) - found;
                assert!(error.abs() < 1e-5, "{name} after {option} in {position}");
            }
        }
    });
}

/// A bot that an environment sets its games aside for.
struct Costly(Box<dyn Bot>);

impl Bot for Costly {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.0.choose(decision)
    }

    fn wants_several_batches(&self) -> bool {
        true
    }
}

#[test]
fn games_go_the_same_way_when_they_are_set_aside_for_an_opponent_or_restored() {
    let game = game(Preset::Edition2024, &[], 3);
    let random = Registry::standard().parse("random").unwrap().prepare(&game).unwrap();
    let make = |is_costly| {
        let bots = [(); 2].map(|()| random.make(&game).unwrap());
        let bots = bots.map(|it| if is_costly { Box::new(Costly(it)) } else { it });
        Environment::new(&game, bots.into(), Options::default()).unwrap()
    };
    let (mut plain, mut copy) = (make(false), make(true));
    let mut step = plain.reset(&seeds(300), None).unwrap();
    for turn in 0..40 {
        copy.restore(plain.save()).unwrap();
        let actions = legal_actions(&step, turn);
        step = plain.step(&actions, true).unwrap();
        assert_eq!(copy.step(&actions, true).unwrap().observations, step.observations);
        assert_eq!(copy.save(), plain.save());
    }
}
