//! How a search stands before it has ended.

use super::Candidate;
use crate::lab::Metric;
use crate::text::{columns, grouped, paragraph};
use crate::{Cell, Table};

/// The rule sets that lead an unfinished search, best first.
#[derive(Clone, Debug, Default)]
pub struct Leaders(Vec<Candidate>);

impl FromIterator<Candidate> for Leaders {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        Self(candidates.into_iter().collect())
    }
}

impl Leaders {
    /// Their figures, for a terminal.
    pub fn to_text(&self) -> String {
        if self.0.is_empty() {
            return "No rule sets have been ranked yet.\n".to_owned();
        }
        let line = |Candidate { name, games, figures: [_, minutes, gap], .. }: &Candidate| {
            let minutes = Metric::MeanMinutes.with_margin(*minutes);
            vec![name.clone(), grouped(*games), minutes, Metric::SeatGap.with_margin(*gap)]
        };
        let lines = self.0.iter().map(line).collect();
        columns(&["leading so far", "games", "minutes", "seat gap"], 1, lines)
            + &paragraph("These games also chose them, so their figures may flatter them.")
    }

    /// Those columns of [`Tuning::to_table`](super::Tuning::to_table) that are known so far.
    pub fn to_table(&self) -> Table {
        let mut table = Table::new([&["rules", "changes", "games"], Candidate::COLUMNS].concat());
        for Candidate { name, changes, games, figures, .. } in &self.0 {
            let cells = [Cell::text(name), Cell::Count(*changes as u64), Cell::Count(*games)];
            table.push(cells.into_iter().chain(figures.iter().copied().flat_map(Cell::estimate)));
        }
        table
    }
}
