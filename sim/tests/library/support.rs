//! Match-ups in words. Rules are a preset and its changes, as in `classic pegs=2 tries=3`.

use trouble_bots::Registry;
use trouble_sim::lab::RuleSet;
use trouble_sim::lab::experiment::MatchResult;
use trouble_sim::{Matchup, Runner};

pub(crate) fn rule_set(text: &str) -> RuleSet {
    let mut words = text.split(' ');
    let preset = trouble_sim::RuleSet::load(words.next().unwrap()).unwrap();
    let change = |word: &str| {
        let (key, value) = word.split_once('=').unwrap();
        (key.parse().unwrap(), value.to_owned())
    };
    preset.with(&words.map(change).collect::<Vec<_>>()).unwrap()
}

pub(crate) fn matchup(rules: &str, bots: &[&str], seed: u64) -> Matchup {
    matchup_in(&Registry::standard(), rules, bots, seed)
}

pub(crate) fn matchup_in(registry: &Registry, rules: &str, bots: &[&str], seed: u64) -> Matchup {
    let bots: Vec<_> = bots.iter().map(|bot| registry.parse(bot).unwrap()).collect();
    Matchup::new(&rule_set(rules), &bots, seed).unwrap()
}

pub(crate) fn play(matchup: &Matchup, games: u64) -> MatchResult {
    Runner::default().play_match(matchup, games).unwrap()
}
