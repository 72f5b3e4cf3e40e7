//! Charts drawn from made-up figures.

use maud::Render;
use trouble_engine::{Game, Position, Preset};
use trouble_lab::stats::Estimate;
use trouble_lab::tally::review::Fork;

use super::axis::Axis;
use super::*;
use crate::text::Unit;

fn labels(figures: &[f64], unit: Unit) -> String {
    let axis = Axis::covering(figures.iter().copied(), unit);
    axis.ticks().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
}

#[test]
fn ticks_are_round_and_cover_the_figures() {
    assert_eq!(labels(&[0.0, 0.73], Unit::Percent), "0% 20% 40% 60% 80%");
    assert_eq!(labels(&[0.492, 0.508], Unit::Percent), "49.0% 49.5% 50.0% 50.5% 51.0%");
    assert_eq!(labels(&[-80.0, 120.0], Unit::Plain), "-100 -50 0 50 100 150");
}

#[test]
fn one_figure_or_none_still_gives_an_axis() {
    assert_eq!(labels(&[0.0], Unit::Plain), "0.0 0.1");
    assert_eq!(labels(&[f64::NAN], Unit::Percent), "0% 20% 40% 60% 80% 100%");
}

#[test]
fn a_row_is_drawn_to_scale_and_its_label_stays_text() {
    let rate = Estimate::new(0.64, Some((0.6, 0.68)));
    let drawn = IntervalChart::bars(Unit::Percent).row("<b>", 0, Some(rate)).render().0;
    // The axis ends at 80%.
    for part in ["&lt;b&gt;", r#"width="80.00%""#, r#"x1="75.00%" x2="85.00%""#, "60.0% to 68.0%"] {
        assert!(drawn.contains(part), "{part} is not in {drawn}");
    }
}

#[test]
fn each_end_of_a_warp_gets_an_arrow() {
    let arrows = |preset: Preset| {
        let game = &Game::new(&preset.rules(), 2).unwrap();
        let map = BoardMap { game, figures: vec![None; 28], unit: "", centre: Default::default() };
        map.render().into_string().matches("class=\"warp\"").count()
    };
    assert_eq!([Preset::Classic, Preset::Warp].map(arrows), [0, 4]);
}

#[test]
fn an_option_is_drawn_with_the_way_of_every_peg_that_it_moves() {
    let game = &Game::new(&Preset::Edition2024.rules(), 2).unwrap();
    let position = Position::parse("h,h,h,12/h,h,h,1", game.rules()).unwrap();
    let fork = Fork::new(game, position, "3:house".parse().unwrap());
    let drawn = PositionMap { game, names: &[], position: fork.position, option: Some((&fork, 0)) }
        .render()
        .0;
    // Red's peg captures, Yellow's goes home, and the house brings another of Red's out.
    let ways = |colour| drawn.matches(&format!("<g class=\"{colour}\"><polyline")).count();
    assert_eq!(["red", "yellow"].map(ways), [2, 1]);
    assert!((0..28).all(|step| drawn.contains(&format!(">{step}</text>"))));
}
