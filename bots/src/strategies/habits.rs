//! What the bots that follow a list of preferences have in common.

use trouble_engine::Game;
use trouble_engine::lanes::{Bits, Choices, Lanes, OptionSet, Policy};

use crate::features::has_spare_pegs;
use crate::{Bot, Cost, Reflex, Strategy};

/// The strategy of following the policy that `habits` gives for a game.
pub(super) fn strategy<P: Policy + Send + 'static>(
    name: &str,
    summary: &str,
    habits: impl Fn(&Game) -> P + Send + Sync + 'static,
) -> Strategy {
    Strategy::new(name, summary, move |game, _| Ok(bot(game, habits(game))))
        .with_cost(|_| Cost::Quick)
}

/// The bot that follows `habits`, unless it can win with pegs to spare.
pub(super) fn bot<P: Policy + Send>(game: &Game, habits: P) -> impl Bot + use<P> {
    Reflex(WinFirst { habits, has_spare_pegs: has_spare_pegs(game) })
}

/// With pegs to spare, a habit such as bringing pegs out would often pass over a win.
struct WinFirst<P> {
    habits: P,
    has_spare_pegs: bool,
}

impl<P: Policy> Policy for WinFirst<P> {
    #[inline(always)]
    fn prefer<L: Lanes>(&self, choices: &Choices<L>) -> OptionSet<L> {
        let usual = self.habits.prefer(choices);
        if !self.has_spare_pegs {
            return usual;
        }
        let state = choices.state();
        let needs_one_more = (state.pegs_in_finish(0) + 1).equals(state.pegs_to_win(0));
        let winning = needs_one_more.then(choices.finishing());
        winning.is_empty().select(usual, winning)
    }
}

/// The options that a warp or a slide carries back, and the swaps that help the other peg more.
#[inline(always)]
pub(super) fn losing_ground<L: Lanes>(choices: &Choices<L>) -> OptionSet<L> {
    choices.warping_back() | choices.sliding_back() | choices.swaps_giving_a_lap()
}

/// Of `options`, one that swaps or slides on, or else gets the front peg on the track farthest.
#[inline(always)]
pub(super) fn running<L: Lanes>(choices: &Choices<L>, options: OptionSet<L>) -> OptionSet<L> {
    let setbacks = choices.backward() | losing_ground(choices);
    let options = options.avoid(setbacks).prefer(choices.swaps() | choices.sliding_on());
    let front = (options.sources() & choices.state().track()).highest();
    options.prefer(choices.leaving(front)).prefer(choices.with_second_number())
}

/// The options that land on some spaces, and those that leave them.
pub(super) struct Traffic<L: Lanes> {
    pub(super) landing: OptionSet<L>,
    pub(super) leaving: OptionSet<L>,
}

impl<L: Lanes> Traffic<L> {
    #[inline(always)]
    pub(super) fn of(choices: &Choices<L>, spaces: Bits<L>) -> Self {
        Self { landing: choices.landing_on(spaces), leaving: choices.leaving(spaces) }
    }
}
