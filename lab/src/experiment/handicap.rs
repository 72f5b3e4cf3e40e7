//! The head starts that a player can be given.

use std::iter;

use itertools::Itertools;
use trouble_engine::{Game, Place, Position, Rules, Seat};

// What counts against a handicap, in the points of a rule set's penalty.
const FOR_PEGS_IN_THE_FINISH: f64 = 0.25;
const FOR_A_PEG_ON_THE_START: f64 = 0.25;
/// Someone has to count the spaces.
const FOR_A_PEG_FARTHER_ON: f64 = 1.0;

/// Where one player's pegs begin. Their order is roughly that of their worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Handicap {
    /// The pegs in the last slots of the finish.
    finished: u8,
    /// The step of one more peg, on the track.
    out: Option<u8>,
}

impl Handicap {
    /// What every player has under these rules.
    pub(super) fn usual(rules: &Rules) -> Self {
        Self { finished: 0, out: rules.settings().head_start.then_some(0) }
    }

    /// All those that leave a seat something to do, in order.
    pub(super) fn ladder(rules: &Rules, seat: Seat) -> Vec<Self> {
        let own = rules.settings().within(|scope| scope.seat() == Some(seat));
        let steps = iter::once(None).chain((0..own.track).map(Some));
        let all = (0..own.pegs_to_win.unwrap_or(own.pegs)).cartesian_product(steps);
        all.map(|(finished, out)| Self { finished, out }).collect()
    }

    pub(super) fn needs_counting(self) -> bool {
        self.out.is_some_and(|step| step > 0)
    }

    /// What it takes to say and to set up.
    pub(super) fn burden(self, rules: &Rules) -> f64 {
        let out = match self.out {
            _ if self.needs_counting() => FOR_A_PEG_FARTHER_ON,
            out if out != Self::usual(rules).out => FOR_A_PEG_ON_THE_START,
            _ => 0.0,
        };
        out + if self.finished > 0 { FOR_PEGS_IN_THE_FINISH } else { 0.0 }
    }

    fn places(self, pegs: u8) -> impl Iterator<Item = Place> {
        let finished = (0..self.finished).map(|peg| Place::Finish(4 - peg));
        finished
            .chain(self.out.map(Place::Track))
            .chain(iter::repeat(Place::Home))
            .take(pegs.into())
    }
}

/// The position in which each seat has its handicap, unless two pegs would share a space.
pub(super) fn opening(game: &Game, handicaps: &[Handicap]) -> Option<Position> {
    let pegs = game.rules().settings().pegs;
    let placed = game
        .seats()
        .zip(handicaps)
        .fold(Position::builder(game), |so_far, (seat, it)| so_far.pegs(seat, it.places(pegs)));
    placed.build().ok()
}

#[cfg(test)]
mod tests {
    use trouble_engine::Preset;

    use super::*;

    #[test]
    fn the_ladder_climbs_from_the_usual_opening_to_the_last_step() {
        let game = Game::new(&Preset::Classic.rules(), 2).unwrap();
        let ladder = Handicap::ladder(game.rules(), game.opening().turn());
        let against_none = |rung: usize| opening(&game, &[ladder[rung], ladder[0]]).unwrap();
        assert!(ladder.is_sorted());
        assert_eq!(against_none(0), game.opening());
        assert_eq!(against_none(30).to_string(), "h,h,0,f4/h,h,h,h");
        assert_eq!(against_none(ladder.len() - 1).to_string(), "27,f2,f3,f4/h,h,h,h");
        // Step 14 is the other player's start.
        assert_eq!(opening(&game, &[ladder[15], ladder[1]]), None);
    }

    #[test]
    fn no_handicap_has_the_pegs_in_the_finish_that_win() {
        let rules = crate::RuleSet::from_toml("pegs_to_win = 3\nseat2.pegs_to_win = 1").unwrap();
        let most = |seat| Handicap::ladder(rules.rules(), seat).last().unwrap().finished;
        assert_eq!(Seat::all(2).map(most).collect_vec(), [2, 0]);
    }
}
