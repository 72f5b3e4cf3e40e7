//! Bots that have no batch method, beside those that do.

use trouble_bots::{Bot, BotError, Registry, Strategy};
use trouble_engine::Decision;
use trouble_sim::{ErrorKind, Runner};

use crate::support::{matchup, matchup_in, play, rule_set};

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

struct OneByOne(Box<dyn Bot>);

impl Bot for OneByOne {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.0.choose(decision)
    }
}

#[test]
fn a_bot_answers_a_batch_as_it_answers_each_decision() {
    let odd = "2024 track=32 pegs_to_win=3 knock_back=4 power_die=[swap,arrows,double,blank]";
    for (bot, rules) in [
        ("thumb", "classic"),
        ("thumb:follow=safe", "2024"),
        ("thumb:follow=safe+rear", odd),
        ("casual", "warp"),
        ("expectimax", "2024"),
    ] {
        let (mut registry, spec) = (Registry::standard(), Registry::standard().parse(bot).unwrap());
        let plain = move |game: &_, _: &_| Ok(OneByOne(spec.prepare(game)?.make(game)?));
        registry.add(Strategy::new("plain", "", plain)).unwrap();
        let [one, all] = ["plain", bot]
            .map(|bot| play(&matchup_in(&registry, rules, &[bot, "greedy", "random"], 3), 300));
        assert_eq!(one.pops, all.pops, "{bot}");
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

#[test]
fn a_search_that_remembers_plays_the_games_of_one_that_does_not() {
    use trouble_sim::bots::{Expectimax, Heuristic, Registry, Strategy};
    use trouble_sim::{Match, Runner, Setup};

    let mut registry = Registry::standard();
    let forgetful = Strategy::new("forgetful", "", |game, _| {
        Ok(Expectimax::new(game, Heuristic::new(game), 1))
    });
    registry.add(forgetful).unwrap();
    let runner = Runner::default().with_registry(registry);
    // Enough decisions to earn a table, on a board that is small enough for them to recur.
    let rules = rule_set("2024 track=16 tries=2 max_extra_pops=2");
    let [remembered, found] = ["expectimax:eval=heuristic", "forgetful"].map(|bot| {
        let mut experiment = Match::new([bot, bot]);
        (experiment.setup, experiment.games) = (Setup::new([rules.clone()], 1), Some(30_000));
        let result = experiment.run(&runner).unwrap().matches()[0].clone();
        (result.entrants[0].wins, result.pops)
    });
    assert_eq!(remembered, found);
}
