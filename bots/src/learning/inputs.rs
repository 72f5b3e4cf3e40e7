//! What the network sees of a position: one input for each peg, and one for the rest.
//!
//! A peg's input tells its owner, counted from the mover, its place, and whether it is exposed or
//! shielded. Being told what is exposed spares a small network from learning every pair of places.

use trouble_engine::lanes::{Lanes, Num, State, Visitor};
use trouble_engine::{Frontier, Game, MAX_PLAYERS};

use crate::features::{exposed_pegs, shield_holder};

/// The positions that are judged together.
pub(super) const GROUP: usize = 16;
/// Where the rules have fewer pegs, the others count as being at home.
const PEGS: usize = 4;
const EXPOSED: u32 = 1;
const SHIELDED: u32 = 2;
const CONDITIONS: u32 = 3;

/// The inputs that are on in each position of a game of `players`.
pub(super) const fn active(players: usize) -> usize {
    PEGS * players + 1
}

/// The number of inputs.
pub(super) fn count(game: &Game) -> usize {
    let players = game.players();
    let pegs = players * (CONDITIONS * places(game)) as usize;
    pegs + players * (players + 1) * 2
}

/// The steps of the track and the finish, and then home.
fn places(game: &Game) -> u32 {
    u32::from(game.rules().settings().track) + 4 + 1
}

/// The inputs of [`GROUP`] positions, and their movers.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Group {
    pub(super) inputs: [[u32; GROUP]; active(MAX_PLAYERS)],
    pub(super) seats: [u32; GROUP],
}

/// The inputs of every position of a frontier.
pub(super) struct Inputs {
    places: u32,
    groups: Vec<Group>,
}

impl Inputs {
    pub(super) fn new(game: &Game) -> Self {
        Self { places: places(game), groups: Vec::new() }
    }

    pub(super) fn of(&mut self, positions: &Frontier) -> &[Group] {
        let groups = positions.len().div_ceil(GROUP);
        self.groups.resize(groups.max(self.groups.len()), Group::default());
        positions.visit(self);
        &self.groups[..groups]
    }
}

impl Visitor for Inputs {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        let (group, lane) = (&mut self.groups[first / GROUP], first % GROUP);
        let (places, players) = (self.places, state.players().end);
        let exposed = exposed_pegs(state);
        for player in state.players() {
            let shielded = state.holds_shield(player).then(state.num(SHIELDED * places));
            let first_input = shielded + player as u32 * CONDITIONS * places;
            let mut rest = state.pegs(player);
            for slot in 0..PEGS {
                let peg = rest.lowest();
                rest = rest ^ peg;
                let place = peg.is_empty().select(state.num(places - 1), peg.step());
                let exposed = peg.meets(exposed[player]).then(state.num(EXPOSED * places));
                (first_input + exposed + place)
                    .store(&mut group.inputs[PEGS * player + slot][lane..]);
            }
        }
        (situation(state) + players as u32 * CONDITIONS * places)
            .store(&mut group.inputs[PEGS * players][lane..]);
        state.seat().store(&mut group.seats[lane..]);
    }
}

/// The seat, who holds the shield, and whether the turn has room for an extra pop.
#[inline(always)]
fn situation<L: Lanes>(state: &State<L>) -> Num<L> {
    let situation = state.seat() * (state.players().end as u32 + 1) + shield_holder(state);
    situation + situation + state.may_pop_again().count()
}
