//! A picture of the board, with a figure on each space of the track.

use maud::{Markup, Render, html};
use trouble_engine::Game;

use super::heat_map::STRONGEST;
use crate::stats::Estimate;
use crate::text::Figures;

/// The picture is this wide and high, in its own units.
const SIZE: f64 = 320.0;
/// Outside the track, for the players' names.
const MARGIN: f64 = 18.0;
/// So that the shortest track leaves room for the dome.
const WIDEST_SPACE: f64 = 56.0;
const DOME: f64 = 62.0;

/// The track as a square, clockwise from player 1's start at the top left.
pub(crate) struct BoardMap<'a> {
    pub(crate) game: &'a Game,
    /// For each space. The higher it is, the deeper the colour.
    pub(crate) figures: Vec<Option<Estimate>>,
    /// What the figures count.
    pub(crate) unit: &'a str,
    /// A large line and a small one for the middle of the board.
    pub(crate) centre: [String; 2],
}

impl BoardMap<'_> {
    fn side(&self) -> usize {
        usize::from(self.game.rules().settings().track / 4)
    }

    /// From the middle of one space to that of the next.
    fn pitch(&self) -> f64 {
        (SIZE - 2.0 * MARGIN) / (self.side() + 1) as f64
    }

    fn middle_of(&self, space: usize) -> [f64; 2] {
        let (side, along) = (self.side(), space % self.side());
        let cell = [[along, 0], [side, along], [side - along, side], [0, side - along]];
        cell[space / side % 4].map(|index| MARGIN + (index as f64 + 0.5) * self.pitch())
    }

    fn warp_from(&self, space: usize) -> Option<usize> {
        self.game.rules().warp_from(space as u8).map(usize::from)
    }

    fn width(&self) -> f64 {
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

    fn space(&self, space: usize, figure: Option<Estimate>, highest: f64) -> Markup {
        let settings = self.game.rules().settings();
        let offset = (space % self.side()) as u8;
        let is_start = self.game.seats().any(|seat| self.game.space(seat, 0) == space);
        let kind = match (is_start, settings.double_trouble.contains(&offset)) {
            (true, _) => "space start",
            (_, true) => "space double",
            _ => "space",
        };
        // A safe space is square.
        let rounding = if settings.safe_spaces.contains(&offset) { 0.1 } else { 0.5 };
        let (width, [x, y]) = (self.width(), self.middle_of(space));
        let value = figure.map_or(0.0, |figure| figure.value);
        let digits = format!("{value:.*}", usize::from(highest < 10.0));
        let font = (1.4 * width / digits.len().max(2) as f64).min(12.0);
        let short = |length: f64| format!("{length:.1}");
        html! {
            g {
                @if let Some(figure) = figure {
                    @let figures = Figures::plain([figure]);
                    title {
                        "Space " (space) ": " (figures.show(figure.value)) " " (self.unit)
                        (figures.bracketed(figure))
                        @if let Some(end) = self.warp_from(space) { ". It warps to space " (end) }
                    }
                }
                rect class=(kind) x=(short(x - width / 2.0)) y=(short(y - width / 2.0))
                    width=(short(width)) height=(short(width)) rx=(short(rounding * width))
                    fill-opacity=(format!("{:.2}", STRONGEST * value / highest)) {}
                text x=(short(x)) y=(short(y)) style={ "font-size:" (short(font)) "px" } { (digits) }
            }
        }
    }
}

impl Render for BoardMap<'_> {
    fn render(&self) -> Markup {
        let values = self.figures.iter().flatten().map(|figure| figure.value);
        let highest = values.fold(f64::MIN_POSITIVE, f64::max);
        let middle = SIZE / 2.0;
        html! {
            svg.board.series-1 viewBox={ "0 0 " (SIZE) " " (SIZE) } role="img"
                aria-label={ "The board, with the " (self.unit) " on each space" } {
                @for end in (0..self.figures.len()).filter_map(|space| self.warp_from(space)) {
                    (self.warp_arrow(end))
                }
                circle.dome cx=(middle) cy=(middle) r=(DOME) {}
                text.large x=(middle) y=(middle - 8.0) { (self.centre[0]) }
                text.aside x=(middle) y=(middle + 15.0) { (self.centre[1]) }
                @for (space, &figure) in self.figures.iter().enumerate() {
                    (self.space(space, figure, highest))
                }
                @for seat in self.game.seats() {
                    @let start = self.game.space(seat, 0);
                    @let [x, y] = self.middle_of(start);
                    @let heading = ["\u{2192}", "\u{2193}", "\u{2190}", "\u{2191}"][start / self.side()];
                    text.aside x=(format!("{x:.0}")) y=(if y < middle { 8.0 } else { SIZE - 8.0 }) {
                        "Seat " (seat.to_string()) " " (heading)
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use trouble_engine::Preset;

    use super::*;

    #[test]
    fn each_end_of_a_warp_gets_an_arrow() {
        let arrows = |preset: Preset| {
            let game = &Game::new(&preset.rules(), 2).unwrap();
            let map =
                BoardMap { game, figures: vec![None; 28], unit: "", centre: Default::default() };
            map.render().into_string().matches("class=\"warp\"").count()
        };
        assert_eq!([Preset::Classic, Preset::Warp].map(arrows), [0, 4]);
    }
}
