//! The player that a game gets by default: from shipped weights, or else from a study.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use trouble_engine::{Decision, Decisions, Frontier, Game, Position, Settings};

use super::study::{Rival, Study, TERMS};
use super::{Learned, Network, shipped, twins};
use crate::{Bot, BotError, Expectimax, Factory, Forecast, Values};

/// It must go up with any change to the weights that ship, or that house rules get.
const REVISION: u64 = 2;
/// The studies that are kept, at 256 kB each, since an experiment asks for a game many times.
const REMEMBERED: usize = 512;

/// Finds default players, and remembers the weights that it had to learn.
pub(crate) struct BuiltIn {
    rivals: &'static [Rival],
    terms: &'static [u64],
    studies: Mutex<VecDeque<Study>>,
    pops_learned: Arc<AtomicU64>,
}

impl BuiltIn {
    pub(crate) fn new(rivals: &'static [Rival], pops_learned: Arc<AtomicU64>) -> Self {
        Self { rivals, terms: &TERMS, studies: Mutex::default(), pops_learned }
    }

    /// Makes default players that search to `depth`. Their note calls them `name`.
    pub(crate) fn factory(
        &self,
        name: &str,
        game: &Game,
        depth: usize,
    ) -> Result<Factory, BotError> {
        let shipped = shipped::exact(game).map(|network| Study { network, failed: None, pops: 0 });
        let has_shipped = shipped.is_some();
        let study = shipped.map_or_else(|| self.study(game), Ok)?;
        let network = study.network.clone();
        let margin = (has_shipped && depth == 1).then(|| shipped::margin(game));
        let evaluation = move |game: &Game| {
            let mut evaluation = Learned::new(game, &network);
            evaluation.margin = margin.unwrap_or(evaluation.margin);
            evaluation
        };
        let mut factory = Expectimax::factory(evaluation, depth)
            .with_fingerprint(study.network.fingerprint())
            .with_revision(REVISION);
        if let Some(Rival { make, .. }) = study.stand_in() {
            factory =
                factory.wrapping(move |game, judge| StandIn { chooser: make(game, depth), judge });
        }
        Ok(if has_shipped { factory } else { factory.with_note(self.note(name, game, &study)) })
    }

    fn study(&self, game: &Game) -> Result<Study, BotError> {
        let game = twins::plainest(game);
        let studies = || self.studies.lock().unwrap_or_else(PoisonError::into_inner);
        let suits = |study: &&Study| {
            let learned = study.network.game();
            learned.rules() == game.rules() && learned.players() == game.players()
        };
        if let Some(study) = studies().iter().find(suits) {
            return Ok(study.clone());
        }
        let study = Study::of(&game, self.terms, self.rivals, &self.pops_learned)?;
        let mut studies = studies();
        studies.push_front(study.clone());
        studies.truncate(REMEMBERED);
        Ok(study)
    }

    fn note(&self, name: &str, game: &Game, study: &Study) -> String {
        let Some((Rival { name: rival, .. }, lead)) = study.failed else {
            let rivals = self.rivals.iter().map(|rival| rival.name).join(" or ");
            return format!(
                "{name} has no weights of its own for house rules, so under those it first learns \
                 by self-play, and checks that it plays no worse than {rivals}."
            );
        };
        let rules = game.rules().settings().changes_from(&Settings::default()).iter().join(" ");
        let (players, millions) = (game.players(), study.pops as f64 / 1e6);
        let outcome = match study.stand_in() {
            Some(_) => format!(
                "played worse than {rival}, so it plays as {rival} there, and its hints and \
                 chances are rough"
            ),
            None if !lead.most_games_ended => {
                format!("could not be checked against {rival}, since most games never end")
            }
            None => format!("could not be told apart from {rival}"),
        };
        format!(
            "With {players} players and {rules}, what {name} learned from {millions} million pops \
             of self-play {outcome}. `sim train` can learn for longer."
        )
    }
}

/// The weights that ship for `game`, or else those of one term, for when a guess will do.
pub(crate) fn rough_network(game: &Game) -> Result<Network, BotError> {
    let learn = || Study::of(&twins::plainest(game), &TERMS[..1], &[], &AtomicU64::new(0));
    shipped::exact(game).map_or_else(|| Ok(learn()?.network), Ok)
}

/// A simpler bot that chooses better than the weights do, which then only give the forecasts.
struct StandIn {
    chooser: Box<dyn Bot>,
    judge: Box<dyn Bot>,
}

impl Bot for StandIn {
    fn choose(&mut self, decision: &Decision) -> Result<usize, BotError> {
        self.chooser.choose(decision)
    }

    fn choose_batch(&mut self, decisions: &mut Decisions) -> Result<(), BotError> {
        self.chooser.choose_batch(decisions)
    }

    fn forecast(&mut self, position: &Position) -> Result<Option<Forecast>, BotError> {
        self.judge.forecast(position)
    }

    fn forecast_all(
        &mut self,
        positions: &Frontier,
        values: &mut Values,
    ) -> Result<bool, BotError> {
        self.judge.forecast_all(positions, values)
    }
}

#[cfg(test)]
mod tests;
