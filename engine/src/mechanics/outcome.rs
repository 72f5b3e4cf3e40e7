//! What follows from taking an option.

use super::{Choices, OptionSet, State};
use crate::lanes::{Bits, Flag, Lanes, Num};
use crate::{Face, MAX_PLAYERS, SixPopsAgain};

/// One option taken, for each lane. Players and steps are counted from the one who took it.
pub(crate) struct Step<'a, L: Lanes> {
    /// The step that a peg left: none for an entry.
    pub(crate) from: Bits<L>,
    /// The step that a peg ended on.
    pub(crate) to: Bits<L>,
    pub(crate) adds_one: Flag<L>,
    pub(crate) backward: Flag<L>,
    pub(crate) takes_shield: Flag<L>,
    /// Bit `r` is set if a peg of rival `r` came out first.
    pub(crate) freed: Num<L>,
    /// The peg that each rival lost, in their own count.
    pub(crate) captured: [Bits<L>; MAX_PLAYERS],
    /// Where that peg stood, if there was one.
    pub(crate) captured_at: Bits<L>,
    pub(crate) house_peg: Flag<L>,
    pub(crate) wins: Flag<L>,
    /// The position that results, seen by whoever pops next.
    pub(crate) after: State<'a, L>,
}

impl<'a, L: Lanes> Choices<'a, L> {
    /// Takes the first of `options`.
    #[inline(always)]
    pub(crate) fn take(&self, options: OptionSet<L>) -> Step<'a, L> {
        self.take_only(options.first())
    }

    /// Takes the one `option` of a set.
    #[inline(always)]
    pub(crate) fn take_only(&self, option: OptionSet<L>) -> Step<'a, L> {
        let board = self.before.board;
        let uses_face = !option.bonus.is_empty();
        let adds_one = uses_face & self.shows(Face::PlusOne);
        let backward = uses_face & self.shows(Face::Arrows);
        let takes_shield = uses_face & self.shows(Face::Shield);
        let number = adds_one.select(self.number() + 1, self.number());

        let freed = number.equals(1).then(self.freed);
        let mut state = self.before.with_freed(freed);
        let from = option.sources();
        let landing =
            board.landing(from, number, backward, state.pegs[0]) | self.start_if_entry(option);
        let (to, both_ends) = follow_warp(&state, landing);
        let captured_at = if board.on().warps { both_ends & state.rival_pegs() } else { to };
        move_peg(&mut state, from, to);
        let captured = send_home(&mut state, both_ends);
        state.shield = takes_shield.select(board.num(1), state.shield);

        let wins = state.is_won();
        let house_peg = self.bring_out_on_house(&mut state);
        let six_earns = self.six_earns_a_pop(number, takes_shield | !to.is_empty());
        let move_earns = move_earns_a_pop(&state, from, to, &captured);
        let pops_again = self.pop_again(&mut state, six_earns | move_earns);
        let mut after = state.passed_unless(pops_again | wins);
        wear_off_shield(&mut after, !(pops_again | wins));
        Step {
            from,
            to,
            adds_one,
            backward,
            takes_shield,
            freed,
            captured,
            captured_at,
            house_peg,
            wins,
            after,
        }
    }

    #[inline(always)]
    fn start_if_entry(&self, option: OptionSet<L>) -> Bits<L> {
        Bits::from_low(
            (option.plain.low & self.entries & 1) | (option.bonus.low & self.entries >> 1),
        )
    }

    /// On the house face, a peg at home comes out if the start is empty. Tells where one did.
    #[inline(always)]
    fn bring_out_on_house(&self, state: &mut State<L>) -> Flag<L> {
        if !state.board.on().power_die {
            return state.board.flag(false);
        }
        // A peg that has just left home is on the start, so the earlier count will do.
        let is_ready = self.before.has_peg_at_home(0) & state.start_is_empty();
        let comes_out = self.shows(Face::House) & is_ready;
        state.pegs[0] = state.pegs[0] | Bits::from_low(comes_out.count());
        comes_out
    }

    #[inline(always)]
    fn six_earns_a_pop(&self, number: Num<L>, is_used: Flag<L>) -> Flag<L> {
        let counts = match self.before.board.on().six_pops_again {
            SixPopsAgain::Always => number,
            SixPopsAgain::IfUsed => is_used.then(number),
            SixPopsAgain::Never => self.before.num(0),
        };
        counts.equals(6)
    }

    /// The mover pops again for a pop that was `earned` if the turn has room, or else for a try
    /// that failed. Counts either, and tells where they do.
    #[inline(always)]
    fn pop_again(&self, state: &mut State<L>, earned: Flag<L>) -> Flag<L> {
        let extra_pop = earned & state.may_pop_again();
        state.tries = (!extra_pop).then(self.tries_so_far(state));
        let pops_again = extra_pop | !state.tries.equals(0);
        state.extra = pops_again.then(state.extra + extra_pop.count());
        pops_again
    }

    /// The failed tries in a row, where the pop that led to `now` was one and not the last.
    #[inline(always)]
    fn tries_so_far(&self, now: &State<L>) -> Num<L> {
        if !now.board.on().retries {
            return now.num(0);
        }
        let failed = !(self.before.pegs[0] | now.pegs[0]).meets(now.track());
        (failed & (now.tries + 1).is_below(now.board.masks.tries)).then(now.tries + 1)
    }
}

/// A peg that lands on a warp goes on to its far end. Gives where it stays, and all that it lands on.
#[inline(always)]
fn follow_warp<L: Lanes>(state: &State<L>, landing: Bits<L>) -> (Bits<L>, Bits<L>) {
    if !state.board.on().warps {
        return (landing, landing);
    }
    let both_ends = state.with_far_ends(landing);
    (both_ends ^ (landing & state.warp_spaces()), both_ends)
}

#[inline(always)]
fn move_peg<L: Lanes>(state: &mut State<L>, from: Bits<L>, to: Bits<L>) {
    state.pegs[0] = state.pegs[0] ^ from | to;
}

/// A rival's peg on a space where the mover `landed` goes home. Gives what each rival lost.
#[inline(always)]
fn send_home<L: Lanes>(state: &mut State<L>, landed: Bits<L>) -> [Bits<L>; MAX_PLAYERS] {
    let mut captured = [state.bits(0); MAX_PLAYERS];
    for rival in state.rivals() {
        let landed = state.seen_by(rival, landed);
        captured[rival] = state.pegs[rival] & landed;
        state.pegs[rival] = state.pegs[rival] & !landed;
    }
    captured
}

/// Double Trouble earns a pop, and with `pops_again_on` so may a capture or entering the finish.
#[inline(always)]
fn move_earns_a_pop<L: Lanes>(
    state: &State<L>,
    from: Bits<L>,
    to: Bits<L>,
    captured: &[Bits<L>; MAX_PLAYERS],
) -> Flag<L> {
    let mut earning = to & state.double_trouble();
    if state.board.on().capture_pops_again {
        for rival in state.rivals() {
            earning = earning | captured[rival];
        }
    }
    if state.board.on().finish_pops_again {
        earning = earning | from.meets(state.track()).then(to & state.finish());
    }
    !earning.is_empty()
}

/// With `shield_wears_off`, a player whose turn begins loses the shield.
#[inline(always)]
fn wear_off_shield<L: Lanes>(state: &mut State<L>, turn_begins: Flag<L>) {
    if state.board.on().shield_wears_off {
        state.shield = (!(turn_begins & state.holds_shield(0))).then(state.shield);
    }
}
