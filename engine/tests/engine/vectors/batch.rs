//! A batch plays the very games that `Dice` and `Game::options` play one at a time.

use std::collections::HashSet;

use trouble_engine::{Batch, Decision, Decisions, Dice, Move, Outcome, Seat, SeatSet};

use super::lockstep::{Bot, Run};
use super::{on_every_backend, presets, presets_and_house_rules};
use crate::text::game;

/// Answers lane by lane, at random.
pub(super) struct ByIndex;

impl Bot for ByIndex {
    fn answer(&mut self, owner: u8, decisions: &mut Decisions) {
        for lane in decisions.lanes() {
            let index = self.choose(owner, &decisions.get(lane));
            decisions.answer(lane, index).unwrap();
        }
    }

    fn choose(&self, _: u8, decision: &Decision) -> usize {
        decision.luck().pick(decision.options())
    }
}

/// Answers all lanes at once, at random.
struct AllAtOnce;

impl Bot for AllAtOnce {
    fn answer(&mut self, _: u8, decisions: &mut Decisions) {
        decisions.answer_at_random();
    }

    fn choose(&self, owner: u8, decision: &Decision) -> usize {
        ByIndex.choose(owner, decision)
    }
}

/// Gives no answers.
struct Silent;

impl Bot for Silent {
    fn answer(&mut self, _: u8, _: &mut Decisions) {}

    fn choose(&self, _: u8, _: &Decision) -> usize {
        0
    }
}

/// Checks all that can be asked of a lane with no `Decision`.
struct Inquisitive;

impl Bot for Inquisitive {
    fn answer(&mut self, owner: u8, decisions: &mut Decisions) {
        for lane in decisions.lanes() {
            let decision = decisions.get(lane);
            assert_eq!(decisions.pick(lane), self.choose(owner, &decision));
            let intents: Vec<_> = decision.options().iter().map(Move::intent).collect();
            assert_eq!(decisions.intents(lane).collect::<Vec<_>>(), intents, "{decision:?}");
            assert_eq!(intents.iter().collect::<HashSet<_>>().len(), intents.len());
            assert_eq!(decisions.position(lane), *decision.position());
            assert_eq!(decisions.pop(lane), decision.pop());
        }
        ByIndex.answer(owner, decisions);
    }

    fn choose(&self, owner: u8, decision: &Decision) -> usize {
        ByIndex.choose(owner, decision)
    }
}

#[test]
fn a_lane_tells_its_position_its_pop_and_the_intent_of_each_option() {
    on_every_backend(presets_and_house_rules(), |game| {
        Run::SMALL.play(game, &mut Inquisitive);
    });
}

#[test]
fn an_answer_by_index_takes_that_option() {
    on_every_backend(presets_and_house_rules(), |game| {
        Run::SMALL.play(game, &mut ByIndex);
    });
}

#[test]
fn random_answers_and_random_rounds_play_the_games_that_luck_picks() {
    on_every_backend(presets_and_house_rules(), |game| {
        // The cap is no multiple of the rounds that are played at a time.
        let run = Run { games: 70, lanes: 70, max_pops: 301 };
        let (mut batch, mut outcomes) = (Batch::new(game, run.max_pops), vec![]);
        (0..run.lanes).for_each(|lane| batch.start(lane, &Dice::new(7, lane as u64), [0; 4]));
        while !batch.is_empty() {
            outcomes.extend(batch.play_at_random().map(|lane| (lane, batch.retire(lane))));
        }
        outcomes.sort_by_key(|&(lane, outcome)| (outcome.pops, lane));
        let outcomes: Vec<_> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
        assert_eq!(outcomes, run.play(game, &mut AllAtOnce));
    });
}

#[test]
fn no_answer_takes_the_first_option() {
    on_every_backend(presets(), |game| {
        Run::SMALL.play(game, &mut Silent);
    });
}

#[test]
fn every_lane_plays_to_a_win_and_can_be_restarted() {
    let run = Run { games: 2 * Batch::LANES as u64, lanes: Batch::LANES, max_pops: 20_000 };
    on_every_backend(presets(), |game| {
        assert!(run.play(game, &mut ByIndex).iter().all(|outcome| outcome.winner().is_some()));
    });
}

#[test]
fn the_cap_ends_a_game_with_no_winner_unless_its_last_pop_wins() {
    let run = Run { games: 200, max_pops: 8, ..Run::SMALL };
    on_every_backend(vec![game("classic track=8 pegs=1", 2)], |game| {
        let outcomes = run.play(game, &mut ByIndex);
        assert!(outcomes.contains(&Outcome { winners: SeatSet::NOBODY, pops: 8 }));
        assert!(outcomes.contains(&Outcome { winners: Seat::default().into(), pops: 8 }));
    });
}

#[test]
fn a_lane_gives_back_the_dice_from_before_its_pop() {
    let game = &super::presets()[0];
    let (mut batch, mut dice) =
        (trouble_engine::Batch::new(game, 100), trouble_engine::Dice::new(3, 9));
    batch.start(5, &dice, [0; 4]);
    for _ in 0..20 {
        batch.pop();
        assert_eq!(batch.dice_before_pop(5), dice);
        assert_eq!(batch.popped(5), dice.pop(game).0);
        batch.advance();
    }
}
