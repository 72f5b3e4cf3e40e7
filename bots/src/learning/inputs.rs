//! What the network sees of a position: one input for each peg, and one for the rest.
//!
//! A peg's input tells its owner, counted from the mover, its place, and whether it is exposed,
//! shielded or spare. Being told what is exposed spares a small network from learning every pair of places.

use trouble_engine::lanes::{Lanes, Num, State, Visitor};
use trouble_engine::{Frontier, Game, MAX_PLAYERS};

use super::twins::are_twins;
use crate::features::{each_player, exposed_pegs, has_spare_pegs};

/// The units of the network's one hidden layer. Each input has a row of so many weights.
pub(super) const HIDDEN: usize = 64;
/// The positions that are judged together.
pub(super) const GROUP: usize = 16;
/// Where the rules have fewer pegs, the others count as being at home.
pub(super) const PEGS: usize = 4;
const ROW_SHIFT: u32 = HIDDEN.ilog2();
const EXPOSED: u32 = Condition::Exposed as u32;
const SHIELDED: u32 = Condition::Shielded as u32;
const SPARE: u32 = Condition::Spare as u32;

/// What sets a peg apart from others in its place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Condition {
    Plain,
    Exposed,
    /// Its owner holds the shield, or is `protected`.
    Shielded,
    /// Its owner has enough pegs ahead of it to win. This shows the network each seat's goal.
    Spare,
}

/// Which inputs a game has, and in what order.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    players: usize,
    /// The steps of the track and the finish, and then home.
    pub(super) places: u32,
    /// Only games that have spare pegs have inputs for them.
    pub(super) conditions: &'static [Condition],
}

impl Numbering {
    pub(super) fn of(game: &Game) -> Self {
        use Condition::*;
        Self {
            players: game.players(),
            places: u32::from(game.rules().settings().track) + 4 + 1,
            conditions: match has_spare_pegs(game) {
                true => &[Plain, Exposed, Shielded, Spare],
                false => &[Plain, Exposed, Shielded],
            },
        }
    }

    /// The input of a peg of `player`, counted from the mover.
    #[inline]
    pub(super) fn peg(self, player: usize, condition: Condition, place: u32) -> usize {
        (player * self.conditions.len() + condition as usize) * self.places as usize
            + place as usize
    }

    /// The input of a [`situation`].
    #[inline]
    pub(super) fn situation(self, seat: usize, holder: usize, has_room: bool) -> usize {
        let first = self.peg(self.players, Condition::Plain, 0);
        first + 2 * (seat * (self.players + 1) + holder) + usize::from(has_room)
    }

    /// The number of inputs.
    #[inline]
    pub(super) fn inputs(self) -> usize {
        self.situation(self.players, 0, false)
    }

    /// The rows of weights: one for each input, and then one for each rival.
    pub(super) fn rows(self) -> usize {
        self.inputs() + self.players - 1
    }
}

/// The inputs that are on in each position of a game of `players`.
pub(super) const fn active(players: usize) -> usize {
    PEGS * players + 1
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
    numbering: Numbering,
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
        Self { numbering: Numbering::of(learned), inverts_room: differs.into(), groups: Vec::new() }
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
        let (numbering, players) = (self.numbering, state.players().end);
        let (places, exposed) = (numbering.places, exposed_pegs(state));
        let has_spare_pegs = numbering.conditions.len() as u32 > SPARE;
        each_player!(player => {
            let first_input = state.num(numbering.peg(player, Condition::Plain, 0) as u32);
            let usual = state.is_immune(player).select(first_input + places * SHIELDED, first_input);
            let (mut rest, goal) = (state.pegs(player), state.pegs_to_win(player));
            for slot in 0..PEGS {
                let peg = rest.lowest();
                let mut input = peg.meets(exposed[player]).select(usual + places * EXPOSED, usual);
                if has_spare_pegs {
                    // Pegs that are out are listed from the rear, and then come those at home.
                    let rank = peg.is_empty().select(state.num(slot as u32 + 1), rest.count());
                    input = rank.is_above(goal).select(first_input + places * SPARE, input);
                }
                let input = input + peg.step().min(places - 1);
                (input << ROW_SHIFT).store(&mut group.inputs[PEGS * player + slot][lane..]);
                rest = rest ^ peg;
            }
        });
        let input =
            (situation(state) ^ self.inverts_room) + numbering.situation(0, 0, false) as u32;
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
