//! A bot's wrong answers are refused.

use trouble_engine::{AnswerError, Batch, Decision, Decisions, Dice, Game, MAX_OPTIONS};

use super::lockstep::{Bot, Run};
use super::scorer::AtRandom;
use super::{on_every_backend, presets};

const LANE: usize = 17;
const OWNER: u8 = 3;

/// Gives `check` a batch whose only game has just come to a choice.
fn at_a_choice(check: impl Fn(&mut Batch)) {
    on_every_backend(presets(), |game: &Game| {
        let mut batch = Batch::new(game, 20_000);
        batch.start(LANE, &Dice::new(7, 0), [OWNER; 4]);
        batch.pop();
        while batch.decisions(OWNER).lanes().next().is_none() {
            assert_eq!(batch.advance().count(), 0, "the game ended without a choice");
            batch.pop();
        }
        check(&mut batch);
    });
}

#[test]
fn an_index_past_the_last_option_is_refused() {
    at_a_choice(|batch| {
        let decisions = batch.decisions(OWNER);
        let decision = decisions.get(LANE);
        let (options, position, pop) =
            (decision.options().len(), *decision.position(), decision.pop());
        for index in [options, MAX_OPTIONS, usize::MAX] {
            let refusal = AnswerError::NoSuchOption { index, options, position, pop };
            assert_eq!(batch.decisions(OWNER).answer(LANE, index), Err(refusal));
        }
    });
}

#[test]
fn an_answer_for_a_lane_with_no_game_is_refused() {
    at_a_choice(|batch| {
        for lane in [0, LANE + 1, Batch::LANES, usize::MAX] {
            assert_eq!(batch.decisions(OWNER).answer(lane, 0), Err(AnswerError::NotAsked(lane)));
        }
    });
}

#[test]
fn an_answer_for_another_owner_is_refused() {
    at_a_choice(|batch| {
        assert_eq!(batch.decisions(OWNER + 1).answer(LANE, 0), Err(AnswerError::NotAsked(LANE)));
    });
}

#[test]
fn a_second_answer_is_refused() {
    at_a_choice(|batch| {
        let mut decisions = batch.decisions(OWNER);
        assert_eq!(decisions.answer(LANE, 1), Ok(()));
        assert_eq!(decisions.answer(LANE, 0), Err(AnswerError::NotAsked(LANE)));
        assert_eq!(decisions.finish(), Ok(()));
        assert_eq!(batch.decisions(OWNER).answer(LANE, 0), Err(AnswerError::NotAsked(LANE)));
    });
}

#[test]
fn answering_all_leaves_nothing_open() {
    at_a_choice(|batch| {
        batch.decisions(OWNER).answer_at_random();
        assert_eq!(batch.decisions(OWNER).lanes().next(), None);
    });
    at_a_choice(|batch| {
        batch.decisions(OWNER).answer_all(&AtRandom);
        assert_eq!(batch.decisions(OWNER).lanes().next(), None);
    });
}

/// Takes the first option one by one, and then lets chance answer what is left.
struct FirstThenAll;

impl Bot for FirstThenAll {
    fn answer(&mut self, _: u8, decisions: &mut Decisions) {
        for lane in decisions.lanes() {
            decisions.answer(lane, 0).unwrap();
        }
        decisions.answer_all(&AtRandom);
        decisions.answer_at_random();
    }

    fn choose(&self, _: u8, _: &Decision) -> usize {
        0
    }
}

#[test]
fn answering_all_keeps_the_answers_so_far() {
    on_every_backend(presets(), |game| {
        Run::SMALL.play(game, &mut FirstThenAll);
    });
}

#[test]
fn a_missing_answer_is_refused() {
    at_a_choice(|batch| {
        let decisions = batch.decisions(OWNER);
        let (position, pop) = (*decisions.get(LANE).position(), decisions.get(LANE).pop());
        assert_eq!(decisions.finish(), Err(AnswerError::Missing { position, pop }));
    });
}

/// Gives only answers that are refused.
struct OutOfRange;

impl Bot for OutOfRange {
    fn answer(&mut self, _: u8, decisions: &mut Decisions) {
        for lane in decisions.lanes() {
            decisions.answer(lane, MAX_OPTIONS).unwrap_err();
            assert!(decisions.lanes().any(|open| open == lane), "lane {lane} has no answer yet");
        }
    }

    fn choose(&self, _: u8, _: &Decision) -> usize {
        0
    }
}

#[test]
fn a_refused_answer_counts_as_none() {
    on_every_backend(presets(), |game| {
        Run::SMALL.play(game, &mut OutOfRange);
    });
}
