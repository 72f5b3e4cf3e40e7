//! A picture of a position: alone, or with all that one option does.

use maud::{Markup, Render, html};
use trouble_engine::{Game, Place, Position, Seat};
use trouble_lab::tally::review::Fork;

use super::ring::{Ring, SIZE, short};
use crate::document::{Document, chart, paragraph, styled};
use crate::narration::hops;
use crate::story::{colour, side};

const SLOT_RADIUS: f64 = 9.0;
/// A longer name is squeezed into its half of the picture.
const MOST_LETTERS: usize = 12;

/// A board, with the name of each player beside their home.
pub(crate) struct PositionMap<'a> {
    pub(crate) game: &'a Game,
    pub(crate) names: &'a [String],
    pub(crate) position: Position,
    /// A decision in that position, and the index of the option to draw.
    pub(crate) option: Option<(&'a Fork<'a>, usize)>,
}

/// A picture of a position, over its notation.
pub fn picture_of(game: &Game, position: &Position) -> Document {
    let shield = |seat| if position.shield() == Some(seat) { ", shield" } else { "" };
    let names = &Vec::from_iter(game.seats().map(|it| format!("Player {it}{}", shield(it))));
    let board = chart(PositionMap { game, names, position: *position, option: None });
    styled("position", board + paragraph(position.to_string()))
}

impl PositionMap<'_> {
    /// A point beside a player's corner, so far along the edge of the board and out from it.
    fn by_corner(&self, seat: Seat, along: f64, out: f64) -> [f64; 2] {
        let [is_left, is_top] = [[0, 3], [0, 1]].map(|it| it.contains(&side(self.game, seat)));
        let from_edge = |is_near, far: f64| if is_near { far } else { SIZE - far };
        [from_edge(is_left, 20.0 + along), from_edge(is_top, 6.0 - out)]
    }

    /// Where a place is drawn. A finish runs from its player's corner toward the middle.
    fn middle_of(&self, seat: Seat, place: Place) -> [f64; 2] {
        let ring = Ring(self.game);
        let of_step = |step| ring.middle_of(self.game.space(seat, step));
        match place {
            Place::Home => self.by_corner(seat, SLOT_RADIUS, 0.0),
            Place::Track(step) => of_step(step),
            Place::Finish(slot) => {
                let inward = ring.width() / 3.0 + 1.6 * SLOT_RADIUS * f64::from(slot);
                of_step(0).map(|at| at + inward.copysign(SIZE / 2.0 - at))
            }
        }
    }

    /// A player's name, finish and pegs. Those at home stand in a row from the corner.
    fn player(&self, position: &Position, seat: Seat, name: &str) -> Markup {
        let (colour, [x, y]) = (colour(self.game, seat), self.by_corner(seat, 0.0, 24.0));
        // Among numbered spaces, a numbered peg would be taken for one.
        let mark = self.option.map_or(seat.to_string(), |_| colour[..1].to_owned());
        let pegs = (0..).zip(position.pegs(seat)).map(|(rank, place)| match place {
            Place::Home => self.by_corner(seat, SLOT_RADIUS * (1.0 + 2.3 * f64::from(rank)), 0.0),
            _ => self.middle_of(seat, place),
        });
        html! { g class=(colour.to_lowercase()) {
            text.name.left[x < SIZE / 2.0] x=(x) y=(y) lengthAdjust="spacingAndGlyphs"
                textLength=[(name.chars().count() > MOST_LETTERS).then_some(135)] { (name) }
            @for [x, y] in (1..=4).map(|slot| self.middle_of(seat, Place::Finish(slot))) {
                circle.slot cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS) {}
            }
            @for [x, y] in pegs {
                circle.point cx=(short(x)) cy=(short(y)) r=(SLOT_RADIUS) {}
                text.peg x=(short(x)) y=(short(y)) { (mark) }
            }
        } }
    }

    /// A band along the way of each peg that an option moves, to a ring where it ends. The spaces
    /// have the mover's steps, and are shaded under the pegs that end up within reach.
    fn deeds(&self, fork: &Fork, index: usize) -> Markup {
        let (game, mover) = (self.game, fork.position.turn());
        let steps = 0..game.rules().settings().track;
        html! {
            @for seat in game.seats() { @for step in steps.clone() {
                @if fork.exposed_after[index][seat] >> step & 1 == 1 { (Ring(game).space(game.space(seat, step), 0.3)) }
            } }
            @for (_, seat, path) in hops(mover, fork.options[index].effects()) {
                @let points = Vec::from_iter(path.iter().map(|&(seat, at)| self.middle_of(seat, at).map(short)));
                g class=(colour(game, seat).to_lowercase()) {
                    polyline.way points=(points.as_flattened().join(" ")) {}
                    @if let Some([x, y]) = points.last() { circle cx=(x) cy=(y) r=(SLOT_RADIUS + 3.5) {} }
                }
            }
            @for step in steps {
                @let [x, y] = self.middle_of(mover, Place::Track(step));
                text x=(short(x)) y=(short(y)) { (step) }
            }
        }
    }
}

impl Render for PositionMap<'_> {
    fn render(&self) -> Markup {
        let Self { game, position, .. } = *self;
        let marks = html! {
            @for space in 0..game.rules().settings().track { (Ring(game).space(space.into(), 0.06)) }
            @if let Some((fork, index)) = self.option { (self.deeds(fork, index)) }
            @for (seat, name) in game.seats().zip(self.names) { (self.player(&position, seat, name)) }
            text.large x=(SIZE / 2.0) y=(0.25 * SIZE) { "\u{21bb}" }
        };
        let option = self.option.map(|(fork, at)| format!(": {}", fork.options[at]));
        let label = format!("The position {position}{}", option.unwrap_or_default());
        Ring(game).picture("", &label, marks)
    }
}
