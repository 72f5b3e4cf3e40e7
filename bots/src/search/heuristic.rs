//! A hand-written evaluation that suits any rule set.

use trouble_engine::lanes::{Bits, Lanes, Num, State, Visitor};
use trouble_engine::{BackwardPastStart, Face, Finish, Frontier, Game, MAX_PLAYERS};

use super::{Evaluation, Values};
use crate::features::exposed_pegs;

/// What a peg gains, in steps, by being out, and by being in the finish.
const OUT: u32 = 12;
const FINISHED: u32 = 6;
/// The worth of the shield in steps, besides the safety that it gives.
const SHIELD: u32 = 2;
/// A peg within reach of a rival is lost about once in this many times.
const ODDS_OF_CAPTURE: u32 = 4;
/// Keeps the widest possible lead short of a won game.
const VALUE_PER_POINT: u32 = 32;

/// Scores a player by how far their pegs have come, less what stands to be captured. A player's
/// value is their lead over the mean of the others. It ranks positions; it is no chance of winning.
#[derive(Clone, Debug)]
pub struct Heuristic {
    /// For each bit of a worth, from the highest, the set of the steps whose worth has that bit.
    /// Counting the pegs in each set adds their worths up, with no lookup for each peg.
    planes: Vec<u64>,
}

impl Heuristic {
    /// The evaluation for this game's rules.
    pub fn new(game: &Game) -> Self {
        let steps = u32::from(game.rules().settings().track) + 4;
        let worths: Vec<u32> = (0..steps).map(|step| worth(game, step)).collect();
        let bits = worths.iter().max().map_or(0, |most| most.ilog2() + 1);
        let plane =
            |bit: u32| (0..).zip(&worths).map(|(step, w)| u64::from(w >> bit & 1) << step).sum();
        Self { planes: (0..bits).rev().map(plane).collect() }
    }

    #[inline(always)]
    fn worth_of<L: Lanes>(&self, state: &State<L>, pegs: Bits<L>) -> Num<L> {
        let mut total = state.num(0);
        for &plane in &self.planes {
            total = total + total + (pegs & state.bits(plane)).count();
        }
        total
    }

    /// Each player's score, in points of which a step has [`ODDS_OF_CAPTURE`].
    #[inline(always)]
    fn scores<L: Lanes>(&self, state: &State<L>) -> [Num<L>; MAX_PLAYERS] {
        let exposed = exposed_pegs(state);
        let mut scores = [state.num(0); MAX_PLAYERS];
        for player in state.players() {
            let shield = state.holds_shield(player).then(state.num(SHIELD));
            let steps = self.worth_of(state, state.pegs(player)) + shield;
            scores[player] = steps * ODDS_OF_CAPTURE - self.worth_of(state, exposed[player]);
        }
        scores
    }
}

/// The worth of a peg on `step`, in steps.
fn worth(game: &Game, step: u32) -> u32 {
    let settings = game.rules().settings();
    let track = u32::from(settings.track);
    if step >= track {
        let depth = if settings.finish == Finish::Any { 0 } else { step - track };
        return OUT + track + FINISHED + depth;
    }
    // Just past the start, the arrows may skip the lap: the more numbers that would, the better.
    let faces = game.rules().faces();
    let arrows = faces.iter().filter(|&&face| face == Face::Arrows).count() as u32;
    let skipping_ways = match settings.backward_past_start {
        BackwardPastStart::Forbidden => 0,
        _ => arrows * 6u32.saturating_sub(step),
    };
    let other_ways = 2 * faces.len() as u32;
    OUT + step + (track - step) * skipping_ways / (skipping_ways + other_ways)
}

impl Evaluation for Heuristic {
    fn evaluate(&mut self, positions: &Frontier, values: &mut Values) {
        positions.visit(&mut Judge { heuristic: self, values });
    }
}

struct Judge<'a> {
    heuristic: &'a Heuristic,
    values: &'a mut Values,
}

impl Visitor for Judge<'_> {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        let scores = self.heuristic.scores(state);
        let mut total = state.num(0);
        for player in state.players() {
            total = total + scores[player];
        }
        let mut values = scores;
        for player in state.players() {
            let lead = scores[player] * state.players().len() as u32 - total;
            values[player] = lead * VALUE_PER_POINT + Values::WIN / 2;
        }
        self.values.store(first, state, &values);
    }
}
