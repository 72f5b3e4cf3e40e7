//! A hand-written evaluation that suits any rule set.

use trouble_engine::lanes::{Bits, Lanes, Num, State, Visitor, each_player};
use trouble_engine::{BackwardPastStart, Face, Finish, Frontier, Game, MAX_PLAYERS};

use super::{Evaluation, Values};
use crate::features::{exposed_pegs, has_spare_pegs, knocked_back, settings_of};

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
/// value is their team's lead over the mean of the others. It ranks positions; it is no chance of winning.
#[derive(Clone, Debug)]
pub struct Heuristic {
    /// For each bit of a worth, from the highest, the set of the steps whose worth has that bit.
    /// Counting the pegs in each set adds their worths up, with no lookup for each peg.
    planes: Vec<u64>,
    has_spare_pegs: bool,
}

impl Heuristic {
    /// The evaluation for this game's rules.
    pub fn new(game: &Game) -> Self {
        let steps = u32::from(game.rules().settings().track) + 4;
        let counts_slots = game.seats().any(|seat| settings_of(game, seat).finish != Finish::Any);
        let worths: Vec<u32> = (0..steps).map(|step| worth(game, step, counts_slots)).collect();
        let bits = worths.iter().max().map_or(0, |most| most.ilog2() + 1);
        let plane =
            |bit: u32| (0..).zip(&worths).map(|(step, w)| u64::from(w >> bit & 1) << step).sum();
        Self { planes: (0..bits).rev().map(plane).collect(), has_spare_pegs: has_spare_pegs(game) }
    }

    /// Each player's score, in points of which a step has [`ODDS_OF_CAPTURE`].
    #[inline(always)]
    fn scores<L: Lanes>(&self, state: &State<L>) -> [Num<L>; MAX_PLAYERS] {
        let (mut exposed, mut spare) = (exposed_pegs(state), [state.bits(0); MAX_PLAYERS]);
        if self.has_spare_pegs {
            each_player!(player => {
                spare[player] = spare_pegs(state, player);
                exposed[player] = exposed[player] & !spare[player];
            });
        }
        // A peg that would only be knocked back risks those steps, and not its whole worth.
        let mut steps_at_risk = [state.num(0); MAX_PLAYERS];
        if state.has_knock_back() {
            each_player!(player => {
                let knocked = knocked_back(state, player, exposed[player]);
                steps_at_risk[player] = knocked.count() * state.knock_back(player);
                exposed[player] = exposed[player] ^ knocked;
            });
        }
        let mut scores = [state.num(0); MAX_PLAYERS];
        for &plane in &self.planes {
            let plane = state.bits(plane);
            each_player!(player => {
                let mut points = (state.pegs(player) & plane).count() * ODDS_OF_CAPTURE;
                if self.has_spare_pegs {
                    // A spare peg only matters if another is captured, so a step is one point.
                    points = points - (spare[player] & plane).count() * (ODDS_OF_CAPTURE - 1);
                }
                scores[player] = scores[player] * 2 + points - (exposed[player] & plane).count();
            });
        }
        each_player!(player => {
            let shield = state.holds_shield(player).then(state.num(SHIELD * ODDS_OF_CAPTURE));
            scores[player] = scores[player] + shield - steps_at_risk[player];
        });
        scores
    }
}

/// A player's pegs that are behind as many others as they need to win.
#[inline(always)]
fn spare_pegs<L: Lanes>(state: &State<L>, player: usize) -> Bits<L> {
    let (mut needed, goal) = (state.pegs(player), state.pegs_to_win(player));
    // At most three of the four pegs are spare.
    for _ in 0..3 {
        needed = needed ^ needed.count().is_above(goal).then(needed.lowest());
    }
    state.pegs(player) ^ needed
}

/// The worth of a peg on `step`, in steps. A deeper slot of the finish is worth more if it
/// `counts_slots`, which is where pegs can be in each other's way there.
fn worth(game: &Game, step: u32, counts_slots: bool) -> u32 {
    let settings = game.rules().settings();
    let track = u32::from(settings.track);
    if step >= track {
        let depth = if counts_slots { step - track } else { 0 };
        return OUT + track + FINISHED + depth;
    }
    // Just past the start, the arrows may skip the lap: the more numbers that would, the better.
    let faces = game.rules().faces();
    let arrows = faces.iter().filter(|&&face| face == Face::Arrows).count() as u32;
    let skipping_ways = match settings.backward_past_start {
        BackwardPastStart::Forbidden => 0,
        _ => {
            arrows * settings.die.iter().filter(|&&number| u32::from(number) > step).count() as u32
        }
    };
    // The peg is taken to wait about three pops for one of those ways.
    OUT + step + (track - step) * 3 * skipping_ways / (3 * skipping_ways + game.ways())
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
        each_player!(player => {
            total = total + scores[player];
        });
        let mut values = scores;
        each_player!(player => {
            let lead = match state.has_teams() {
                true => (scores[player] + scores[player ^ 2]) * 2 - total,
                false => scores[player] * state.players().len() as u32 - total,
            };
            values[player] = lead * VALUE_PER_POINT + Values::WIN / 2;
        });
        self.values.store(first, state, &values);
    }
}
