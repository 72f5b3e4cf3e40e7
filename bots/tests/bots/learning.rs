//! Training repeats, learns, and gives chances that come true.

use trouble_bots::{Bot, Budget, Expectimax, Learned, Network, Training};
use trouble_engine::{Backend, Game};

use crate::solving::{perfect, regret};
use crate::support::{REGISTRY, bot, game, play};

pub(crate) fn train(game: &Game, seed: u64, pops: u64) -> Network {
    let mut training = Training::new(game, seed, Budget::Pops(pops)).unwrap();
    while training.progress() < 1.0 {
        training.step().unwrap();
    }
    training.network()
}

#[test]
fn a_seed_gives_the_same_weights_on_every_backend_and_thread_count() {
    let game = game("2024 track=32 pegs=3", 3);
    let expected = train(&game, 5, 30_000).to_bytes();
    assert_ne!(train(&game, 6, 30_000).to_bytes(), expected);
    for (backend, threads) in Backend::available().into_iter().zip([3, 1, 2]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let network = pool.install(|| train(&game.clone().with_backend(backend), 5, 30_000));
        assert!(network.to_bytes() == expected, "{backend}");
    }
}

#[test]
fn a_training_that_is_stopped_and_resumed_ends_with_the_same_weights() {
    // In the last, games jam, and so run into the cap on pops.
    let games = [
        ("classic", 2, 5),
        ("2024 pegs=2", 3, 5),
        ("maedn", 4, 5),
        ("classic teams=true pegs=2", 4, 5),
        ("classic one_frees_opponents=true", 2, 200),
    ];
    for (rules, players, steps) in games {
        let (game, budget) = (game(rules, players), Budget::Pops(steps * 15_360));
        let mut whole = Training::new(&game, 5, budget).unwrap();
        let mut resumed = Training::new(&game, 5, budget).unwrap();
        let backends = Backend::available().into_iter().map(|it| game.clone().with_backend(it));
        let mut stops = backends.chain([game.clone(), game.clone()]);
        for _ in 0..steps {
            if let Some(game) = stops.next() {
                resumed = Training::resume(&game, budget, None, &resumed.snapshot()).unwrap();
            }
            assert_eq!(resumed.step().unwrap(), whole.step().unwrap(), "{rules}");
        }
        assert_eq!((resumed.progress(), resumed.games()), (1.0, whole.games()), "{rules}");
        assert!(resumed.snapshot() == whole.snapshot(), "{rules}");
    }
}

#[test]
fn a_reply_is_the_same_when_resumed_on_another_backend_and_only_to_the_same_bot() {
    for (rules, players) in [("2024", 3), ("classic teams=true pegs=2", 4)] {
        let (game, budget) = (game(rules, players), Budget::Pops(40_000));
        let rival = REGISTRY.parse("child").unwrap().prepare(&game).unwrap();
        let mut whole = Training::replying(&game, 5, budget, &rival).unwrap();
        whole.step().unwrap();
        let (scalar, snapshot) =
            (game.clone().with_backend(Backend::available()[0]), whole.snapshot());
        let mut resumed = Training::resume(&scalar, budget, Some(&rival), &snapshot).unwrap();
        assert_eq!(resumed.step().unwrap(), whole.step().unwrap());
        let bytes = whole.network().to_bytes();
        assert!(
            Network::from_bytes("".as_ref(), &bytes).unwrap().to_bytes()
                == resumed.network().to_bytes()
        );
        assert!(
            Training::resume(&game, budget, Some(&rival.with_fingerprint(1)), &snapshot).is_err()
        );
    }
}

#[test]
fn a_learned_reply_forecasts_each_seats_wins_against_its_rival() {
    let game = game("classic pegs=2", 2);
    let random = REGISTRY.parse("random").unwrap();
    let mut reply = random.best_reply(1_500_000).prepare(&game).unwrap().make(&game).unwrap();
    let forecast = reply.forecast(&game.opening()).unwrap().unwrap();
    for (seat, exact) in game.seats().zip([0.62923, 0.59935]) {
        assert!((forecast.chance(seat) - exact).abs() < 0.015, "{forecast:?}");
    }
}

