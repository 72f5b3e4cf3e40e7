//! Facts about a position that several bots need.

use trouble_engine::MAX_PLAYERS;
use trouble_engine::lanes::{Bits, Lanes, Num, State};

/// Repeats a block for each player of a state. The compiler does not unroll a `for` loop with a long
/// body, and the arrays that it indexes then stay in memory, which takes three times as long.
macro_rules! each_player {
    ($player:ident in $state:ident => $body:block) => {
        each_player!($player in $state => $body, 0 1 2 3)
    };
    ($player:ident in $state:ident => $body:block, $($number:literal)+) => {{$(
        if const { $number < State::<L>::PLAYERS } {
            let $player: usize = $number;
            $body
        }
    )+}};
}
pub(crate) use each_player;

/// The spaces on which a player could capture with a plain number, in the mover's count: the six
/// ahead of each peg, the far ends of the warps among those, and their start while a peg is at home.
#[inline(always)]
fn reach<L: Lanes>(state: &State<L>, player: usize) -> Bits<L> {
    let one = state.pegs(player) << 1;
    let two = one | one << 1;
    let six = two | two << 2 | two << 4;
    let entry = state.has_peg_at_home(player).then(state.start());
    state.with_far_ends(state.seen_by_mover(player, six | entry)) & !state.safe_spaces()
}

/// The spaces within a rival's reach, in the mover's count.
#[inline(always)]
pub(crate) fn danger<L: Lanes>(state: &State<L>) -> Bits<L> {
    let mut spaces = state.bits(0);
    for rival in state.rivals() {
        spaces = spaces | reach(state, rival);
    }
    spaces
}

/// Each player's pegs that are within another's reach and have no shield, in their own count.
#[inline(always)]
pub(crate) fn exposed_pegs<L: Lanes>(state: &State<L>) -> [Bits<L>; MAX_PLAYERS] {
    let mut reaches = [state.bits(0); MAX_PLAYERS];
    each_player!(player in state => { reaches[player] = reach(state, player) });
    let mut exposed = reaches;
    each_player!(player in state => {
        let mut danger = state.bits(0);
        for other in state.players() {
            if other != player {
                danger = danger | reaches[other];
            }
        }
        let pegs = state.pegs(player) & state.seen_by(player, danger);
        exposed[player] = (!state.holds_shield(player)).then(pegs);
    });
    exposed
}

/// Who holds the shield: 0 for nobody, 1 for the mover, 2 for the next player, and so on.
#[inline(always)]
pub(crate) fn shield_holder<L: Lanes>(state: &State<L>) -> Num<L> {
    let mut holder = state.num(0);
    for player in state.players() {
        holder = holder | state.holds_shield(player).then(state.num(player as u32 + 1));
    }
    holder
}
