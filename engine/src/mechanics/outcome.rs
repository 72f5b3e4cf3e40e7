//! What follows from taking an option.

use super::options::nearest_ahead;
use super::{Choices, OptionSet, State, on};
use crate::lanes::{Bits, Flag, Lanes, Num, each_rival};
use crate::{Face, MAX_PLAYERS};

/// One option taken, for each lane. Players and steps are counted from the one who took it.
pub(crate) struct Step<'a, L: Lanes> {
    /// The step that a peg left: none for an entry.
    pub(crate) from: Bits<L>,
    /// The step that its count took it to, before any slide or warp.
    pub(crate) counted_to: Bits<L>,
    /// The step that it ended on.
    pub(crate) to: Bits<L>,
    pub(crate) swaps: Flag<L>,
    /// Bit `r` is set if a peg of rival `r` came out first.
    pub(crate) freed: Num<L>,
    /// The peg of each rival that was *hit*, which is captured or swapped, in their own count.
    /// There is at most one in all.
    pub(crate) hit: [Bits<L>; MAX_PLAYERS],
    /// Where that peg stood, if there was one.
    pub(crate) hit_at: Bits<L>,
    /// Where that peg stands now, in its owner's count: nowhere if it went home.
    pub(crate) put_back: Bits<L>,
    pub(crate) house_peg: Flag<L>,
    pub(crate) earnings: Earnings<L>,
    pub(crate) wins: Flag<L>,
    /// The position that results, seen by whoever pops next.
    pub(crate) after: State<'a, L>,
}

