//! What the network sees of a position: one input for each peg, one for the rest, and how far each
//! player has come.
//!
//! A peg's input tells its owner, counted from the mover, its place, its [`Condition`], and whether
//! it *chases* an opponent's peg that is up to six spaces ahead. Being told who is after whom spares
//! a small network from learning every pair of places.

use trouble_engine::lanes::{Bits, Lanes, Num, State, Visitor, each_player, each_rival};
use trouble_engine::{Frontier, Game, MAX_PLAYERS};

use super::twins::are_twins;
use crate::features::{exposed_pegs, has_spare_pegs};

/// The units of the network's one hidden layer. Each input has a row of so many weights.
pub(super) const HIDDEN: usize = 64;
/// The positions that are judged together.
pub(super) const GROUP: usize = 16;
/// Where the rules have fewer pegs, the others count as being at home.
pub(super) const PEGS: usize = 4;
/// Rows are addressed in pairs of weights, so that 16 bits reach all of them.
pub(super) const ROW: usize = HIDDEN / 2;
/// A player's *stage* tells how many of their pegs have left home, and how many have finished.
pub(super) const STAGES: usize = (PEGS + 1) * (PEGS + 1);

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

/// The conditions in which a peg may chase. A spare peg has no need to.
const CHASING: usize = Condition::Spare as usize;

/// The order of a game's rows of weights: those of the pegs, the situations and the outputs.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    players: usize,
    /// The steps of the track and the finish, and then home.
    pub(super) places: usize,
    /// Only games that have spare pegs have inputs for them.
    pub(super) conditions: &'static [Condition],
}

impl Numbering {
    pub(super) fn of(game: &Game) -> Self {
        use Condition::*;
        Self {
            players: game.players(),
            places: usize::from(game.rules().settings().track) + PEGS + 1,
            conditions: match has_spare_pegs(game) {
                true => &[Plain, Exposed, Shielded, Spare],
                false => &[Plain, Exposed, Shielded],
            },
        }
    }

    /// The input of a peg of `player`, counted from the mover, at the first of the places.
    #[inline]
    pub(super) fn peg(self, player: usize, condition: Condition, chases: bool) -> usize {
        let conditions = self.conditions.len();
        self.places
            * match chases && condition != Condition::Spare {
                true => self.players * conditions + player * CHASING + condition as usize,
                false => player * conditions + condition as usize,
            }
    }

    /// The input of a [`situation`].
    #[inline]
    pub(super) fn situation(self, seat: usize, holder: usize, has_room: bool) -> usize {
        let first = self.peg(self.players, Condition::Plain, true);
        first + 2 * (seat * (self.players + 1) + holder) + usize::from(has_room)
    }

    /// The two rows whose sum weighs the hidden units for a `rival`: one for the mover's stage, and
    /// one for the rival's.
    #[inline]
    pub(super) fn outputs(self, rival: usize, [movers, rivals]: [usize; 2]) -> [usize; 2] {
        let first = self.situation(self.players, 0, false) + (rival - 1) * 2 * STAGES;
        [first + movers, first + STAGES + rivals]
    }

    pub(super) fn rows(self) -> usize {
        self.outputs(self.players, [0, 0])[0]
    }

    /// The rows of a *coarse* network, which sees neither chases nor stages.
    pub(super) fn coarse_rows(self) -> usize {
        let situations = self.outputs(1, [0, 0])[0] - self.situation(0, 0, false);
        self.peg(0, Condition::Plain, true) + situations + self.players - 1
    }

    /// The rows that judge exactly as those of a `coarse` network do.
    pub(super) fn refined<T: Copy>(self, coarse: &[T], zero: T) -> Vec<T> {
        let (inputs, outputs) = coarse.split_at(coarse.len() + 1 - self.players);
        let (pegs, situations) = inputs.split_at(self.peg(0, Condition::Plain, true));
        let chasing =
            pegs.chunks(pegs.len() / self.players).map(|own| &own[..CHASING * self.places]);
        let outputs = outputs.iter().flat_map(|&row| [[row; STAGES], [zero; STAGES]]).flatten();
        pegs.iter().chain(chasing.flatten()).chain(situations).copied().chain(outputs).collect()
    }
}

