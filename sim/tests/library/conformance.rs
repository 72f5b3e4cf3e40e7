//! The conformance checks pass every built-in bot, and catch each kind of broken one.

use trouble_bots::{Bot, BotError, Forecast, Registry, Strategy};
use trouble_engine::{Decision, Decisions, Game, Position, Preset};
use trouble_sim::{Conformance, ErrorKind, Matchup, RuleSet, Runner};

/// A strategy as it is checked here: `perfect` needs a file, and `mcts` is slow by default.
fn as_checked(strategy: &Strategy) -> Option<&str> {
    match strategy.name() {
        "perfect" => None,
        "mcts" => Some("mcts:playouts=50"),
        name => Some(name),
    }
}

#[test]
fn every_standard_strategy_conforms() {
    let registry = Registry::standard();
    for name in registry.strategies().iter().filter_map(as_checked) {
        let bot = registry.parse(name).unwrap();
        for (seed, &preset) in Preset::ALL.iter().enumerate() {
            for players in 2..=4 {
                let game = Game::new(&preset.rules(), players).unwrap();
                let checks = Conformance { games: 3, seed: seed as u64 };
                let checked = checks.check(&bot, &game);
                assert!(matches!(checked, Ok(10..)), "{name}, {preset}, {players}: {checked:?}");
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Flaw {
    Illegal,
    PanicsOnCaptures,
    Remembers(usize),
    OtherBatch,
    SkipsBatch,
    WildForecast,
}

fn can_capture(decision: &Decision) -> bool {
    decision.options().iter().any(|option| option.victim().is_some())
}

impl Bot for Flaw {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        match self {
            Self::Illegal => Ok(decision.options().len()),
            Self::PanicsOnCaptures if can_capture(decision) => panic!("too {}", "cruel"),
            Self::Remembers(asked) => Ok(std::mem::replace(asked, *asked + 1) / 5 % 2),
            _ => Ok(0),
        }
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        let mut answers = Vec::new();
        for lane in decisions.lanes() {
            let decision = decisions.get(lane);
            match self {
                Self::OtherBatch => answers.push((lane, can_capture(&decision).into())),
                Self::SkipsBatch => {}
                _ => answers.push((lane, self.choose(&decision)?)),
            }
        }
        answers.into_iter().try_for_each(|(lane, index)| Ok(decisions.answer(lane, index)?))
    }

    fn forecast(&mut self, _: &Position) -> Result<Option<Forecast>, BotError> {
        Ok(matches!(self, Self::WildForecast).then(|| Forecast::estimated([f64::NAN; 4])))
    }
}

fn registry_with(flaw: Flaw) -> Registry {
    let mut registry = Registry::standard();
    registry.add(Strategy::new("flawed", "", move |_, _| Ok(flaw))).unwrap();
    registry
}

fn classic() -> Game {
    Game::new(&Preset::Classic.rules(), 2).unwrap()
}

/// Whether the decision that a message names offers a capture.
fn blames_a_capture(message: &str) -> bool {
    let (_, rest) = message.split_once("failed on the pop ").expect(message);
    let (pop, rest) = rest.split_once(" in ").unwrap();
    let position = Position::parse(rest.split(':').next().unwrap(), classic().rules()).unwrap();
    let options = classic().options(&position, pop.parse().unwrap());
    options.iter().any(|option| option.victim().is_some())
}

#[test]
fn each_flaw_is_caught_and_named() {
    let cases = [
        (Flaw::Illegal, "it chose option 2 of 2"),
        (Flaw::PanicsOnCaptures, "it panicked: too cruel"),
        (Flaw::Remembers(0), "when asked again"),
        (Flaw::OtherBatch, "something else in a batch"),
        (Flaw::SkipsBatch, "it gave no answer"),
        (Flaw::WildForecast, "a chance outside 0 to 1"),
    ];
    for (flaw, reason) in cases {
        let bot = registry_with(flaw).parse("flawed").unwrap();
        let message = Conformance::default().check(&bot, &classic()).unwrap_err().to_string();
        assert!(message.contains("the bot `flawed`") && message.contains(reason), "{message}");
        if matches!(flaw, Flaw::OtherBatch | Flaw::PanicsOnCaptures) {
            assert!(blames_a_capture(&message), "{message}");
        }
    }
}

#[test]
fn a_panic_in_a_batch_ends_the_run_and_names_the_decision_that_caused_it() {
    let registry = registry_with(Flaw::PanicsOnCaptures);
    let bots = ["flawed", "random"].map(|name| registry.parse(name).unwrap());
    let matchup = Matchup::new(&RuleSet::load("classic").unwrap(), &bots, 9).unwrap();
    let error = Runner::default().play_match(&matchup, 1_000_000_000).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Failed);
    let message = error.to_string();
    assert!(message.contains("seed 9") && message.ends_with("it panicked: too cruel"), "{message}");
    assert!(blames_a_capture(&message), "{message}");
}

#[test]
fn a_panic_while_a_bot_is_made_is_an_error_too() {
    let mut registry = Registry::standard();
    let broken = Strategy::new("broken", "", |_, _| -> Result<Flaw, _> { panic!("no weights") });
    registry.add(broken).unwrap();
    let error = Conformance::default().check(&registry.parse("broken").unwrap(), &classic());
    assert_eq!(
        error.unwrap_err().to_string(),
        "the bot `broken` failed to start: it panicked: no weights"
    );
}
