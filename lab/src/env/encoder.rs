//! Turns the decisions of a batch into observations, with their results found on vectors.

use trouble_engine::{Batch, Decisions, Frontier, Game, Origin, Pop, Position};

use super::actions::LegalActions;
use super::bytes::FrontierBytes;
use super::observations::{Observations, Shown};

pub struct Encoder {
    results: Frontier,
    result_bytes: FrontierBytes,
    by_lane: Vec<Shown>,
}

impl Encoder {
    pub fn new(game: &Game) -> Self {
        let by_lane = vec![Shown::default(); Batch::LANES];
        Self { results: Frontier::new(game), result_bytes: FrontierBytes::new(), by_lane }
    }

    /// Shows each open decision, by rising lanes. `place` is told its lane and what it asks, and
    /// gives its index among the observations.
    pub fn show(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        place: impl FnMut(usize, &Position, Pop, LegalActions) -> usize,
    ) {
        match decisions.game().players() {
            2 => self.show_for::<2>(decisions, observations, place),
            3 => self.show_for::<3>(decisions, observations, place),
            _ => self.show_for::<4>(decisions, observations, place),
        }
    }

    fn show_for<const PLAYERS: usize>(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        mut place: impl FnMut(usize, &Position, Pop, LegalActions) -> usize,
    ) {
        for lane in decisions.lanes() {
            let (position, pop) = (decisions.position(lane), decisions.pop(lane));
            let legal =
                LegalActions::new(&position, pop, observations.track, decisions.intents(lane));
            let index = place(lane, &position, pop, legal);
            self.by_lane[lane] = observations.show_decision(PLAYERS, index, &position, pop, legal);
        }
        self.results.fill_from(decisions);
        self.results.visit(&mut self.result_bytes);
        for (at, Origin { parent: lane, branch: option }) in self.results.origins().enumerate() {
            let result = self.result_bytes.get(PLAYERS, at);
            observations.show_result(PLAYERS, &self.by_lane[lane], option, &result);
        }
    }
}
