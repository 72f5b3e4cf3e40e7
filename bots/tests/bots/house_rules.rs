//! The default weights under rules that none ship for.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use trouble_bots::{Bot, Budget, Expectimax, Factory, Learned, Network, Registry, Training};
use trouble_engine::{Backend, Dice, Game, Key, Move, Position, Rules, Settings};

use crate::learning::train;
use crate::support::{bot, game, play};

const LONGEST: &str = "classic track=56 entry_rolls=1,2,3,4,5,6 must_capture=true";

fn default_for(game: &Game) -> Factory {
    Registry::standard().parse("expectimax").unwrap().prepare(game).unwrap()
}

/// The share of 200 games that `pupil` wins among `greedy` bots, from each seat in turn.
fn share_against_greedy(game: &Game, pupil: &mut dyn Bot) -> f64 {
    let mut greedy = bot("greedy", game);
    let wins = (0..200).filter(|&number| {
        let seat = game.seats().nth(number % game.players());
        let outcome = game.play(Dice::new(1, number as u64), 20_000, |decision| {
            let is_pupil = Some(decision.position().turn()) == seat;
            if is_pupil { pupil.choose(decision) } else { greedy.choose(decision) }
        });
        outcome.unwrap().winner() == seat
    });
    wins.count() as f64 / 200.0
}

#[test]
fn long_games_of_four_are_learned_well() {
    for (rules, least) in [("2024 track=56 backward_past_start=forbidden", 0.35), (LONGEST, 0.25)] {
        let game = game(rules, 4);
        let factory = default_for(&game);
        assert!(factory.note().unwrap().contains("no worse than greedy"), "{rules}");
        let share = share_against_greedy(&game, &mut *factory.make(&game).unwrap());
        assert!(share > least, "{rules}: {share}");
    }
}

#[test]
fn the_training_of_a_long_game_does_not_go_flat() {
    let game = game(LONGEST, 4);
    let mut pupil = Expectimax::new(&game, Learned::new(&game, &train(&game, 1, 1_500_000)), 0);
    let share = share_against_greedy(&game, &mut pupil);
    assert!(share > 0.2, "{share}");
}

#[test]
fn what_is_learned_on_the_spot_is_the_same_on_every_backend_and_thread_count() {
    let game = game("classic pegs=2 track=12", 2);
    let expected = default_for(&game);
    for (backend, threads) in Backend::available().into_iter().zip([3, 1, 2]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found = pool.install(|| default_for(&game.clone().with_backend(backend)));
        assert_eq!(found.fingerprint(), expected.fingerprint(), "{backend}");
    }
}

#[test]
fn settings_that_cannot_affect_a_choice_keep_the_shipped_weights() {
    for (edition, changes, players) in [
        ("classic", "opening=h,h,0,f4/h,h,h,h", 2),
        ("classic", "head_start=true last_six_lost=true", 2),
        ("classic", "shield=optional backward_past_start=wrap shield_wears_off=true", 4),
        ("classic", "power_die=blank,blank two_player_seats=adjacent", 3),
        ("2024", "jump_in_finish=false head_start=true", 2),
        ("warp", "head_start=true", 4),
        ("classic", "die=1,1,2,2,3,3,4,4,5,5,6,6 entry_rolls=6,7 pegs_to_win=4", 2),
        ("classic", "seat1.finish=exact seat2.pegs_to_win=4 stuck.again_rolls=6,12", 3),
    ] {
        let shipped = default_for(&game(edition, players));
        let twin = default_for(&game(&format!("{edition} {changes}"), players));
        assert_eq!((twin.fingerprint(), twin.note()), (shipped.fingerprint(), None), "{changes}");
    }
}

fn untrained(game: &Game) -> Network {
    Training::new(game, 1, Budget::Pops(1)).unwrap().network()
}

#[test]
fn twins_share_their_training_and_its_file() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("weights");
    let [a, b] = ["six_pops_again=never", "max_extra_pops=0 double_trouble=3 head_start=true"]
        .map(|changes| game(&format!("classic power_die=arrows,shield {changes}"), 2));
    assert!(untrained(&a).to_bytes() == untrained(&b).to_bytes());
    std::fs::write(&path, untrained(&a).to_bytes()).unwrap();
    let forecast = |game: &Game| {
        let network = Network::load(&path, game).unwrap();
        Expectimax::new(game, Learned::new(game, &network), 1).values(&a.opening())
    };
    assert_eq!(forecast(&a), forecast(&b));
}

#[test]
fn weights_are_for_the_scoped_settings_that_they_were_learned_under() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("weights");
    let handicap = game("classic slides=[2+3] seat2.pegs_to_win=3", 2);
    let bytes = untrained(&handicap).to_bytes();
    std::fs::write(&path, &bytes).unwrap();
    assert!(Network::load(&path, &handicap).unwrap().to_bytes() == bytes);
    let refusal = Network::load(&path, &game("classic slides=[2+3]", 2)).err().unwrap();
    assert!(refusal.to_string().contains("it has seat2.pegs_to_win = 3"), "{refusal}");
}

/// Whatever is left out of the game that weights are learned for makes no difference to play.
#[test]
fn weights_are_learned_for_a_game_with_the_same_options() {
    let mut rng = Pcg32::seed_from_u64(1);
    let starts = [
        "classic pegs=1",
        "classic six_pops_again=never",
        "classic entry_rolls=1,2,3,4,5,6 tries=3 must_enter=true",
        "classic track=8 safe_spaces=0,1",
        "2024 power_die=arrows,arrows,house,house max_extra_pops=0",
        "2024 pegs=1",
        "classic pegs=1 finish=bounce die=2,4,6,9 must_capture=true power_die=swap,blank",
        "classic pegs=1 must_enter=true max_extra_pops=0 power_die=double,pop_again",
        "classic die=1,2,3 entry_rolls=1,2,3 tries=2 finish=any seat1.protected=true",
        "classic seat1.entry_rolls=6 stuck.entry_rolls=1,6 seat2.again_rolls=9",
    ];
    for start in starts.iter().cycle().take(200) {
        let mut settings: Settings = game(start, 2).rules().settings().clone();
        for key in Key::every() {
            let values = key.search_values(true);
            if let Some(value) = values.choose(&mut rng).filter(|_| rng.random_ratio(1, 6)) {
                settings.set(key, value).unwrap();
            }
        }
        let Ok(rules) = Rules::new(settings) else { continue };
        let Ok(game) = Game::new(&rules, rng.random_range(2..=4)) else { continue };
        let twin = untrained(&game).game().clone();
        let in_twin =
            |position: Position| Position::parse(&position.to_string(), twin.rules()).unwrap();
        // Of a finished game, only the winner counts.
        let outcome =
            |option: &Move| option.result().winner().ok_or_else(|| in_twin(option.result()));
        for decision in (0..5).flat_map(|number| play(&game, &mut *bot("random", &game), number)) {
            let theirs = twin.options(&in_twin(*decision.position()), decision.pop());
            let ours = decision.options().iter().map(outcome);
            assert!(ours.eq(theirs.iter().map(outcome)), "{rules:?}");
        }
    }
}
