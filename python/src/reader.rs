//! Turns the decisions of a batch into observations, with their results found on vectors.

use trouble_sim::engine::{Batch, Decisions, Frontier, Game, Origin, Pop, Position};

use crate::actions::Menu;
use crate::glance::Glances;
use crate::observation::{Observations, Question};

/// A decision that has been shown.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    /// Its place among the observations.
    pub(crate) index: usize,
    pub(crate) position: Position,
    pub(crate) pop: Pop,
    pub(crate) menu: Menu,
    question: Question,
}

pub(crate) struct Reader {
    results: Frontier,
    glances: Box<Glances>,
    by_lane: Vec<Shown>,
    track: u8,
}

impl Reader {
    pub(crate) fn new(game: &Game) -> Self {
        let (position, pop) = (game.opening(), game.pops()[0].0);
        Self {
            results: Frontier::new(game),
            glances: Glances::boxed(),
            by_lane: vec![
                Shown {
                    index: 0,
                    position,
                    pop,
                    menu: Menu::default(),
                    question: Question::default()
                };
                Batch::LANES
            ],
            track: game.rules().settings().track,
        }
    }

    /// Shows each open decision at the index that `place` gives for its lane, by rising lanes.
    pub(crate) fn read(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        place: impl FnMut(usize) -> usize,
    ) {
        match decisions.game().players() {
            2 => self.read_for::<2>(decisions, observations, place),
            3 => self.read_for::<3>(decisions, observations, place),
            _ => self.read_for::<4>(decisions, observations, place),
        }
    }

    fn read_for<const PLAYERS: usize>(
        &mut self,
        decisions: &mut Decisions,
        observations: &mut Observations,
        mut place: impl FnMut(usize) -> usize,
    ) {
        for lane in decisions.lanes() {
            let (index, position, pop) =
                (place(lane), decisions.position(lane), decisions.pop(lane));
            let menu = Menu::new(&position, pop, self.track, decisions.intents(lane));
            let question = Question::new(PLAYERS, &position, pop);
            observations.show_decision(PLAYERS, index, &question);
            self.by_lane[lane] = Shown { index, position, pop, menu, question };
        }
        self.results.fill_from(decisions);
        self.results.visit(&mut *self.glances);
        for (at, Origin { parent: lane, branch: option }) in self.results.origins().enumerate() {
            let Shown { index, menu, question, .. } = &self.by_lane[lane];
            let result = (menu.action(option), &self.glances.get(PLAYERS, at));
            observations.show_result(PLAYERS, *index, question, result);
        }
    }

    /// The decision that was last read in a lane.
    pub(crate) fn shown(&self, lane: usize) -> &Shown {
        &self.by_lane[lane]
    }
}
