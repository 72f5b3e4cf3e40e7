//! The built-in strategies, a file for each.

mod casual;
mod expectimax;
mod greedy;
mod mcts;
mod people;
mod perfect;
mod random;
mod shield_hoarder;
mod thumb;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use trouble_engine::lanes::{Bits, Choices, Lanes, OptionSet};

use crate::learning::{BuiltIn, Rival};
use crate::{Cost, Expectimax, Heuristic, Reflex, Strategy};

/// Weights that are learned on the spot must play at least as well as these bots.
const RIVALS: [Rival; 2] = [
    Rival { name: "greedy", make: |_, _| Box::new(Reflex(greedy::Greedy)) },
    Rival {
        name: "expectimax:eval=heuristic",
        make: |game, depth| Box::new(Expectimax::new(game, Heuristic::new(game), depth)),
    },
];

/// Every built-in strategy. Those that learn add their pops of self-play to `pops_learned`.
pub(crate) fn all(pops_learned: Arc<AtomicU64>) -> Vec<Strategy> {
    let built_in = Arc::new(BuiltIn::new(&RIVALS, pops_learned));
    let mut all = vec![
        random::strategy().with_cost(|_| Cost::Quick),
        greedy::strategy().with_cost(|_| Cost::Quick),
        shield_hoarder::strategy().with_cost(|_| Cost::Quick),
        expectimax::strategy(built_in.clone()),
        mcts::strategy(),
        perfect::strategy(),
        thumb::strategy(),
        casual::strategy(built_in.clone()).with_cost(|_| Cost::Learns),
    ];
    all.extend(people::strategies(built_in));
    all
}

/// Of `options`, the one that gets the front peg on the track farthest.
#[inline(always)]
fn with_front_peg<L: Lanes>(choices: &Choices<L>, options: OptionSet<L>) -> OptionSet<L> {
    let options = options.avoid(choices.backward() | choices.warping_back());
    let front = (options.sources() & choices.state().track()).highest();
    options.prefer(choices.leaving(front)).prefer(choices.with_second_number())
}

/// The options that land on some spaces, and those that leave them.
struct Traffic<L: Lanes> {
    landing: OptionSet<L>,
    leaving: OptionSet<L>,
}

impl<L: Lanes> Traffic<L> {
    #[inline(always)]
    fn of(choices: &Choices<L>, spaces: Bits<L>) -> Self {
        Self { landing: choices.landing_on(spaces), leaving: choices.leaving(spaces) }
    }
}
