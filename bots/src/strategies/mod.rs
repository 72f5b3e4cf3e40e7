//! The built-in strategies.

mod casual;
mod expectimax;
mod habits;
mod mcts;
mod perfect;
mod random;
mod simple;
mod thumb;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::learning::{BuiltIn, Rival};
use crate::roles::EXPERT;
use crate::{Cost, Expectimax, Heuristic, Reflex, Strategy};

/// Weights that are learned on the spot must play at least as well as these bots.
const RIVALS: [Rival; 2] = [
    Rival { name: "greedy", make: |game, _| Box::new(Reflex(simple::greedy_habits(game))) },
    Rival {
        name: "expectimax:eval=heuristic",
        make: |game, depth| Box::new(Expectimax::new(game, Heuristic::new(game), depth)),
    },
];

/// Every built-in strategy. Those that learn add their pops of self-play to `pops_learned`.
pub(crate) fn all(pops_learned: Arc<AtomicU64>) -> Vec<Strategy> {
    let built_in = Arc::new(BuiltIn::new(&RIVALS, pops_learned));
    vec![
        random::strategy().with_cost(|_| Cost::Quick),
        simple::greedy(),
        simple::shield_hoarder(),
        expectimax::strategy(built_in.clone()),
        mcts::strategy(),
        perfect::strategy(),
        thumb::strategy(),
        casual::strategy(built_in.clone()).with_cost(|_| Cost::Learns),
        simple::small_child(),
        simple::child(),
        simple::adult(),
        expert(built_in),
    ]
}

fn expert(built_in: Arc<BuiltIn>) -> Strategy {
    let summary = "A model of an expert: judges each option's result, as expectimax:depth=0 does.";
    Strategy::shared(EXPERT, summary, move |game, _| built_in.factory(EXPERT, game, 0))
        .with_cost(|_| Cost::Learns)
}
