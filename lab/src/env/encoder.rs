//! Turns the decisions of a batch into observations, with their results found on vectors.

use trouble_engine::{Batch, Decisions, Frontier, Game, Origin, Pop, Position};

use super::actions::LegalActions;
use super::bytes::FrontierBytes;
use super::observations::{DecisionBytes, Observations};

/// A decision that has been shown.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    /// Its place among the observations.
    pub(super) index: usize,
    pub(super) position: Position,
    pub(super) pop: Pop,
    pub(super) legal: LegalActions,
    bytes: DecisionBytes,
}

/// Writes the observations of a batch's decisions.
pub struct Encoder {
    results: Frontier,
    result_bytes: Box<FrontierBytes>,
    by_lane: Vec<Shown>,
    track: u8,
}

impl Encoder {
    /// An encoder for batches of `game`.
    pub fn new(game: &Game) -> Self {
        let (position, pop) = (game.opening(), game.pops()[0].0);
        let (legal, bytes) = Default::default();
        Self {
            results: Frontier::new(game),
            result_bytes: FrontierBytes::boxed(),
            by_lane: vec![Shown { index: 0, position, pop, legal, bytes }; Batch::LANES],
            track: game.rules().settings().track,
        }
    }

    /// Shows each open decision at the index that `place` gives for its lane, by rising lanes.
    pub fn show(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        place: impl FnMut(usize) -> usize,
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
        mut place: impl FnMut(usize) -> usize,
    ) {
        for lane in decisions.lanes() {
            let (index, position, pop) =
                (place(lane), decisions.position(lane), decisions.pop(lane));
            let legal = LegalActions::new(&position, pop, self.track, decisions.intents(lane));
            let bytes = DecisionBytes::new(PLAYERS, &position, pop);
            observations.show_decision(PLAYERS, index, &bytes);
            self.by_lane[lane] = Shown { index, position, pop, legal, bytes };
        }
        self.results.fill_from(decisions);
        self.results.visit(&mut *self.result_bytes);
        for (at, Origin { parent: lane, branch: option }) in self.results.origins().enumerate() {
            let Shown { index, legal, bytes, .. } = &self.by_lane[lane];
            let result = (legal.action(option), &self.result_bytes.get(PLAYERS, at));
            observations.show_result(PLAYERS, *index, bytes, result);
        }
    }

    /// The actions of the decision that was last shown from a lane.
    #[inline]
    pub fn legal(&self, lane: usize) -> LegalActions {
        self.by_lane[lane].legal
    }

    pub(super) fn shown(&self, lane: usize) -> &Shown {
        &self.by_lane[lane]
    }
}
