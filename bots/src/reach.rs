//! Which spaces a player threatens.

use trouble_engine::lanes::{Bits, Lanes, State};

/// The spaces on which a player could capture with a plain number, in the mover's count: the six
/// ahead of each peg, and their start while a peg is at home.
#[inline(always)]
pub(crate) fn reach<L: Lanes>(state: &State<L>, player: usize) -> Bits<L> {
    let one = state.pegs(player) << 1;
    let two = one | one << 1;
    let six = two | two << 2 | two << 4;
    let entry = state.has_peg_at_home(player).then(state.start());
    state.seen_by_mover(player, six | entry) & !state.safe_spaces()
}
