//! `Position` and `Option`. Players are counted from 0, and pegs in steps from their own start.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trouble_lab::env::step_of;
use trouble_reports::picture_of;
use trouble_sim::engine::{Action, Face, Move, Place, Pop, Position, Seat};

use crate::errors::refused;
use crate::game::PyGame;

/// Where every peg is, and whose pop it is. `str` gives the usual notation.
#[pyclass(frozen, eq, hash, name = "Position", module = "trouble_sim")]
pub(crate) struct PyPosition {
    #[pyo3(get)]
    pub(crate) game: Py<PyGame>,
    pub(crate) position: Position,
}

impl PyPosition {
    pub(crate) fn new(game: &Bound<PyGame>, position: Position) -> Self {
        Self { game: game.clone().unbind(), position }
    }
}

impl PartialEq for PyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl Hash for PyPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.position.hash(state);
    }
}

#[pymethods]
impl PyPosition {
    /// Each player's pegs, by rising step. Home is -1, and the finish follows the track.
    #[getter]
    fn pegs(&self) -> Vec<Vec<i16>> {
        let track = self.game.get().track();
        let steps = |seat| self.position.pegs(seat).map(|peg| step_of(peg, track)).collect();
        Seat::all(self.position.players()).map(steps).collect()
    }

    /// Who pops next, counted from 0.
    #[getter]
    fn turn(&self) -> usize {
        self.position.turn().index()
    }

    /// The winner, or both partners of the winning team; nobody before the game is over.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        self.position.winners().iter().map(Seat::index).collect()
    }

    /// The first of the `winners`, if there are any.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.position.winner().map(Seat::index)
    }

    /// Who holds the shield, if anyone.
    #[getter]
    fn shield(&self) -> Option<usize> {
        self.position.shield().map(Seat::index)
    }

    /// The extra pops of this turn so far; always 0 where they are unlimited.
    #[getter]
    fn extra(&self) -> u8 {
        self.position.extra()
    }

    /// The failed tries in a row of this turn so far.
    #[getter]
    fn tries(&self) -> u8 {
        self.position.tries()
    }

    fn __str__(&self) -> String {
        self.position.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Position {}>", self.position)
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let page = picture_of(&self.game.get().game, &self.position).to_html();
        let text = self.game.call_method1(py, "draw", (self.__str__(),))?;
        py.import("trouble_sim._notebook")?.call_method1("framed", (page, text))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.game.getattr(py, "position")?, (self.position.to_string(),)).into_pyobject(py)
    }
}

/// A `Position` or its text. One of other rules is checked against the game's.
pub(crate) fn read_position(game: &PyGame, given: &Bound<PyAny>) -> PyResult<Position> {
    if let Ok(known) = given.cast::<PyPosition>().map(Bound::get)
        && (std::ptr::eq(known.game.get(), game) || known.game.get() == game)
    {
        return Ok(known.position);
    }
    let text = given.str()?;
    let position = Position::parse(text.to_str()?, game.game.rules()).map_err(refused)?;
    let (listed, players) = (position.players(), game.game.players());
    if listed != players {
        return Err(refused(format!(
            "`{text}` has {listed} players, and this game has {players}; \
                 make a Game with players={listed}"
        )));
    }
    Ok(position)
}

/// A position in which someone has yet to pop.
pub(crate) fn read_unfinished(game: &PyGame, given: &Bound<PyAny>) -> PyResult<Position> {
    let position = Some(read_position(game, given)?).filter(|it| it.winner().is_none());
    position
        .ok_or_else(|| refused(format!("the game is over in `{given}`; give an earlier position")))
}

/// One option of a pop, with the position that it leads to. `str` says what it does.
#[pyclass(frozen, eq, hash, name = "Option", module = "trouble_sim")]
pub(crate) struct PyOption {
    game: Py<PyGame>,
    option: Move,
    /// The position, the pop and the index that give it again.
    origin: (Position, Pop, usize),
}

impl PyOption {
    pub(crate) fn all(game: &Bound<PyGame>, position: Position, pop: Pop) -> Vec<Self> {
        let option = |(index, &option)| Self {
            game: game.clone().unbind(),
            option,
            origin: (position, pop, index),
        };
        game.get().game.options(&position, pop).iter().enumerate().map(option).collect()
    }

    fn step(&self, place: Option<Place>) -> Option<i16> {
        place.map(|place| step_of(place, self.game.get().track()))
    }
}

impl PartialEq for PyOption {
    fn eq(&self, other: &Self) -> bool {
        self.option == other.option
    }
}

impl Hash for PyOption {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.option.action(), self.option.result()).hash(state);
    }
}

#[pymethods]
impl PyOption {
    /// `"enter"`, `"forward"`, `"backward"`, `"swap"`, `"shield"` or `"stay"`.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.option.action() {
            Action::Enter => "enter",
            Action::Forward { .. } => "forward",
            Action::Backward { .. } => "backward",
            Action::Stay => "stay",
            _ => self.option.face_used().map_or("", Face::name),
        }
    }

    /// The step that its peg leaves, if one moves. Home is -1.
    #[getter]
    fn start(&self) -> Option<i16> {
        self.step(self.option.action().ends().map(|(start, _)| start))
    }

    /// The step on which its peg ends up, after any slide or warp.
    #[getter]
    fn end(&self) -> Option<i16> {
        self.step(self.option.action().ends().map(|(_, end)| end))
    }

    /// The step that its peg aims at, if a slide carries it from there.
    #[getter]
    fn slide(&self) -> Option<i16> {
        self.step(self.option.slide())
    }

    /// The number that it plays: the popped one, or what plus one or double makes of that.
    #[getter]
    fn number(&self) -> u8 {
        let (_, pop, _) = self.origin;
        pop.second_number().filter(|_| self.option.uses_second_number()).unwrap_or(pop.number())
    }

    /// Whether it adds one to the popped number.
    #[getter]
    fn adds_one(&self) -> bool {
        self.option.adds_one()
    }

    /// Whether it sends a rival's peg home, or knocks it back. A swap does neither.
    #[getter]
    fn captures(&self) -> bool {
        self.option.victim().is_some()
    }

    /// The step, in the mover's count, to which a captured peg is knocked back, unless it goes home.
    #[getter]
    fn knocked_to(&self) -> Option<i16> {
        self.step(self.option.knocked_to())
    }

    /// Whose peg it trades spaces with, if it is a swap.
    #[getter]
    fn swapped_with(&self) -> Option<usize> {
        self.option.swapped_with().map(Seat::index)
    }

    /// Whether the same player pops next.
    #[getter]
    fn pops_again(&self) -> bool {
        self.option.pops_again()
    }

    /// The position after it.
    #[getter]
    fn result(&self, py: Python) -> PyPosition {
        PyPosition::new(self.game.bind(py), self.option.result())
    }

    fn __str__(&self) -> String {
        self.option.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Option {}>", self.option)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, Self { game, origin: (position, pop, index), .. }) = (this.py(), this.get());
        let origin = (PyPosition::new(game.bind(py), *position), pop.to_string(), *index);
        (this.get_type().getattr("_restore")?, origin).into_pyobject(py)
    }

    #[staticmethod]
    fn _restore(position: &PyPosition, pop: &Bound<PyAny>, index: usize) -> PyResult<Self> {
        let game = position.game.bind(pop.py());
        let all = Self::all(game, position.position, game.get().read_pop(pop)?);
        all.into_iter().nth(index).ok_or_else(|| refused("this pickle has an unknown option"))
    }
}
