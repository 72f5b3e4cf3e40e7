//! What follows from taking an option.

use super::{Choices, OptionSet, State};
use crate::lanes::{Bits, Flag, Lanes, Num};
use crate::{Face, MAX_PLAYERS, SixPopsAgain};

/// One option taken, for each lane. Players and steps are counted from the one who took it.
pub(crate) struct Step<'a, L: Lanes> {
    /// The step that a peg left: none for an entry.
    pub(crate) from: Bits<L>,
    /// The step that a peg landed on.
    pub(crate) to: Bits<L>,
    pub(crate) adds_one: Flag<L>,
    pub(crate) backward: Flag<L>,
    pub(crate) takes_shield: Flag<L>,
    /// The peg that each rival lost, in their own count.
    pub(crate) captured: [Bits<L>; MAX_PLAYERS],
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
        let on = board.on();
        let uses_face = !option.bonus.is_empty();
        let adds_one = uses_face & self.shows(Face::PlusOne);
        let backward = uses_face & self.shows(Face::Arrows);
        let takes_shield = uses_face & self.shows(Face::Shield);
        let number = adds_one.select(self.number() + 1, self.number());

        let mut state = self.before.with_freed(number.equals(1).then(self.freed));
        let from = option.sources();
        let entry = (option.plain.low & self.entries & 1) | (option.bonus.low & self.entries >> 1);
        let to = board.landing(from, number, backward, state.pegs[0]) | Bits::from_low(entry);
        state.pegs[0] = state.pegs[0] ^ from | to;
        let mut captured = [board.bits(0); MAX_PLAYERS];
        for rival in state.rivals() {
            let landing = state.seen_by(rival, to);
            captured[rival] = state.pegs[rival] & landing;
            state.pegs[rival] = state.pegs[rival] & !landing;
        }
        state.shield = takes_shield.select(board.num(1), state.shield);

        let wins = state.is_won();
        if on.power_die {
            // A peg that has just left home is on the start, so the earlier count will do.
            let is_ready = self.before.has_peg_at_home(0) & state.start_is_empty();
            let comes_out = self.shows(Face::House) & is_ready;
            state.pegs[0] = state.pegs[0] | Bits::from_low(comes_out.count());
        }

        let six_earns = match on.six_pops_again {
            SixPopsAgain::Always => number,
            SixPopsAgain::IfUsed => (takes_shield | !to.is_empty()).then(number),
            SixPopsAgain::Never => board.num(0),
        };
        let earns = six_earns.equals(6) | to.meets(state.double_trouble());
        let extra_pop = earns & state.may_pop_again();
        state.tries = (!extra_pop).then(self.tries_so_far(&state));
        let pops_again = extra_pop | !state.tries.equals(0);
        state.extra = pops_again.then(state.extra + extra_pop.count());

        let after = state.passed_unless(pops_again | wins);
        Step { from, to, adds_one, backward, takes_shield, captured, wins, after }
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
