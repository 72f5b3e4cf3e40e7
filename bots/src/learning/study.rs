//! Learning on the spot, which goes on until the weights pass an exam against each rival.

use std::sync::atomic::{AtomicU64, Ordering};

use trouble_engine::Game;

use super::exam::{self, Lead};
use super::{Budget, Learned, Network, Training, shipped};
use crate::{Bot, BotError, Expectimax};

/// The pops of each *term* of self-play, after which come the exams. The first is nearly always enough.
pub(super) const TERMS: [u64; 3] = [1_000_000, 3_000_000, 6_000_000];
/// The first term under rules that are [near](shipped::is_near) an edition.
const SHORT_TERM: u64 = 500_000;
/// Both sides in an exam search this deep, as `expectimax` does by default.
const DEPTH: usize = 1;

/// A bot that needs no learning, and that weights must match.
#[derive(Clone, Copy)]
pub(crate) struct Rival {
    pub(crate) name: &'static str,
    /// Makes one that searches so deep, if it searches at all.
    pub(crate) make: fn(&Game, usize) -> Box<dyn Bot>,
}

/// What came of learning a game.
#[derive(Clone)]
pub(super) struct Study {
    pub(super) network: Network,
    /// The worst of the exams that the last weights did not pass.
    pub(super) failed: Option<(Rival, Lead)>,
    /// The pops of all its terms.
    pub(super) pops: u64,
}

impl Study {
    /// Learns for as many of the `terms` as it takes, and adds the pops to `learned` as it goes.
    pub(super) fn of(
        game: &Game,
        terms: &[u64],
        rivals: &[Rival],
        learned: &AtomicU64,
    ) -> Result<Self, BotError> {
        let mut study = Self { network: shipped::adapted(game), failed: None, pops: 0 };
        for (seed, &pops) in (0..).zip(terms) {
            let pops =
                if seed == 0 && shipped::is_near(game) { pops.min(SHORT_TERM) } else { pops };
            study.pops += pops;
            let mut training = Training::starting_from(&study.network, seed, Budget::Pops(pops))?;
            while training.progress() < 1.0 {
                let before = training.pops();
                training.step()?;
                learned.fetch_add(training.pops() - before, Ordering::Relaxed);
            }
            study.network = training.network();
            study.failed = worst_exam(&study.network, rivals)?;
            if study.failed.is_none() {
                break;
            }
        }
        Ok(study)
    }

    /// The rival that was found to play better than the weights, if one was.
    pub(super) fn stand_in(&self) -> Option<Rival> {
        self.failed.filter(|(_, lead)| lead.is_behind()).map(|(rival, _)| rival)
    }
}

fn worst_exam(network: &Network, rivals: &[Rival]) -> Result<Option<(Rival, Lead)>, BotError> {
    let game = network.game();
    let mut pupil = Expectimax::new(game, Learned::new(game, network), DEPTH);
    let mut failures = Vec::new();
    for &rival in rivals {
        let lead = exam::lead(game, [&mut pupil, &mut *(rival.make)(game, DEPTH)])?;
        failures.extend((!lead.passes()).then_some((rival, lead)));
    }
    Ok(failures.into_iter().min_by(|(_, a), (_, b)| a.mean.total_cmp(&b.mean)))
}
