//! The charts of a page, in inline SVG.
//!
//! Everything is built with `maud`, which escapes the text that it is given. Charts place their
//! marks by percentages, so they fill any width while their text keeps its size.

mod axis;
mod board_map;
mod effects;
mod heat_map;
mod histogram;
mod intervals;
mod lines;
mod position_map;
mod ring;
mod scatter;
#[cfg(test)]
mod tests;

pub(crate) use board_map::BoardMap;
pub(crate) use effects::{EffectBar, EffectChart};
pub(crate) use heat_map::{HeatCell, HeatMap};
pub(crate) use histogram::{Distribution, HistogramChart};
pub(crate) use intervals::IntervalChart;
pub(crate) use lines::LineChart;
pub(crate) use position_map::PositionMap;
pub use position_map::picture_of;
pub(crate) use scatter::{Dot, ScatterChart};
