//! A tournament's report and its files. `docs/tournaments.md` describes them and the methods.

mod charts;
mod document;
mod files;
mod games;
mod method;
mod sentences;
mod tables;
#[cfg(test)]
mod tests;
mod why;

use trouble_lab::Answer;
use trouble_lab::experiment::Tournament;
use trouble_lab::experiment::tournament::{Division, Pair};

use crate::report::unfinished_warning;
use crate::{Document, Report, Table};
pub(crate) use files::{FILES, pages, tables};

/// A tournament's answer, with the methods that show it.
struct League<'a> {
    answer: &'a Answer<Tournament>,
    asked: &'a Tournament,
    divisions: &'a [Division],
}

impl<'a> League<'a> {
    fn of(answer: &'a Answer<Tournament>) -> Self {
        Self { answer, asked: &answer.experiment, divisions: &answer.divisions }
    }

    fn name(&self, bot: usize) -> &'a str {
        &self.answer.bots[bot]
    }
}

impl Report for Answer<Tournament> {
    fn table(&self) -> Table {
        League::of(self).win_rates()
    }

    /// It stands alone, so it links to no page of games.
    fn document(&self) -> Document {
        League::of(self).document(&[])
    }

    fn warnings(&self) -> Vec<String> {
        let cap = self.experiment.setup.max_pops;
        let warning =
            |d: &Division| unfinished_warning(&title_of(d), d.unfinished(), d.games(), cap);
        self.divisions.iter().filter_map(warning).collect()
    }
}

fn title_of(division: &Division) -> String {
    format!("{}, {} players", division.rules.name(), division.players)
}

/// A seat, counted from 1, with the partner's if there are teams.
fn seat_name(division: &Division, seat: u64) -> String {
    let in_teams = division.teams() < division.players;
    if in_teams { format!("seats {seat} and {}", seat + 2) } else { format!("seat {seat}") }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The fair share in words, unless it is a half. It is not where one bot has more seats.
fn uneven_share(pair: &Pair) -> Option<String> {
    Some(format!("fair {}", percent(pair.fair_share))).filter(|it| it != "fair 50.0%")
}
