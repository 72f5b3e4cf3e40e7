//! Games to be timed.

use std::num::NonZeroUsize;

use trouble_bots::Registry;
use trouble_engine::Backend;
use trouble_sim::lab::experiment::MatchResult;
use trouble_sim::{Matchup, RuleSet, Runner};

/// A rule set for each shape that the engine compiles a kernel for: the three editions, other
/// rules on a short and on a long track, a Power Die on a short one, and rare rules on both.
pub const EVERY_KERNEL: [&str; 8] = [
    "classic",
    "2024",
    "warp",
    "classic finish=any tries=3 must_capture=true safe_spaces=[0]",
    "maedn",
    "2024 shield=optional finish=bounce tries=3 must_capture=true safe_spaces=[0]",
    "2024 warp_spaces=[6] pops_again_on=[capture] last_six_lost=true shield_wears_off=true",
    "maedn jump_in_finish=false pops_again_on=[finish]",
];

/// Some bots under some rules.
#[derive(Clone, Copy, Debug)]
pub struct Work<'a> {
    /// A preset and its changes, as in `classic pegs=2 tries=3`.
    pub rules: &'a str,
    /// As for `--bots`.
    pub bots: &'a str,
}

impl Work<'_> {
    /// The preset, and each `KEY=VALUE`.
    pub(crate) fn rule_words(&self) -> (&str, impl Iterator<Item = &str>) {
        let mut words = self.rules.split(' ');
        (words.next().unwrap_or_default(), words)
    }

    /// A function that plays so many games on one thread, and the same ones each time.
    pub fn player(&self, backend: Backend) -> impl Fn(u64) -> MatchResult + use<> {
        let (preset, changes) = self.rule_words();
        let changes = changes.filter_map(|change| change.split_once('='));
        let changes: Vec<_> = changes.map(|(k, v)| (k.parse().unwrap(), v.to_owned())).collect();
        let rules = RuleSet::load(preset).unwrap().with(&changes).unwrap();
        let registry = Registry::standard();
        let bots: Vec<_> = self.bots.split(',').map(|bot| registry.parse(bot).unwrap()).collect();
        let matchup = Matchup::new(&rules, &bots, 1).unwrap();
        let runner = Runner::default().with_threads(NonZeroUsize::MIN).with_backend(backend);
        move |games| runner.play_match(&matchup, games).unwrap()
    }
}
