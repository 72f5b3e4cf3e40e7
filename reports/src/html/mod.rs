//! The parts of a report: a page that needs no other file, and charts in inline SVG.
//!
//! Everything is built with `maud`, which escapes the text that it is given. Charts place their
//! marks by percentages, so they fill any width while their text keeps its size.

mod axis;
mod board_map;
mod heat_map;
mod histogram;
mod intervals;
mod lines;
mod page;

pub use axis::Unit;
pub(crate) use axis::extent;
pub(crate) use board_map::BoardMap;
pub use heat_map::{HeatCell, HeatMap};
pub use histogram::HistogramChart;
pub use intervals::IntervalChart;
pub use lines::LineChart;
pub use page::{data_table, figure, page};
