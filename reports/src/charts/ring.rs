//! Where things are in a picture of the board.

use maud::{Markup, html};
use trouble_engine::{Game, Seat};

use crate::board::{kinds_on, partner_of};

/// The picture is this wide and high, in its own units.
pub(super) const SIZE: f64 = 320.0;
/// The room outside the track for the players' names.
const MARGIN: f64 = 18.0;
/// Wider spaces would leave no room for the dome on the shortest track.
const WIDEST_SPACE: f64 = 56.0;

/// The track as a square, clockwise from player 1's start at the top left.
#[derive(Clone, Copy)]
pub(super) struct Ring<'a>(pub(super) &'a Game);

impl Ring<'_> {
    fn side(&self) -> usize {
        usize::from(self.0.rules().settings().track / 4)
    }

    /// The distance from the middle of one space to that of the next.
    fn pitch(&self) -> f64 {
        (SIZE - 2.0 * MARGIN) / (self.side() + 1) as f64
    }

    pub(super) fn middle_of(&self, space: usize) -> [f64; 2] {
        let (side, along) = (self.side(), space % self.side());
        let cell = [[along, 0], [side, along], [side - along, side], [0, side - along]];
        cell[space / side % 4].map(|index| MARGIN + (index as f64 + 0.5) * self.pitch())
    }

    pub(super) fn warp_from(&self, space: usize) -> Option<usize> {
        self.0.rules().warp_from(space as u8).map(usize::from)
    }

    pub(super) fn width(&self) -> f64 {
        (0.9 * self.pitch()).min(WIDEST_SPACE)
    }

    /// An arrow to a warp from the middle of the board, so that two of them join its ends.
    fn warp_arrow(&self, space: usize) -> Markup {
        let [x, y] = self.middle_of(space).map(|at| at - SIZE / 2.0);
        // It stops short of the row of spaces, which it may meet at a slant.
        let tip = x.hypot(y) * (1.0 - 0.5 * self.width() / x.abs().max(y.abs()));
        let turn =
            format!("translate({0} {0}) rotate({1:.1})", SIZE / 2.0, y.atan2(x).to_degrees());
        html! { path.warp transform=(turn) d=(format!("M0 0H{tip:.1}m-6 -4l6 4l-6 4")) {} }
    }

    /// An arrow inside the track, from where a slide begins to where it ends.
    fn slide_arrow(&self, from: usize, steps: i8) -> Markup {
        let to = (from as isize + isize::from(steps)).rem_euclid(4 * self.side() as isize);
        let inner = SIZE / 2.0 - MARGIN - self.pitch() - 2.0;
        let [[x, y], [end_x, end_y]] = [from, to as usize]
            .map(|space| self.middle_of(space).map(|at| (at - SIZE / 2.0).clamp(-inner, inner)));
        let [bend_x, bend_y] = [0.35 * (x + end_x), 0.35 * (y + end_y)];
        let turn = (end_y - bend_y).atan2(end_x - bend_x).to_degrees();
        html! { g transform={ "translate(" (SIZE / 2.0) " " (SIZE / 2.0) ")" } {
            path.slide d=(format!("M{x:.1} {y:.1}Q{bend_x:.1} {bend_y:.1} {end_x:.1} {end_y:.1}")) {}
            path.slide transform=(format!("translate({end_x:.1} {end_y:.1}) rotate({turn:.0})")) d="M-6 -4l6 4l-6 4" {}
        } }
    }

    /// The whole picture, with its `marks` drawn over the arrows, and a key to its special spaces.
    pub(super) fn picture(&self, class: &str, label: &str, marks: Markup) -> Markup {
        let ends = (0..4 * self.side()).filter_map(|space| self.warp_from(space));
        html! {
            svg.board.(class) viewBox={ "0 0 " (SIZE) " " (SIZE) } role="img" aria-label=(label) {
                @for end in ends { (self.warp_arrow(end)) }
                @for slide in &self.0.rules().settings().slides { @for side in 0..4 {
                    (self.slide_arrow(side * self.side() + usize::from(slide.offset), slide.steps))
                } }
                (marks)
            }
            p.legend.signs { @for kind in kinds_on(self.0) { span title=(kind.meaning()) {
                svg viewBox="-11 -11 22 22" aria-hidden="true" { path.sign d=(kind.picture()) {} }
                (kind.words())
            } } }
        }
    }

    /// A space, whose colour has this `depth` from 0 to 1. The signs of its kinds sit on its rim.
    pub(super) fn space(&self, space: usize, depth: f64) -> Markup {
        let is_start = self.0.seats().any(|seat| self.0.space(seat, 0) == space);
        let (width, [x, y]) = (self.width(), self.middle_of(space));
        html! {
            circle.space.start[is_start] cx=(short(x)) cy=(short(y)) r=(short(width / 2.0))
                fill-opacity=(format!("{depth:.2}")) {}
            @for (index, kind) in (0..).zip(self.0.rules().kinds_at(space as u8)) {
                @let [x, y] = [x + 0.36 * width * f64::from(1 - index), y - 0.36 * width];
                path.sign transform=(format!("translate({x:.1} {y:.1}) scale({:.2})", width / 60.0)) d=(kind.picture()) {}
            }
        }
    }

    /// Some words beside a player's start, with any partner, and an arrow for the way that the player's pegs go.
    pub(super) fn label(&self, seat: Seat, words: &str) -> Markup {
        let heading =
            ["\u{2192}", "\u{2193}", "\u{2190}", "\u{2191}"][self.0.space(seat, 0) / self.side()];
        let [x, y] = self.middle_of(self.0.space(seat, 0));
        let y = if y < SIZE / 2.0 { 8.0 } else { SIZE - 8.0 };
        html! { text.aside x=(format!("{x:.0}")) y=(y) {
            (words) @if let Some(partner) = partner_of(self.0, seat) { ", with " (partner.to_string()) } " " (heading)
        } }
    }
}

/// A length to one decimal, which keeps a page small.
pub(super) fn short(length: f64) -> String {
    format!("{length:.1}")
}
