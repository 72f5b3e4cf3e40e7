//! One figure against another.

use maud::{Markup, Render, html};
use trouble_lab::stats::Estimate;

use super::axis::{Axis, colour, labels_below, percent};
use crate::text::Unit;

/// A dot for each thing, with its intervals. Those that are marked are numbered in order.
pub(crate) struct ScatterChart {
    /// The name and the unit of the axis across, and of the one upward.
    pub(crate) axes: [(&'static str, Unit); 2],
    pub(crate) dots: Vec<Dot>,
}

pub(crate) struct Dot {
    pub(crate) name: String,
    pub(crate) x: Estimate,
    pub(crate) y: Estimate,
    pub(crate) is_marked: bool,
}

impl Render for ScatterChart {
    fn render(&self) -> Markup {
        let [(x_name, x_unit), (y_name, y_unit)] = self.axes;
        let across = Axis::covering(self.dots.iter().flat_map(|dot| dot.x.extent()), x_unit);
        let upward = Axis::covering(self.dots.iter().flat_map(|dot| dot.y.extent()), y_unit);
        let draw = |dot: &Dot, number: Option<u32>| {
            let [left, x, right] = dot.x.extent().map(|x| percent(across.place(x)));
            let [foot, y, top] = dot.y.extent().map(|y| percent(100.0 - upward.place(y)));
            html! { g class=(colour(if dot.is_marked { 4 } else { 6 })) {
                line.error x1=(left) x2=(right) y1=(y) y2=(y) {}
                line.error x1=(x) x2=(x) y1=(foot) y2=(top) {}
                circle.point cx=(x) cy=(y) r=(if dot.is_marked { 5 } else { 3 }) { title { (dot.name) } }
                @if let Some(number) = number { text x=(x) y=(y) dx="-7" dy="-7" text-anchor="end" { (number) } }
            } }
        };
        let (marked, others): (Vec<_>, Vec<_>) = self.dots.iter().partition(|dot| dot.is_marked);
        html! {
            div.lines {
                svg height="260" role="img" aria-label={ (y_name) " against " (x_name) } {
                    (across.grid())
                    (upward.levels())
                    @for dot in others { (draw(dot, None)) }
                    @for (number, dot) in (1..).zip(marked) { (draw(dot, Some(number))) }
                }
                (labels_below(across.ticks()))
                p.axis-name { (x_name) " across, and " (y_name.to_lowercase()) " upward" }
            }
        }
    }
}
