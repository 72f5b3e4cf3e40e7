//! A picture of the board, with a figure on each space of the track.

use maud::{Markup, Render, html};
use trouble_engine::Game;
use trouble_lab::stats::Estimate;

use super::heat_map::STRONGEST;
use super::ring::{Ring, SIZE, short};
use crate::text::Unit;

/// The radius of the dome that holds the die.
const DOME: f64 = 62.0;

/// The track, with each space coloured by its figure.
pub(crate) struct BoardMap<'a> {
    pub(crate) game: &'a Game,
    /// A figure for each space. The higher it is, the deeper the colour.
    pub(crate) figures: Vec<Option<Estimate>>,
    /// What the figures count.
    pub(crate) unit: &'a str,
    /// A large line and a small one for the middle of the board.
    pub(crate) centre: [String; 2],
}

impl BoardMap<'_> {
    fn space(&self, space: usize, figure: Option<Estimate>, highest: f64) -> Markup {
        let ring = Ring(self.game);
        let (width, [x, y]) = (ring.width(), ring.middle_of(space));
        let value = figure.map_or(0.0, |figure| figure.value);
        let digits = format!("{value:.*}", usize::from(highest < 10.0));
        let font = (1.4 * width / digits.len().max(2) as f64).min(12.0);
        html! {
            g {
                @if let Some(figure) = figure {
                    @let figures = Unit::Plain.precise([figure]);
                    title {
                        "Space " (space) ": " (figures.show(figure.value)) " " (self.unit)
                        (figures.bracketed(figure))
                        @if let Some(end) = ring.warp_from(space) { ". It warps to space " (end) }
                    }
                }
                (ring.space(space, STRONGEST * value / highest))
                text x=(short(x)) y=(short(y)) style={ "font-size:" (short(font)) "px" } { (digits) }
            }
        }
    }
}

impl Render for BoardMap<'_> {
    fn render(&self) -> Markup {
        let values = self.figures.iter().flatten().map(|figure| figure.value);
        let highest = values.fold(f64::MIN_POSITIVE, f64::max);
        let (ring, middle) = (Ring(self.game), SIZE / 2.0);
        let marks = html! {
            circle.dome cx=(middle) cy=(middle) r=(DOME) {}
            text.large x=(middle) y=(middle - 8.0) { (self.centre[0]) }
            text.aside x=(middle) y=(middle + 15.0) { (self.centre[1]) }
            @for (space, &it) in self.figures.iter().enumerate() { (self.space(space, it, highest)) }
            @for seat in self.game.seats() { (ring.label(seat, &format!("Seat {seat}"))) }
        };
        ring.picture("series-1", &format!("The board, with the {} on each space", self.unit), marks)
    }
}
