//! Where things are in a picture of the board.

use maud::{Markup, html};
use trouble_engine::{Game, Seat};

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

    /// The whole picture, with its `marks` drawn over the arrows of the warps.
    pub(super) fn picture(&self, class: &str, label: &str, marks: Markup) -> Markup {
        let ends = (0..4 * self.side()).filter_map(|space| self.warp_from(space));
        html! { svg.board.(class) viewBox={ "0 0 " (SIZE) " " (SIZE) } role="img" aria-label=(label) {
            @for end in ends { (self.warp_arrow(end)) }
            (marks)
        } }
    }

    /// A space, whose colour has this `depth` from 0 to 1.
    pub(super) fn space(&self, space: usize, depth: f64) -> Markup {
        let settings = self.0.rules().settings();
        let offset = (space % self.side()) as u8;
        let is_start = self.0.seats().any(|seat| self.0.space(seat, 0) == space);
        let kind = match (is_start, settings.double_trouble.contains(&offset)) {
            (true, _) => "space start",
            (_, true) => "space double",
            _ => "space",
        };
        // A safe space is square.
        let rounding = if settings.safe_spaces.contains(&offset) { 0.1 } else { 0.5 };
        let (width, [x, y]) = (self.width(), self.middle_of(space));
        html! {
            rect class=(kind) x=(short(x - width / 2.0)) y=(short(y - width / 2.0))
                width=(short(width)) height=(short(width)) rx=(short(rounding * width))
                fill-opacity=(format!("{depth:.2}")) {}
        }
    }

    /// The place outside the track that is beside a player's start.
    pub(super) fn beside_start(&self, seat: Seat) -> [f64; 2] {
        let [x, y] = self.middle_of(self.0.space(seat, 0));
        [x, if y < SIZE / 2.0 { 8.0 } else { SIZE - 8.0 }]
    }

    /// Some words beside a player's start, and an arrow for the way that the player's pegs go.
    pub(super) fn label(&self, seat: Seat, words: &str) -> Markup {
        let heading =
            ["\u{2192}", "\u{2193}", "\u{2190}", "\u{2191}"][self.0.space(seat, 0) / self.side()];
        let [x, y] = self.beside_start(seat);
        html! { text.aside x=(format!("{x:.0}")) y=(y) { (words) " " (heading) } }
    }
}

/// A length to one decimal, which keeps a page small.
pub(super) fn short(length: f64) -> String {
    format!("{length:.1}")
}
