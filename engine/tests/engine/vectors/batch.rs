//! A batch plays the very games that `Dice` and `Game::options` play one at a time.

use trouble_engine::{Batch, Decision, Decisions, Outcome};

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

/// Gives no answers.
struct Silent;

impl Bot for Silent {
    fn answer(&mut self, _: u8, _: &mut Decisions) {}

    fn choose(&self, _: u8, _: &Decision) -> usize {
        0
    }
}

#[test]
fn an_answer_by_index_takes_that_option() {
    on_every_backend(presets_and_house_rules(), |game| {
        Run::SMALL.play(game, &mut ByIndex);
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
        assert!(run.play(game, &mut ByIndex).iter().all(|outcome| outcome.winner.is_some()));
    });
}

#[test]
fn the_cap_ends_a_game_with_no_winner_unless_its_last_pop_wins() {
    let run = Run { games: 200, max_pops: 8, ..Run::SMALL };
    on_every_backend(vec![game("classic track=8 pegs=1", 2)], |game| {
        let outcomes = run.play(game, &mut ByIndex);
        assert!(outcomes.contains(&Outcome { winner: None, pops: 8 }));
        assert!(outcomes.contains(&Outcome { winner: game.seats().next(), pops: 8 }));
    });
}
