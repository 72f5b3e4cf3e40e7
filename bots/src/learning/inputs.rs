//! What the network sees of a position: one input for each peg, and one for the rest.
//!
//! A peg's input tells its owner, counted from the mover, its place, and whether it is exposed or
//! shielded. Being told what is exposed spares a small network from learning every pair of places.

use trouble_engine::lanes::{Lanes, Num, State, Visitor};
use trouble_engine::{Frontier, Game, MAX_PLAYERS};

use super::twins::are_twins;
use crate::features::{each_player, exposed_pegs};

/// The units of the network's one hidden layer. Each input has a row of so many weights.
pub(super) const HIDDEN: usize = 64;
/// The positions that are judged together.
pub(super) const GROUP: usize = 16;
/// Where the rules have fewer pegs, the others count as being at home.
pub(super) const PEGS: usize = 4;
const ROW_SHIFT: u32 = HIDDEN.ilog2();
const EXPOSED: u32 = Condition::Exposed as u32;
const SHIELDED: u32 = Condition::Shielded as u32;
const CONDITIONS: u32 = Condition::ALL.len() as u32;

/// How safe a peg is.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    Plain,
    Exposed,
    Shielded,
}

impl Condition {
    pub(super) const ALL: [Self; 3] = [Self::Plain, Self::Exposed, Self::Shielded];
}

/// The inputs that are on in each position of a game of `players`.
pub(super) const fn active(players: usize) -> usize {
    PEGS * players + 1
}

/// The number of inputs.
pub(super) fn count(game: &Game) -> usize {
    of_situation(game, game.players(), 0, false)
}

/// The input of a peg of `player`, counted from the mover.
pub(super) fn of_peg(game: &Game, player: usize, condition: Condition, place: u32) -> usize {
    ((player as u32 * CONDITIONS + condition as u32) * places(game) + place) as usize
}

/// The input of a [`situation`].
pub(super) fn of_situation(game: &Game, seat: usize, holder: usize, has_room: bool) -> usize {
    let first = of_peg(game, game.players(), Condition::Plain, 0);
    first + 2 * (seat * (game.players() + 1) + holder) + usize::from(has_room)
}

/// The steps of the track and the finish, and then home.
pub(super) fn places(game: &Game) -> u32 {
    u32::from(game.rules().settings().track) + 4 + 1
}

/// The inputs of [`GROUP`] positions, and their movers.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Group {
    /// The inputs that are on, each multiplied by [`HIDDEN`] to give the offset of its weights.
    pub(super) inputs: [[u32; GROUP]; active(MAX_PLAYERS)],
    pub(super) seats: [u32; GROUP],
}

/// The inputs of every position of a frontier.
pub(super) struct Inputs {
    /// 1 if the input that says whether the turn has room for an extra pop is inverted.
    inverts_room: u32,
    /// What [`of`](Self::of) last gave, followed by any that are left from before.
    pub(super) groups: Vec<Group>,
}

impl Inputs {
    /// The inputs of `game`, as weights that were `learned` for a twin of it expect them. A game that
    /// allows no extra pop is a twin of one in which none can be earned. The first never has room
    /// for an extra pop and the second always has, so between those two that input is inverted.
    pub(super) fn for_weights(game: &Game, learned: &Game) -> Self {
        let allows_none = |game: &Game| game.rules().settings().max_extra_pops == Some(0);
        let differs = allows_none(game) != allows_none(learned) && are_twins(game, learned);
        Self { inverts_room: differs.into(), groups: Vec::new() }
    }

    pub(super) fn of(&mut self, positions: &Frontier) -> &[Group] {
        let groups = positions.len().div_ceil(GROUP);
        self.groups.resize_with(groups.max(self.groups.len()), Group::default);
        positions.visit(self);
        &self.groups[..groups]
    }
}

impl Visitor for Inputs {
    #[inline(always)]
    fn look<L: Lanes>(&mut self, first: usize, state: &State<L>) {
        let (group, lane) = (&mut self.groups[first / GROUP], first % GROUP / L::COUNT * L::COUNT);
        let (home, players) = (state.track().count() + PEGS as u32, state.players().end);
        let places = home + 1;
        let exposed = exposed_pegs(state);
        each_player!(player in state => {
            let shielded = state.holds_shield(player).then(places * SHIELDED);
            let first_input = shielded + places * (player as u32 * CONDITIONS);
            let mut rest = state.pegs(player);
            for slot in 0..PEGS {
                let peg = rest.lowest();
                rest = rest ^ peg;
                let exposed = peg.meets(exposed[player]).then(places * EXPOSED);
                let input = first_input + exposed + peg.step().min(home);
                (input << ROW_SHIFT).store(&mut group.inputs[PEGS * player + slot][lane..]);
            }
        });
        let input = (situation(state) ^ self.inverts_room) + places * (players as u32 * CONDITIONS);
        (input << ROW_SHIFT).store(&mut group.inputs[PEGS * players][lane..]);
        state.seat().store(&mut group.seats[lane..]);
    }
}

/// The seat, who holds the shield, and whether the turn has room for an extra pop.
#[inline(always)]
fn situation<L: Lanes>(state: &State<L>) -> Num<L> {
    let situation = state.seat() * (state.players().end as u32 + 1) + state.shield_holder();
    situation + situation + state.may_pop_again().count()
}
