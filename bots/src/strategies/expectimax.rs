//! `expectimax`: the search, with a choice of evaluation.

use std::path::Path;
use std::sync::Arc;

use trouble_engine::{Game, UnknownName};

use crate::learning::BuiltIn;
use crate::{BotError, Cost, Expectimax, Heuristic, Learned, Network, Parameter, Strategy};

const MAX_DEPTH: u64 = 6;
/// It must go up with any change to the options that are searched with a file's weights.
const SEARCH_REVISION: u64 = 1;

const LEARNED: &str = "learned";
const HEURISTIC: &str = "heuristic";
const WORDS: &[&str] = &[LEARNED, HEURISTIC];

pub(super) fn strategy(built_in: Arc<BuiltIn>) -> Strategy {
    let summary = "Looks ahead over every pop of both dice, with each player taking the option \
                   that is best for them.";
    let depth =
        "Pops to look ahead; fewer with more than 8 different pops, so 4 with the 2024 dice.";
    let evaluations = "`learned`, `heuristic` (written by hand) or a file from `sim train`";
    Strategy::shared("expectimax", summary, move |game, arguments| {
        let depth = checked_depth(game, arguments.number("depth"))?;
        let name = arguments.text("eval");
        match UnknownName::look_up("evaluation", name, WORDS.iter().map(|&word| (word, word))) {
            Ok(HEURISTIC) => Ok(Expectimax::factory(Heuristic::new, depth)),
            Ok(_) => built_in.factory("expectimax", game, depth),
            Err(unknown) if !Path::new(name).exists() => Err(BotError::new(format!(
                "there is no file {name} from `sim train`, and it is an {unknown}"
            ))),
            Err(_) => {
                let network = Network::load(Path::new(name), game)?;
                let fingerprint = network.fingerprint();
                Ok(Expectimax::factory(move |game| Learned::new(game, &network), depth)
                    .with_fingerprint(fingerprint)
                    .with_revision(if depth == 0 { 0 } else { SEARCH_REVISION }))
            }
        }
    })
    .with_cost(|arguments| match arguments.text("eval").eq_ignore_ascii_case(LEARNED) {
        true => Cost::Learns,
        false => Cost::Thinks,
    })
    .with(Parameter::number("depth", depth, 0..=MAX_DEPTH, 1))
    .with(Parameter::file("eval", "What judges the positions.", evaluations, LEARNED, WORDS))
}

/// Each level multiplies the positions by nearly twice the number of different pops. At these
/// limits a decision can take a second or more.
fn checked_depth(game: &Game, depth: u64) -> Result<usize, BotError> {
    let pops = game.pops().len();
    let deepest = match pops {
        ..=8 => MAX_DEPTH,
        9..=13 => 5,
        14..=30 => 4,
        _ => 3,
    };
    if depth > deepest {
        return Err(BotError::new(format!(
            "with {pops} different pops, depth {depth} would take minutes for each decision; \
             use at most depth={deepest}"
        )));
    }
    Ok(depth as usize)
}
