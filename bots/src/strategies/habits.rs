//! One list of preferences, of which each simple bot has some.
//!
//! They are one [`Policy`] because each policy is compiled for some forty kinds of game and
//! processor. A habit that a bot lacks costs it only a branch that is never taken.

use trouble_engine::Game;
use trouble_engine::lanes::{Bits, Choices, Lanes, OptionSet, Policy, State, each_rival};

use crate::features::{danger, has_spare_pegs, knocked_back};

/// What a bot looks for in its options, the weightiest first. Every bot brings pegs out.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// It looks for a win first. With pegs to spare, its other habits would often pass over one.
    pub(super) has_spare_pegs: bool,
    /// It backs into the finish, and takes the warps that lead on.
    pub(super) takes_short_cuts: bool,
    pub(super) captures: Captures,
    pub(super) seeks_extra_pops: bool,
    /// It takes the shield before an extra pop. While it holds it, it seeks none, and blocks the
    /// starts that opponents need.
    pub(super) hoards_shield: bool,
    pub(super) caution: Caution,
    /// With no caution, it brings a peg into the finish. A cautious bot always does.
    pub(super) finishes: bool,
    /// At the last it moves its front peg, rather than one at random.
    pub(super) runs: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Captures {
    Unnoticed,
    Any,
    /// The one that loses the other peg the most steps.
    Costliest,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Caution {
    None,
    /// It brings pegs out before it flees, and does not mind moving a peg that stays in danger.
    Some,
    /// It flees before all else, and shuns every space that is within reach.
    Great,
}

impl Habits {
    /// The habits of a bot that only brings pegs out.
    pub(super) fn fewest(game: &Game) -> Self {
        Self {
            has_spare_pegs: has_spare_pegs(game),
            takes_short_cuts: false,
            captures: Captures::Unnoticed,
            hoards_shield: false,
            seeks_extra_pops: false,
            caution: Caution::None,
            finishes: false,
            runs: false,
        }
    }

    /// Keeps out of reach, or with the shield blocks starts, while bringing pegs out and in.
    #[inline(always)]
    fn cautiously<L: Lanes>(
        &self,
        choices: &Choices<L>,
        options: OptionSet<L>,
        finishing: OptionSet<L>,
    ) -> OptionSet<L> {
        let (state, entries) = (choices.state(), choices.entries());
        let holds_shield = state.holds_shield(0);
        let starts = if self.hoards_shield { needed_starts(&state) } else { state.bits(0) };
        let spaces = holds_shield.select(starts, danger(&state));
        let (landing, leaving) = (choices.landing_on(spaces), choices.leaving(spaces));
        let fleeing = leaving & !landing;
        if self.caution == Caution::Some {
            return options
                .prefer(entries)
                .prefer(fleeing)
                .prefer(finishing)
                .avoid(landing & !leaving);
        }
        let hiding = options.prefer(fleeing).prefer(finishing).prefer(entries).avoid(landing);
        if !self.hoards_shield {
            return hiding;
        }
        // Nobody may land on the holder's pegs, so no peg can come out where one of them stands.
        let blocking = options.prefer(entries).prefer(landing).avoid(leaving).prefer(finishing);
        holds_shield.select(blocking, hiding)
    }
}

impl Policy for Habits {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let (state, finishing, mut options) = (choices.state(), choices.finishing(), choices.all());
        let losing_ground =
            choices.warping_back() | choices.sliding_back() | choices.swaps_giving_a_lap();
        if self.has_spare_pegs {
            let needs_one_more = (state.pegs_in_finish(0) + 1).equals(state.pegs_to_win(0));
            options = options.prefer(needs_one_more.then(finishing));
        }
        if self.takes_short_cuts {
            options = options.prefer(finishing & choices.backward()).avoid(losing_ground);
            options = options.prefer(choices.landing_on(state.warp_spaces()));
        }
        if self.captures != Captures::Unnoticed {
            let victims = match self.captures {
                Captures::Costliest => costliest_victims(&state, choices.landings(choices.all())),
                _ => state.rival_pegs(),
            };
            options = options.prefer(choices.landing_on(victims));
        }
        if self.seeks_extra_pops {
            let mut popping_again = choices.popping_again();
            if self.hoards_shield {
                options = options.prefer(choices.shield());
                popping_again = (!state.holds_shield(0)).then(popping_again);
            }
            options = options.prefer(popping_again);
        }
        if self.caution != Caution::None {
            options = self.cautiously(choices, options, finishing);
        } else {
            options = options.prefer(choices.entries());
            if self.finishes {
                options = options.prefer(finishing);
            }
        }
        if !self.runs {
            return options.prefer(choices.at_random());
        }
        options = options.avoid(choices.backward() | losing_ground);
        options = options.prefer(choices.swaps() | choices.sliding_on());
        let front = (options.sources() & state.track()).highest();
        options.prefer(choices.leaving(front)).prefer(choices.with_second_number())
    }
}

/// The starts of the opponents who have a peg at home.
#[inline(always)]
fn needed_starts<L: Lanes>(state: &State<L>) -> Bits<L> {
    let mut starts = state.bits(0);
    each_rival!(rival => {
        if !state.are_partners(0, rival) {
            starts = starts | state.has_peg_at_home(rival).then(state.start_of(rival));
        }
    });
    starts
}

/// Of the pegs that stand on `landings`, those that would lose the most steps.
#[inline(always)]
fn costliest_victims<L: Lanes>(state: &State<L>, landings: Bits<L>) -> Bits<L> {
    // Bit `s` stands for a loss of `s + 1` steps, which is what a peg on step `s` loses by going home.
    let mut losses = state.bits(0);
    each_rival!(rival => {
        let mut loss = state.pegs(rival) & state.seen_by(rival, landings);
        if state.has_knock_back() {
            let knocked = knocked_back(state, rival, loss);
            loss = loss ^ knocked | (!knocked.is_empty()).then(knock_back_loss(state, rival));
        }
        losses = losses | loss;
    });
    let most = losses.highest();
    let mut victims = state.bits(0);
    each_rival!(rival => {
        let mut steps = most;
        if state.has_knock_back() {
            let knocked = knocked_back(state, rival, state.track());
            steps = most & !knocked | most.meets(knock_back_loss(state, rival)).then(knocked);
        }
        victims = victims | state.seen_by_mover(rival, state.pegs(rival) & steps);
    });
    victims
}

/// The bit for the steps that a rival's peg loses by being knocked back.
#[inline(always)]
fn knock_back_loss<L: Lanes>(state: &State<L>, rival: usize) -> Bits<L> {
    (state.start() << state.knock_back(rival)) >> 1
}