/// What earned an extra pop, whether or not the turn had room for one. The deeds of a move are sets
/// that are not empty where they earn, since one test then does for them all.
pub(crate) struct Earnings<L: Lanes> {
    pub(crate) face: Flag<L>,
    pub(crate) six: Flag<L>,
    pub(crate) double_trouble: Bits<L>,
    pub(crate) capture: Bits<L>,
    pub(crate) finish: Bits<L>,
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
        let mut step = self.make_move(option);
        let pops_again = self.pop_again(&mut step);
        pass_the_turn(&mut step.after, pops_again | step.wins);
        step
    }

    /// Those of `options` that leave the position with the least `cost`. It is seen by the player
    /// who chose, whoever pops next.
    #[inline(always)]
    pub fn cheapest(
        &self,
        options: OptionSet<L>,
        cost: impl Fn(&State<L>) -> Num<L>,
    ) -> OptionSet<L> {
        let (mut rest, mut best) = (options.has_several().then(options), options);
        let mut least = self.before.num(i32::MAX as u32);
        while (!rest.is_empty()).any() {
            let (option, is_left) = (rest.first(), !rest.is_empty());
            let cost = cost(&self.make_move(option).after);
            let alike = best | cost.equals(least).then(option);
            best = (is_left & cost.is_below(least)).select(option, alike);
            (rest, least) = (rest.without_first(), least.min(cost));
        }
        best
    }

    /// Takes one `option`, but does not yet end the pop.
    #[inline(always)]
    fn make_move(&self, option: OptionSet<L>) -> Step<'a, L> {
        let (board, uses_face) = (self.before.board, !option.bonus.is_empty());
        let number = (uses_face & self.has_second_number()).select(self.roll.second, self.number());
        let mut step = Step::none(&self.before);

        if on!(board, OneFreesOpponents) {
            step.freed = number.equals(1).then(self.freed);
            step.after = step.after.with_freed(step.freed);
        }
        let backward = uses_face & self.shows(Face::Arrows);
        step.from = option.sources();
        step.counted_to = self.start_if_entry(option)
            | board.counted_to(
                step.from,
                number,
                backward,
                (self.before.seat, self.before.pegs[0]),
            );
        step.land(board.after_slides(step.counted_to));
        if on!(board, Swaps) {
            step.swap_instead(uses_face & self.shows(Face::Swap));
        }
        step.move_and_hit();
        if on!(board, Swaps) || on!(board, KnockBack) {
            step.put_back_the_hit_peg();
        }
        step.wins = step.after.is_won();

        let takes_shield = uses_face & self.shows(Face::Shield);
        if on!(board, PowerDie) {
            step.after.shield = takes_shield.select(board.num(1), step.after.shield);
            self.bring_out_on_house(&mut step);
        }
        self.find_earnings(&mut step, number, takes_shield);
        step
    }

    #[inline(always)]
    fn start_if_entry(&self, option: OptionSet<L>) -> Bits<L> {
        Bits::from_low(
            (option.plain.low & self.entries & 1) | (option.bonus.low & self.entries >> 1),
        )
    }

    /// On the house face, a peg at home comes out if the start is empty.
    #[inline(always)]
    fn bring_out_on_house(&self, step: &mut Step<L>) {
        // A peg that has just left home is on the start, so the earlier count will do.
        let is_ready = self.before.has_peg_at_home(0) & step.after.start_is_empty();
        step.house_peg = self.shows(Face::House) & is_ready;
        step.after.pegs[0] =
            step.after.pegs[0] | Bits::from_low(step.after.board.count(step.house_peg));
    }

    /// A six earns a pop, and so do Double Trouble and the `pop_again` face. With `pops_again_on`,
    /// so may a capture or entering the finish. A swap sets off no space and captures nothing.
    #[inline(always)]
    fn find_earnings(&self, step: &mut Step<L>, number: Num<L>, takes_shield: Flag<L>) {
        let (state, earnings) = (&self.before, &mut step.earnings);
        if on!(state.board, SixMustBeUsed) {
            earnings.six = self.is_six((takes_shield | !step.to.is_empty()).then(number));
        } else if !on!(state.board, SixEarnsNothing) {
            earnings.six = self.is_six(number);
        }
        if on!(state.board, OtherFaces) {
            earnings.face = self.shows(Face::PopAgain);
        }
        if on!(state.board, DoubleTrouble) {
            earnings.double_trouble = (!step.swaps).then(step.to & state.double_trouble());
        }
        if on!(state.board, CapturePopsAgain) {
            earnings.capture = (!step.swaps).then(any_rival(state, &step.hit));
        }
        if on!(state.board, FinishPopsAgain) {
            earnings.finish = step.from.meets(state.track()).then(step.to & state.finish());
        }
    }

    /// The mover pops again for a pop that was earned if the turn has room, or else for a try that
    /// failed. Counts either, and tells where they do. A partner who has finished does neither.
    #[inline(always)]
    fn pop_again(&self, step: &mut Step<L>) -> Flag<L> {
        let (state, Earnings { face, six, double_trouble, capture, finish }) =
            (&mut step.after, &step.earnings);
        let earned = *face | *six | !(*double_trouble | *capture | *finish).is_empty();
        let mut extra_pop = earned & state.may_pop_again();
        if state.has_teams() {
            extra_pop = extra_pop & !state.has_finished(0);
        }
        let mut pops_again = extra_pop;
        if on!(state.board, Retries) {
            let failed = !extra_pop & !(self.before.pegs[0] | state.pegs[0]).meets(state.track());
            let retries = failed
                & (state.tries + 1).is_below(state.setting_by_seat(0, &state.board.tables.tries));
            state.tries = retries.then(state.tries + 1);
            pops_again = pops_again | retries;
        }
        state.extra = pops_again.then(state.extra + state.board.count(extra_pop));
        pops_again
    }
}

impl<'a, L: Lanes> Step<'a, L> {
    /// The step in which nothing has happened yet.
    #[inline(always)]
    fn none(before: &State<'a, L>) -> Self {
        let (none, no) = (before.bits(0), before.board.flag(false));
        Self {
            from: none,
            counted_to: none,
            to: none,
            swaps: no,
            freed: before.num(0),
            hit: [none; MAX_PLAYERS],
            hit_at: none,
            put_back: none,
            house_peg: no,
            earnings: Earnings {
                face: no,
                six: no,
                double_trouble: none,
                capture: none,
                finish: none,
            },
            wins: no,
            after: *before,
        }
    }

