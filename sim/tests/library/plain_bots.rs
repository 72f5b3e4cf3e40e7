//! Bots that have no batch method, beside those that do.

use trouble_bots::{Bot, BotError, Registry, Strategy};
use trouble_engine::Decision;
use trouble_sim::{ErrorKind, Runner};

use crate::support::{matchup, matchup_in, play};

struct Plain(fn(&Decision) -> usize);

impl Bot for Plain {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        Ok(self.0(decision))
    }
}

fn registry_with(choose: fn(&Decision) -> usize) -> Registry {
    let mut registry = Registry::standard();
    registry.add(Strategy::new("plain", "", move |_, _| Ok(Plain(choose)))).unwrap();
    registry
}

#[test]
fn a_plain_copy_of_random_plays_the_very_same_games() {
    let registry = registry_with(|decision| decision.luck().pick(decision.options()));
    for rules in ["classic", "2024", "maedn"] {
        let with = |bot| ["greedy", bot, "shield-hoarder"];
        let mut plain = play(&matchup_in(&registry, rules, &with("plain"), 3), 600);
        plain.entrants[1].bot = "random".to_owned();
        assert_eq!(plain, play(&matchup(rules, &with("random"), 3), 600));
    }
}

#[test]
fn an_answer_that_is_no_option_ends_the_run() {
    let registry = registry_with(|decision| decision.options().len());
    let matchup = matchup_in(&registry, "classic", &["greedy", "plain"], 3);
    let error = Runner::default().play_match(&matchup, 1_000_000_000).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Failed);
    let message = error.to_string();
    assert!(message.contains("`plain` failed") && message.contains("it chose option"), "{error}");
}