#[test]
fn a_snapshot_that_is_damaged_or_of_something_else_is_refused() {
    let (small, budget) = (game("classic pegs=1", 2), Budget::Pops(1));
    let snapshot = Training::new(&small, 1, budget).unwrap().snapshot();
    let refusal = |game: &Game, bytes: &[u8]| {
        Training::resume(game, budget, None, bytes).err().unwrap().to_string()
    };
    for at in (0..400).chain((400..snapshot.len()).step_by(997)) {
        let mut changed = snapshot.clone();
        changed[at] ^= 1;
        for damaged in [&changed, &snapshot[..at]] {
            assert!(refusal(&small, damaged).starts_with("the saved training "));
        }
    }
    let cut = &snapshot[..snapshot.len() - 100];
    let resealed = [cut, &crc32fast::hash(cut).to_le_bytes()].concat();
    assert!(refusal(&small, &resealed).contains("do not fit"));
    let newer = [b"trouble training 9", &snapshot[18..]].concat();
    assert!(refusal(&small, &newer).contains("format version 9"));
    assert!(refusal(&game("classic pegs=1", 3), &snapshot).contains("other rules"));
}

#[test]
fn self_play_learns_a_small_game_almost_perfectly() {
    let game = game("classic pegs=2", 2);
    let (mut perfect, _folder) = perfect(&game);
    let mut regret_after = |pops| {
        let evaluation = Learned::new(&game, &train(&game, 1, pops));
        regret(&game, &mut Expectimax::new(&game, evaluation, 1), &mut perfect)
    };
    let (early, late) = (regret_after(1), regret_after(3_000_000));
    assert!(early > 2.0 * late && late < 0.025, "{early}, then {late}");
}

#[test]
fn weights_that_are_fitted_to_a_table_choose_well_with_no_search() {
    let game = game("classic pegs=2", 2);
    let (mut perfect, _folder) = perfect(&game);
    let network = Network::fitted(&game, &mut perfect, 1_500_000, 0.004).unwrap();
    let mut fitted = Expectimax::new(&game, Learned::new(&game, &network), 0);
    let found = regret(&game, &mut fitted, &mut perfect);
    assert!(found < 0.03, "{found}");
    assert!(Network::fitted(&game, &mut *bot("greedy", &game), 1, 0.004).is_err());
}

#[test]
fn a_snapshot_of_version_1_goes_on_from_what_it_had_learned() {
    let (game, budget) = (game("classic pegs=1 track=8", 2), Budget::Pops(100_000_000));
    let snapshot = include_bytes!("../samples/v1.training");
    let mut training = Training::resume(&game, budget, None, snapshot).unwrap();
    let fresh = Training::new(&game, 1, budget).unwrap().step().unwrap();
    assert!(training.pops() > 500_000 && training.step().unwrap() < fresh / 10.0);
}

#[test]
fn self_play_learns_rules_that_no_edition_has() {
    let rules = "classic track=12 pegs=3 pegs_to_win=2 slides=[1+4] knock_back=3 die=[1,2,3,4] \
                 entry_rolls=[4] power_die=[swap,double,blank,blank]";
    let game = game(rules, 2);
    let (mut perfect, _folder) = perfect(&game);
    let [learned, heuristic] = ["expectimax", "expectimax:eval=heuristic"]
        .map(|spec| regret(&game, &mut *bot(spec, &game), &mut perfect));
    assert!(learned < heuristic / 2.0, "{learned} and {heuristic}");
}

/// In each fifth of the scale, the mean forecast is within sampling error of the share of wins.
#[test]
fn the_shipped_weights_are_calibrated() {
    for (rules, players) in itertools::iproduct!(["classic", "2024", "warp"], 2..=4) {
        let game = game(rules, players);
        let mut bot: Box<dyn Bot> = bot("expectimax", &game);
        let mut bins = [(0.0f64, 0.0, 0.0); 5];
        for number in 0..2000 {
            let pops = play(&game, &mut *bot, number);
            let winner = pops.last().unwrap().position().turn();
            // One seat at one moment of each game, so that the samples are independent.
            let moment = pops.get(number as usize % (35 * players));
            let seat = game.seats().nth(number as usize / 7 % players).unwrap();
            let Some(moment) = moment else { continue };
            let chance = bot.forecast(moment.position()).unwrap().unwrap().chance(seat);
            let (surplus, variance, count) = &mut bins[((chance * 5.0) as usize).min(4)];
            *surplus += f64::from(seat == winner) - chance;
            *variance += chance * (1.0 - chance);
            *count += 1.0;
        }
        for (surplus, variance, count) in bins {
            assert!(
                count > 0.0 && surplus.abs() < 4.0 * f64::sqrt(variance),
                "{rules}, {players}: {bins:?}"
            );
        }
    }
}
