//! Games in words, and the decisions that come up in them.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use trouble_bots::{Bot, Registry};
use trouble_engine::{Batch, Decision, Dice, Game, Preset, Rules};

/// The tests share one registry, so that each game is learned once.
pub(crate) static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::standard);

/// A preset and its changes, as in `classic pegs=2 tries=3`.
pub(crate) fn game(rules: &str, players: usize) -> Game {
    let mut words = rules.split(' ');
    let mut settings = words.next().unwrap().parse::<Preset>().unwrap().settings();
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        settings.set(key.parse().unwrap(), value).unwrap();
    }
    Game::new(&Rules::new(settings).unwrap(), players).unwrap()
}

pub(crate) fn bot(spec: &str, game: &Game) -> Box<dyn Bot> {
    REGISTRY.parse(spec).unwrap().prepare(game).unwrap().make(game).unwrap()
}

/// Every pop of one game in which `bot` plays all seats, up to a cap.
pub(crate) fn play<'a>(game: &'a Game, bot: &mut dyn Bot, number: u64) -> Vec<Decision<'a>> {
    let mut pops = vec![];
    let choose = |decision: &Decision<'a>| {
        pops.push(decision.clone());
        bot.choose(decision)
    };
    game.play(Dice::new(1, number), 1000, choose).unwrap();
    pops
}

/// The real choices of some games of random play.
pub(crate) fn choices(game: &Game, games: u64) -> Vec<Decision<'_>> {
    let pops = (0..games).flat_map(|number| play(game, &mut *bot("random", game), number));
    pops.filter(|decision| decision.options().len() > 1).collect()
}

/// The share of the games that each of `specs` wins, with `blocks` of dice played in every seating.
/// There is one for each team, and the wins of like bots all go to the first of them.
pub(crate) fn shares(game: &Game, specs: &[&str], blocks: u64) -> Vec<f64> {
    let mut bots = specs.iter().map(|spec| bot(spec, game)).collect_vec();
    let owners = specs.iter().map(|spec| specs.iter().position(|it| it == spec).unwrap() as u8);
    let seatings = owners.permutations(specs.len()).unique().collect_vec();
    let games = iproduct!(0..blocks, &seatings).collect_vec();
    let mut shares = vec![0.0; specs.len()];
    for wave in games.chunks(Batch::LANES) {
        let mut batch = Batch::new(game, 5000);
        for (lane, (block, seating)) in wave.iter().enumerate() {
            let owners = std::array::from_fn(|seat| seating[seat % seating.len()]);
            batch.start(lane, &Dice::new(1, *block), owners);
        }
        while !batch.is_empty() {
            batch.pop();
            for (owner, bot) in (0..).zip(&mut bots) {
                bot.choose_batch(&mut batch.decisions(owner)).unwrap();
            }
            for lane in batch.advance() {
                if let Some(winner) = batch.retire(lane).winner() {
                    shares[usize::from(wave[lane].1[winner.index()])] += 1.0 / games.len() as f64;
                }
            }
        }
    }
    shares
}