    /// The peg lands on a `space`. If that is a warp it goes on to the far end, and hits on either.
    #[inline(always)]
    fn land(&mut self, space: Bits<L>) {
        (self.to, self.hit_at) = (space, space);
        let state = &self.after;
        if on!(state.board, Warps) {
            self.hit_at = state.with_far_ends(space);
            self.to = self.hit_at ^ (space & state.warp_spaces());
        }
    }

    /// Where it `swaps`, the peg goes to the nearest opponent's peg ahead, whatever the number.
    #[inline(always)]
    fn swap_instead(&mut self, swaps: Flag<L>) {
        let space = nearest_ahead(self.from, self.after.opponent_pegs());
        (self.to, self.hit_at) = (swaps.select(space, self.to), swaps.select(space, self.hit_at));
        self.swaps = swaps;
    }

    /// The mover's peg moves, and any rival's peg that it hits leaves the board.
    #[inline(always)]
    fn move_and_hit(&mut self) {
        let (state, landed) = (&mut self.after, self.hit_at);
        if on!(state.board, Warps) {
            self.hit_at = landed & state.rival_pegs();
        }
        state.pegs[0] = state.pegs[0] ^ self.from | self.to;
        each_rival!(rival => {
            let landed = state.seen_by(rival, landed);
            self.hit[rival] = state.pegs[rival] & landed;
            state.pegs[rival] = state.pegs[rival] & !landed;
        });
    }

    /// A swapped peg takes the space that the mover's has left. A captured one is knocked back, if
    /// it has so many steps to lose and the space there is empty and no warp.
    #[inline(always)]
    fn put_back_the_hit_peg(&mut self) {
        let (board, state) = (self.after.board, &mut self.after);
        if on!(board, KnockBack) {
            let mut steps = board.num(0);
            each_rival!(rival => {
                steps = steps | (!self.hit[rival].is_empty()).then(state.knock_back(rival));
            });
            // 0 steps stand for going home. They lead to the mover's peg or a warp, which are
            // closed.
            let closed = state.pegs[0] | state.rival_pegs() | state.warp_spaces();
            let has_room = !board.rotated_back(self.hit_at, steps).meets(closed);
            self.put_back = (has_room & !self.swaps).then(any_rival(state, &self.hit) >> steps);
        }
        each_rival!(rival => {
            let is_hit = !self.hit[rival].is_empty();
            if on!(board, Swaps) {
                self.put_back =
                    (is_hit & self.swaps).select(state.seen_by(rival, self.from), self.put_back);
            }
            state.pegs[rival] = state.pegs[rival] | is_hit.then(self.put_back);
        });
    }
}

/// The steps that any rival has among `steps`, each in their own count.
#[inline(always)]
fn any_rival<L: Lanes>(state: &State<L>, steps: &[Bits<L>; MAX_PLAYERS]) -> Bits<L> {
    let mut all = state.bits(0);
    each_rival!(rival => {
        all = all | steps[rival];
    });
    all
}

/// Except where the mover `keeps_turn`, it passes to the next player who still takes turns. With
/// `shield_wears_off`, that player loses the shield.
#[inline(always)]
fn pass_the_turn<L: Lanes>(state: &mut State<L>, keeps_turn: Flag<L>) {
    state.pass_unless(keeps_turn);
    if L::PLAYERS == 4 && on!(state.board, Teams) {
        // One player of each team may have finished.
        for _ in 0..2 {
            state.pass_unless(keeps_turn | !state.has_finished(0));
        }
    }
    if on!(state.board, ShieldWearsOff) {
        state.shield = (keeps_turn | !state.holds_shield(0)).then(state.shield);
    }
}
