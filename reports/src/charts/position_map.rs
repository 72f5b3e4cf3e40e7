//! Pictures of a position: alone, with the option that was taken and a better one, or as a game is set up.

use maud::{Markup, Render, html};
use trouble_engine::{Game, Move, Place, Position, Seat};

use super::ring::{Ring, SIZE, short};
use crate::document::{Document, chart};
use crate::story::{colour, side};

const SLOT_RADIUS: f64 = 9.0;

pub(crate) struct PositionMap<'a> {
    pub(crate) game: &'a Game,
    pub(crate) position: Position,
    pub(crate) taken: Move,
    pub(crate) best: Move,
}

/// The board before the first pop, with the name of each player beside their home.
pub(crate) struct SetUpMap<'a> {
    pub(crate) game: &'a Game,
    pub(crate) names: &'a [String],
}

/// Where a place is drawn. A finish runs from its player's corner toward the middle.
fn middle_of(game: &Game, seat: Seat, place: Place) -> [f64; 2] {
    let ring = Ring(game);
    let of_step = |step| ring.middle_of(game.space(seat, step));
    match place {
        Place::Home => ring.beside_start(seat),
        Place::Track(step) => of_step(step),
        Place::Finish(slot) => {
            let inward = ring.width() / 3.0 + 1.6 * SLOT_RADIUS * f64::from(slot);
            of_step(0).map(|at| at + inward.copysign(SIZE / 2.0 - at))
        }
    }
}

fn track(game: &Game) -> Markup {
    html! { @for space in 0..game.rules().settings().track { (Ring(game).space(space.into(), 0.06)) } }
}

/// A player's finish, their pegs that are out, and what shows their `home`, all in their colour.
fn pegs(game: &Game, position: &Position, seat: Seat, home: Markup) -> Markup {
    let out = position.pegs(seat).filter(|&at| at != Place::Home);
    html! { g class=(colour(game, seat).to_lowercase()) {
        (home)
        @for [x, y] in (1..=4).map(|slot| middle_of(game, seat, Place::Finish(slot))) {
            circle.slot cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS) {}
        }
        @for place in out { (peg(seat, middle_of(game, seat, place))) }
    } }
}

fn peg(seat: Seat, [x, y]: [f64; 2]) -> Markup {
    html! {
        circle.point cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS) {}
        text.peg x=(short(x)) y=(short(y)) { (seat.to_string()) }
    }
}

fn at_home(position: &Position, seat: Seat) -> usize {
    position.pegs(seat).filter(|&at| at == Place::Home).count()
}

fn labelled_pegs(game: &Game, position: &Position) -> Markup {
    html! { @for seat in game.seats() {
        @let shield = if position.shield() == Some(seat) { ", shield" } else { "" };
        @let words = format!("{} home{shield}", at_home(position, seat));
        (pegs(game, position, seat, Ring(game).label(seat, &words)))
    } }
}

/// A picture of a position, over its notation.
pub fn picture_of(game: &Game, position: &Position) -> Document {
    let marks = html! { (track(game)) (labelled_pegs(game, position)) };
    chart(
        html! { (Ring(game).picture("", "The board", marks)) p.axis-name { (position.to_string()) } },
    )
}

impl PositionMap<'_> {
    /// A line along the peg's way, to a ring where it ends.
    fn way(&self, option: &Move, class: &str) -> Markup {
        let points: Vec<_> = option
            .path()
            .into_iter()
            .map(|it| middle_of(self.game, self.position.turn(), it))
            .collect();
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
            (track(self.game))
            (self.way(&self.taken, "way taken"))
            (self.way(&self.best, "way"))
            (labelled_pegs(self.game, &self.position))
        };
        html! {
            (ring.picture("", &format!("The position {}", self.position), marks))
            p.axis-name { "The solid line is the better move, and the dotted one was played." }
        }
    }
}

impl SetUpMap<'_> {
    /// The pegs at home in a row from the player's corner, and the name beyond them.
    fn home(&self, seat: Seat, name: &str) -> Markup {
        /// A longer name is squeezed into its half of the picture.
        const MOST_LETTERS: usize = 12;
        let [is_left, is_top] = [[0, 3], [0, 1]].map(|it| it.contains(&side(self.game, seat)));
        let x = |inward: f64| if is_left { 20.0 + inward } else { SIZE - 20.0 - inward };
        let y = |outward: f64| if is_top { 6.0 - outward } else { SIZE - 6.0 + outward };
        html! {
            @for place in 0..at_home(&self.game.opening(), seat) {
                (peg(seat, [x(SLOT_RADIUS * (1.0 + 2.3 * place as f64)), y(0.0)]))
            }
            text.name.left[is_left] x=(x(0.0)) y=(y(24.0)) lengthAdjust="spacingAndGlyphs"
                textLength=[(name.chars().count() > MOST_LETTERS).then_some(135)] { (name) }
        }
    }
}

impl Render for SetUpMap<'_> {
    fn render(&self) -> Markup {
        let (game, opening) = (self.game, self.game.opening());
        let marks = html! {
            (track(game))
            @for (seat, name) in game.seats().zip(self.names) {
                (pegs(game, &opening, seat, self.home(seat, name)))
            }
            text.large x=(SIZE / 2.0) y=(0.25 * SIZE) { "\u{21bb}" }
        };
        html! { div.set-up { (Ring(game).picture("", "Who sits where, and where the pegs begin", marks)) } }
    }
}
