//! The built-in strategies, a file for each.

mod casual;
mod expectimax;
mod greedy;
mod habits;
mod mcts;
mod people;
mod perfect;
mod random;
mod shield_hoarder;
mod thumb;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::learning::{BuiltIn, Rival};
use crate::{Cost, Expectimax, Heuristic, Strategy};

/// Weights that are learned on the spot must play at least as well as these bots.
const RIVALS: [Rival; 2] = [
    Rival { name: "greedy", make: |game, _| Box::new(habits::bot(game, greedy::Greedy)) },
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
        greedy::strategy(),
        shield_hoarder::strategy(),
        expectimax::strategy(built_in.clone()),
        mcts::strategy(),
        perfect::strategy(),
        thumb::strategy(),
        casual::strategy(built_in.clone()).with_cost(|_| Cost::Learns),
    ];
    all.extend(people::strategies(built_in));
    all
}
