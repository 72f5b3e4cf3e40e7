//! Figures and bots in the words of a family's table.

use trouble_lab::experiment::tune::Wish;
use trouble_lab::metric::Metric;

use crate::metric::label;
pub(super) use crate::people::kind_of_player;
use crate::text::capitalised;

/// A whole number, unless it is a small one.
pub(super) fn number(metric: Metric, figure: f64) -> String {
    let figure = if metric.is_share() { 100.0 * figure } else { figure };
    format!("{figure:.*}", usize::from(figure.abs() < 9.95)).trim_end_matches(".0").to_owned()
}

/// As in `a game takes 15 minutes, instead of 21`.
pub(super) fn claim(metric: Metric, figure: f64, before: Option<f64>) -> String {
    let (subject, unit) = match metric {
        Metric::MeanMinutes => ("a game takes about", "minutes"),
        Metric::P90Minutes => ("one game in ten takes over", "minutes"),
        Metric::P95Minutes => ("19 games in 20 end within", "minutes"),
        Metric::SeatGap => ("the best seat leads the worst by", "wins in 100"),
        Metric::Skill => ("among beginners, playing well earns an extra", "wins in 100"),
        Metric::BeginnerWins => ("a beginner among good players wins", "games in 100"),
        Metric::RealChoices => ("there is a real choice on", "pops in 100"),
        Metric::IdlePops => ("nothing moves on", "pops in 100"),
        Metric::LongestWaitTurns => ("the longest wait to get a peg out is about", "turns"),
        Metric::CapturesSuffered => ("each player is sent home", "times a game"),
        Metric::Comebacks => ("whoever is last at half-time wins", "games in 100"),
        _ => (label(metric), if metric.is_share() { "in 100" } else { "" }),
    };
    let figure = number(metric, figure);
    let unit = if figure == "1" { unit.replacen('s', "", 1) } else { unit.to_owned() };
    let before = match before.map(|before| number(metric, before)) {
        Some(before) if before == figure => ", as before".to_owned(),
        Some(before) => format!(", instead of {before}"),
        None => String::new(),
    };
    format!("{subject} {figure} {unit}").trim_end().to_owned() + &before
}

pub(super) fn wish_in_words(wish: Wish) -> String {
    wish.to_string().replace('-', " ")
}

/// With a capital and a full stop.
pub(super) fn sentence(clause: &str) -> String {
    capitalised(clause) + "."
}

#[cfg(test)]
mod tests;
