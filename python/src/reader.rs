//! Turns the decisions of a batch into observations, with their results found on vectors.

use trouble_sim::engine::{Batch, Decisions, Frontier, Game, Origin, Pop, Position};

use crate::actions::Menu;
use crate::observation::Observations;

/// A decision that has been shown.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    /// Its place among the observations.
    pub(crate) index: usize,
    pub(crate) position: Position,
    pub(crate) pop: Pop,
    pub(crate) menu: Menu,
}

pub(crate) struct Reader {
    results: Frontier,
    by_lane: Vec<Shown>,
    track: u8,
}

impl Reader {
    pub(crate) fn new(game: &Game) -> Self {
        let (position, pop) = (game.opening(), game.pops()[0].0);
        Self {
            results: Frontier::new(game),
            by_lane: vec![Shown { index: 0, position, pop, menu: Menu::default() }; Batch::LANES],
            track: game.rules().settings().track,
        }
    }

    /// Shows each open decision at the index that `place` gives for its lane, by rising lanes.
    /// `keep` gets every result, after that index and the index of its option.
    pub(crate) fn read(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        place: impl FnMut(usize) -> usize,
        keep: impl FnMut(usize, usize, Position),
    ) {
        match decisions.game().players() {
            2 => self.read_for::<2>(decisions, observations, place, keep),
            3 => self.read_for::<3>(decisions, observations, place, keep),
            _ => self.read_for::<4>(decisions, observations, place, keep),
        }
    }

    fn read_for<const PLAYERS: usize>(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        mut place: impl FnMut(usize) -> usize,
        mut keep: impl FnMut(usize, usize, Position),
    ) {
        for lane in decisions.lanes() {
            let (index, position, pop) =
                (place(lane), decisions.position(lane), decisions.pop(lane));
            let menu = Menu::new(&position, pop, self.track, decisions.intents(lane));
            observations.show_decision(PLAYERS, index, &position, pop);
            self.by_lane[lane] = Shown { index, position, pop, menu };
        }
        self.results.fill_from(decisions);
        for at in 0..self.results.len() {
            let Origin { parent: lane, branch: option } = self.results.origin(at);
            let (shown, result) = (&self.by_lane[lane], self.results.position(at));
            let (decision, action) = ((&shown.position, shown.pop), shown.menu.action(option));
            observations.show_result(PLAYERS, shown.index, decision, (action, &result));
            keep(shown.index, option, result);
        }
    }

    /// The decision that was last read in a lane.
    pub(crate) fn shown(&self, lane: usize) -> &Shown {
        &self.by_lane[lane]
    }
}
