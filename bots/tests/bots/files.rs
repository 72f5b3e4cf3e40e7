//! Weights and tables open whole, or are refused with the reason.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use trouble_bots::{
    Bot, BotError, Expectimax, Learned, Network, Perfect, Registry, Solution, SolvedGame, Strategy,
};
use trouble_engine::Game;

use crate::support::game;

/// Both samples are for these rules.
const RULES: &str = "classic pegs=1 track=8";
/// What `sim solve` gave for them when the samples were made.
const FIRST_PLAYER_WINS: f64 = 0.534090;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

type Open = fn(&Path, &Game) -> Result<Box<dyn Bot>, BotError>;

fn open_weights(path: &Path, game: &Game) -> Result<Box<dyn Bot>, BotError> {
    Ok(Box::new(Expectimax::new(game, Learned::new(game, &Network::load(path, game)?), 1)))
}

fn open_table(path: &Path, game: &Game) -> Result<Box<dyn Bot>, BotError> {
    let table = SolvedGame::open(path)?;
    table.check(game)?;
    Ok(Box::new(Perfect::new(&table)))
}

/// With one peg there is nothing to choose, so a reply has the chances of perfect play.
const SAMPLES: [(&str, Open, f64); 5] = [
    ("v1.weights", open_weights, 0.01),
    ("v2.weights", open_weights, 0.01),
    ("v1.table", open_table, 1e-5),
    ("v2.table", open_table, 1e-5),
    ("v2-reply.table", open_table, 1e-5),
];

#[test]
fn progress_of_version_1_goes_on_to_the_same_table() {
    let mut solution = Solution::begin(&game(RULES, 2), 1e-6, None).unwrap();
    solution.resume(&sample("v1.progress")).unwrap();
    assert!(solution.progress() >= 0.5);
    let mut bytes = Vec::new();
    solution.finish().unwrap().write(&mut bytes).unwrap();
    assert!(bytes == std::fs::read(sample("v2.table")).unwrap());
}

#[test]
fn files_of_every_version_still_open_and_mean_the_same() {
    let game = game(RULES, 2);
    for (name, open, error) in SAMPLES {
        let forecast = open(&sample(name), &game).unwrap().forecast(&game.opening()).unwrap();
        let chance = forecast.unwrap().chance(game.opening().turn());
        assert!((chance - FIRST_PLAYER_WINS).abs() < error, "{name}: {chance}");
    }
}

#[test]
fn damage_anywhere_is_refused() {
    let (game, folder) = (game(RULES, 2), TempDir::new().unwrap());
    let path = folder.path().join("damaged");
    for (name, open, _) in SAMPLES {
        let whole = std::fs::read(sample(name)).unwrap();
        for place in (0..whole.len()).step_by(whole.len() / 97).chain([whole.len() - 1]) {
            let mut flipped = whole.clone();
            flipped[place] ^= 1;
            for bytes in [&flipped[..], &whole[..place], &[&whole[..], &[0]].concat()] {
                std::fs::write(&path, bytes).unwrap();
                assert!(open(&path, &game).is_err(), "{name}, byte {place}");
            }
        }
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let folder = TempDir::new().unwrap();
    for (name, open, _) in SAMPLES {
        let mut newer = std::fs::read(sample(name)).unwrap();
        let version = newer.iter().position(|&byte| byte == b'\n').unwrap() - 1;
        newer[version] = b'9';
        std::fs::write(folder.path().join("newer"), newer).unwrap();
        let cases = [
            (sample(name), game("classic pegs=1", 2), "track = 8, where this game has track = 28"),
            (sample(name), game(RULES, 3), "2 players, where this game has 3 players"),
            (folder.path().join("newer"), game(RULES, 2), "format version 9"),
            (folder.path().join("missing"), game(RULES, 2), "cannot read"),
            (folder.path().to_owned(), game(RULES, 2), "not a file"),
            (sample("README.md"), game(RULES, 2), "makes one"),
        ];
        for (path, game, reason) in cases {
            let message = open(&path, &game).err().unwrap().to_string();
            assert!(message.contains(reason), "{name}: {message}");
        }
    }
}

#[test]
fn a_large_table_opens_unread_and_is_refused_when_the_damage_is_reached() {
    let (game, folder) = (game("classic pegs=3 track=24", 2), TempDir::new().unwrap());
    let (path, mut bytes) = (folder.path().join("table"), Vec::new());
    Solution::begin(&game, 0.9, None)
        .and_then(Solution::finish)
        .unwrap()
        .write(&mut bytes)
        .unwrap();
    bytes[20_000..].iter_mut().step_by(1000).for_each(|byte| *byte ^= 1);
    std::fs::write(&path, bytes).unwrap();

    let mut perfect = open_table(&path, &game).unwrap();
    assert!(perfect.forecast(&game.opening()).is_ok());
    let later = trouble_engine::Position::parse("3,9,15/h,2,8", game.rules()).unwrap();
    assert!(perfect.forecast(&later).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_bot_names_the_files_that_it_reads() {
    let mut registry = Registry::standard();
    let scripted = Strategy::shared("scripted", "", |_, _| Err(BotError::new("")));
    registry.add(scripted.reading(["bot.py"])).unwrap();
    let files = |bot| registry.parse(bot).unwrap().files();
    assert_eq!(files("scripted"), [Path::new("bot.py")]);
    assert_eq!(files("perfect:table=learned"), [Path::new("learned")]);
    assert_eq!(files("expectimax:eval=mine:depth=2"), [Path::new("mine")]);
    for bot in ["perfect", "expectimax", "expectimax:eval=Heuristic", "thumb"] {
        assert!(files(bot).is_empty(), "{bot}");
    }
}
