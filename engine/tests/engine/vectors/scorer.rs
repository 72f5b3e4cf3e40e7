//! Scorecards from a batch, against a slow reading of the same games one pop at a time.

use std::collections::HashSet;

use trouble_engine::lanes::{Choices, Lanes, OptionSet, Policy};
use trouble_engine::{Action, Batch, Dice, Effect, Game, Move, Options, Outcome, Place, Position};
use trouble_engine::{Detail, Scorecard, Scorer, Seat};

use super::{on_every_backend, presets, presets_and_house_rules};
use crate::generate::played_positions;

const GAMES: u64 = 30;
/// Fewer than the games, so that lanes are used again.
const LANES: usize = 19;
/// Enough for one seat's counts to outgrow a byte, and few enough to end some games.
const MAX_POPS: u32 = 700;

pub(super) struct AtRandom;

impl Policy for AtRandom {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        choices.at_random()
    }
}

#[test]
fn scorecards_match_a_slow_replay() {
    on_every_backend(presets_and_house_rules(), |game| {
        for (block, card) in (0..).zip(score_in_a_batch(game, Detail::Full)) {
            assert_eq!(card, score_slowly(game, &replay(game, block)), "block {block}");
        }
    });
}

#[test]
fn a_brief_scorecard_lacks_only_the_details() {
    on_every_backend(presets(), |game| {
        let mut cards = score_in_a_batch(game, Detail::Full);
        for card in &mut cards {
            (card.longest_wait, card.longest_wait_turns, card.last_at_half_time) = (0, 0, None);
            for seat in &mut card.seats {
                (seat.real_choices, seat.no_moves, seat.idle_pops) = (0, 0, 0);
                seat.longest_wait_turns = 0;
            }
        }
        assert_eq!(score_in_a_batch(game, Detail::Brief), cards);
    });
}

/// Every other game begins in the middle of another.
fn first_position(game: &Game, block: u64) -> Position {
    let unfinished = played_positions(game, block).filter(|it| it.winner().is_none());
    if block.is_multiple_of(2) { game.opening() } else { unfinished.take(40).last().unwrap() }
}

fn score_in_a_batch(game: &Game, detail: Detail) -> Vec<Scorecard> {
    let (mut batch, mut scorer) =
        (Batch::new(game, MAX_POPS), Scorer::new(game).with_detail(detail));
    let mut cards = vec![Scorecard::default(); GAMES as usize];
    let mut blocks = 0..GAMES;
    let mut refill = |batch: &mut Batch, scorer: &mut Scorer, lane| {
        let block = blocks.next()?;
        batch.start_from(&first_position(game, block), lane, &Dice::new(7, block), [0; 4]);
        scorer.begin(lane);
        Some(block as usize)
    };
    let mut block_in: Vec<_> =
        (0..LANES).map(|lane| refill(&mut batch, &mut scorer, lane)).collect();
    while !batch.is_empty() {
        batch.pop();
        batch.decisions(0).answer_all(&AtRandom);
        for lane in scorer.advance(&mut batch) {
            cards[block_in[lane].unwrap()] = scorer.end(lane, batch.retire(lane));
            block_in[lane] = refill(&mut batch, &mut scorer, lane);
        }
    }
    cards
}

struct Played {
    before: Position,
    options: Options,
    taken: Move,
}

fn replay(game: &Game, block: u64) -> Vec<Played> {
    let (mut dice, mut before, mut pops) =
        (Dice::new(7, block), first_position(game, block), vec![]);
    while before.winner().is_none() && pops.len() < MAX_POPS as usize {
        let (pop, luck) = dice.pop(game);
        let options = game.options(&before, pop);
        let taken = options[luck.pick(&options)];
        pops.push(Played { before, options, taken });
        before = taken.result();
    }
    pops
}

fn score_slowly(game: &Game, pops: &[Played]) -> Scorecard {
    let mut card = Scorecard::default();
    let mut waits = [0; 4];
    for Played { before, options, taken } in pops {
        let mover = before.turn();
        let results: HashSet<Position> = options.iter().map(Move::result).collect();
        let stuck = is_shut_in(before, mover) && is_shut_in(&taken.result(), mover);

        let score = &mut card.seats[mover.index()];
        score.pops += 1;
        score.real_choices += u32::from(results.len() > 1);
        score.no_moves += u32::from(options.iter().all(|option| option.action() == Action::Stay));
        let standing =
            |position: Position| (Vec::from_iter(position.pegs(mover)), position.shield());
        score.idle_pops += u32::from(standing(*before) == standing(taken.result()));
        score.stuck_at_home += u32::from(stuck);
        waits[mover.index()] = if stuck { waits[mover.index()] + 1 } else { 0 };
        card.longest_wait = card.longest_wait.max(waits[mover.index()]);
        if let Some(holder) = before.shield() {
            card.seats[holder.index()].shielded_pops += 1;
        }
        if let Some(victim) = taken.victim() {
            card.seats[mover.index()].captures_made += 1;
            card.seats[victim.index()].captures_suffered += 1;
            card.captures_at[game.space(mover, captured_at(taken))] += 1;
        }
    }

    let mut waits = [0; 4];
    for turn in pops.chunk_by(|one, next| one.before.turn() == next.before.turn()) {
        let (mover, end) = (turn[0].before.turn(), turn[turn.len() - 1].taken.result());
        let stuck =
            turn.iter().map(|pop| &pop.before).chain([&end]).all(|at| is_shut_in(at, mover));
        // The cap may cut the last turn short.
        waits[mover.index()] =
            if stuck && end.turn() != mover { waits[mover.index()] + 1 } else { 0 };
        card.longest_wait_turns = card.longest_wait_turns.max(waits[mover.index()]);
        let own = &mut card.seats[mover.index()].longest_wait_turns;
        *own = waits[mover.index()].max(*own);
    }

    let positions: Vec<Position> = pops.iter().map(|pop| pop.taken.result()).collect();
    let mut leaders: Vec<Seat> =
        positions.iter().filter_map(|p| sole_best(game, |seat| progress(game, p, seat))).collect();
    leaders.dedup();
    card.lead_changes = leaders.len().saturating_sub(1) as u32;
    let half_time = &pops[pops.len() / 2].before;
    card.last_at_half_time =
        sole_best(game, |seat| -progress(game, half_time, seat)).filter(|_| pops.len() > 1);
    card.outcome =
        Outcome { winners: positions.last().unwrap().winners(), pops: pops.len() as u32 };
    card
}

fn is_shut_in(position: &Position, seat: Seat) -> bool {
    position.pegs(seat).any(|peg| peg == Place::Home)
        && !position.pegs(seat).any(|peg| matches!(peg, Place::Track(_)))
}

fn captured_at(capture: &Move) -> u8 {
    let step = |effect| match effect {
        Effect::Captured { at: Place::Track(step), .. } => Some(step),
        _ => None,
    };
    capture.effects().into_iter().find_map(step).unwrap()
}

fn progress(game: &Game, position: &Position, seat: Seat) -> i32 {
    let steps = |peg| match peg {
        Place::Home => 0,
        Place::Track(step) => i32::from(step) + 1,
        Place::Finish(_) => i32::from(game.rules().settings().track) + 1,
    };
    position.pegs(seat).map(steps).sum()
}

fn sole_best(game: &Game, score: impl Fn(Seat) -> i32) -> Option<Seat> {
    game.seats().find(|&seat| game.seats().all(|other| other == seat || score(other) < score(seat)))
}