/// The inputs that are on in each position of a game of `players`.
pub(super) const fn active(players: usize) -> usize {
    PEGS * players + 1
}

/// The rows that each position needs: its inputs, and then the [outputs](Numbering::outputs) of each rival.
pub(super) const SLOTS: usize = outputs_of(MAX_PLAYERS, MAX_PLAYERS)[0];

/// The slots of a `rival`'s outputs, in a game of `players`.
pub(super) const fn outputs_of(rival: usize, players: usize) -> [usize; 2] {
    [active(players) + 2 * rival - 2, active(players) + 2 * rival - 1]
}

/// The rows of [`GROUP`] positions, and their movers.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Group {
    /// For each slot and position, the number of a row times [`ROW`].
    pub(super) rows: [[u32; GROUP]; SLOTS],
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
        let (exposed, chasing) = (exposed_pegs(state), chasing_spaces(state));
        let (home, shift) = (numbering.places as u32 - 1, ROW.ilog2());
        let has_spare_pegs = numbering.conditions.len() > Condition::Spare as usize;
        each_player!(player => {
            let input = |condition, chases| numbering.peg(player, condition, chases) as u32;
            let plain = input(Condition::Plain, false);
            let shielded = state.num(input(Condition::Shielded, false));
            let usual = state.is_immune(player).select(shielded, state.num(plain));
            let to_exposed = state.num(input(Condition::Exposed, false) - plain);
            let to_chasing = state.num(input(Condition::Plain, true) - plain);
            let (mut rest, goal) = (state.pegs(player), state.pegs_to_win(player));
            for slot in 0..PEGS {
                let peg = rest.lowest();
                let mut row = usual
                    + peg.meets(exposed[player]).then(to_exposed)
                    + peg.meets(chasing[player]).then(to_chasing);
                if has_spare_pegs {
                    // Pegs that are out are listed from the rear, and then come those at home.
                    let rank = peg.is_empty().select(state.num(slot as u32 + 1), rest.count());
                    row = rank.is_above(goal).select(state.num(input(Condition::Spare, false)), row);
                }
                let row = row + peg.step().min(home);
                (row << shift).store(&mut group.rows[PEGS * player + slot][lane..]);
                rest = rest ^ peg;
            }
        });
        let row = (situation(state) ^ self.inverts_room) + numbering.situation(0, 0, false) as u32;
        (row << shift).store(&mut group.rows[PEGS * players][lane..]);
        each_rival!(rival => {
            let (slots, rows) = (outputs_of(rival, players), numbering.outputs(rival, [0, 0]));
            ((stage(state, 0) + rows[0] as u32) << shift).store(&mut group.rows[slots[0]][lane..]);
            ((stage(state, rival) + rows[1] as u32) << shift).store(&mut group.rows[slots[1]][lane..]);
        });
        state.seat().store(&mut group.seats[lane..]);
    }
}

#[inline(always)]
fn stage<L: Lanes>(state: &State<L>, player: usize) -> Num<L> {
    state.pegs(player).count() * (PEGS as u32 + 1) + state.pegs_in_finish(player)
}

/// For each player and in their own count, the six spaces behind each peg that they may capture.
#[inline(always)]
fn chasing_spaces<L: Lanes>(state: &State<L>) -> [Bits<L>; MAX_PLAYERS] {
    let mut prey = [state.bits(0); MAX_PLAYERS];
    each_player!(player => {
        let pegs = state.seen_by_mover(player, state.pegs(player));
        prey[player] = (!state.is_immune(player)).then(pegs);
    });
    let mut spaces = prey;
    each_player!(player => {
        let mut ahead = state.bits(0);
        each_player!(other => {
            if other != player && !state.are_partners(player, other) {
                ahead = ahead | prey[other];
            }
        });
        let ahead = state.seen_by(player, ahead);
        let up_to_two = ahead >> 1 | ahead >> 2;
        spaces[player] = up_to_two | up_to_two >> 2 | up_to_two >> 4;
    });
    spaces
}

/// The seat, who holds the shield, and whether the turn has room for an extra pop.
#[inline(always)]
fn situation<L: Lanes>(state: &State<L>) -> Num<L> {
    let situation = state.seat() * (state.players().end as u32 + 1) + state.shield_holder();
    situation + situation + state.may_pop_again().count()
}
