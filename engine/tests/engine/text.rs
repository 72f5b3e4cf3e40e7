//! The engine in words. Rules are a preset and its changes, as in `classic pegs=2 tries=3`.

use trouble_engine::{Game, Key, Options, Position, Preset, Rules, RulesError};

pub(crate) fn try_rules(text: &str) -> Result<Rules, RulesError> {
    let mut words = text.split(' ');
    let mut settings = words.next().unwrap().parse::<Preset>().unwrap().settings();
    for change in words {
        let (key, value) = change.split_once('=').unwrap();
        settings.set(key.parse::<Key>().unwrap(), value)?;
    }
    Rules::new(settings)
}

pub(crate) fn rules(text: &str) -> Rules {
    try_rules(text).unwrap()
}

pub(crate) fn game(text: &str, players: usize) -> Game {
    Game::new(&rules(text), players).unwrap()
}

/// What each option does, in order.
pub(crate) fn moves(rules: &str, position: &str, pop: &str) -> Vec<String> {
    options(rules, position, pop).iter().map(ToString::to_string).collect()
}

/// The position after each option, in order.
pub(crate) fn results(rules: &str, position: &str, pop: &str) -> Vec<String> {
    options(rules, position, pop).iter().map(|option| option.result().to_string()).collect()
}

fn options(rules_text: &str, position: &str, pop: &str) -> Options {
    let position = Position::parse(position, &rules(rules_text)).unwrap();
    let game = game(rules_text, position.players());
    game.options(&position, game.parse_pop(pop).unwrap())
}
