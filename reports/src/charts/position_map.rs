//! A picture of a position, with the option that was taken and a better one.

use maud::{Markup, Render, html};
use trouble_engine::{Game, Move, Place, Position, Seat};

use super::ring::{Ring, SIZE, short};

/// The colour of each seat.
const SERIES: [&str; 4] = ["series-4", "series-5", "series-1", "series-2"];
const SLOT_RADIUS: f64 = 9.0;

pub(crate) struct PositionMap<'a> {
    pub(crate) game: &'a Game,
    pub(crate) position: Position,
    pub(crate) taken: Move,
    pub(crate) best: Move,
}

impl PositionMap<'_> {
    /// Where a place is drawn. A finish runs from its player's corner toward the middle.
    fn middle_of(&self, seat: Seat, place: Place) -> [f64; 2] {
        let ring = Ring(self.game);
        let of_step = |step| ring.middle_of(self.game.space(seat, step));
        match place {
            Place::Home => ring.beside_start(seat),
            Place::Track(step) => of_step(step),
            Place::Finish(slot) => {
                let inward = ring.width() / 3.0 + 1.6 * SLOT_RADIUS * f64::from(slot);
                of_step(0).map(|at| at + inward.copysign(SIZE / 2.0 - at))
            }
        }
    }

    fn side(&self, seat: Seat) -> Markup {
        let (home, out): (Vec<_>, Vec<_>) =
            self.position.pegs(seat).partition(|&at| at == Place::Home);
        let shield = if self.position.shield() == Some(seat) { ", shield" } else { "" };
        html! { g class=(SERIES[seat.index()]) {
            (Ring(self.game).label(seat, &format!("{} home{shield}", home.len())))
            @for [x, y] in (1..=4).map(|slot| self.middle_of(seat, Place::Finish(slot))) {
                circle.slot cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS) {}
            }
            @for [x, y] in out.into_iter().map(|place| self.middle_of(seat, place)) {
                circle.point cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS) {}
                text.peg x=(short(x)) y=(short(y)) { (seat.to_string()) }
            }
        } }
    }

    /// A line along the peg's way, to a ring where it ends.
    fn way(&self, option: &Move, class: &str) -> Markup {
        let points: Vec<_> =
            option.path().into_iter().map(|it| self.middle_of(self.position.turn(), it)).collect();
        let line: String = points.iter().map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
        html! { @if let Some(&[x, y]) = points.last() { g class=(class) {
            polyline points=(line) {}
            circle cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS + 3.0) {}
        } } }
    }
}

impl Render for PositionMap<'_> {
    fn render(&self) -> Markup {
        let ring = Ring(self.game);
        let marks = html! {
            @for space in 0..self.game.rules().settings().track { (ring.space(space.into(), 0.06)) }
            (self.way(&self.taken, "way taken"))
            (self.way(&self.best, "way"))
            @for seat in self.game.seats() { (self.side(seat)) }
        };
        html! {
            (ring.picture("", &format!("The position {}", self.position), marks))
            p.axis-name { "The solid line is the better move, and the dotted one was played." }
        }
    }
}
