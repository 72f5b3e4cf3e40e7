//! Facts about a position that several bots need.

use trouble_engine::MAX_PLAYERS;
use trouble_engine::lanes::{Bits, Lanes, State};

/// A loop over the players of a state, written out. The compiler leaves a long body rolled, and
/// the arrays that it indexes then go through memory, at three times the cost.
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

/// The spaces on which a player could capture with a plain number, in the mover's count.
#[inline(always)]
pub(crate) fn reach<L: Lanes>(state: &State<L>, player: usize) -> Bits<L> {
    state.reach(player) & !state.safe_spaces()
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
