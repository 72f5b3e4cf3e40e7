//! How a search stands before it has ended.

use super::Candidate;
use crate::Metric;
use crate::document::{Columns, line, paragraph};
use crate::text::grouped;
use crate::{Document, Report, Table};

/// The rule sets that lead an unfinished search, best first.
#[derive(Clone, Debug, Default)]
pub struct Leaders(Vec<Candidate>);

impl FromIterator<Candidate> for Leaders {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        Self(candidates.into_iter().collect())
    }
}

impl Report for Leaders {
    /// Those columns of a [`Tuning`](super::Tuning) that are known so far.
    fn table(&self) -> Table {
        let table = Table::of(&self.0)
            .text("rules", |leader| &leader.name)
            .count("changes", |leader| leader.changes as u64);
        Candidate::figure_columns(table, |leader| leader).finish()
    }

    fn document(&self) -> Document {
        if self.0.is_empty() {
            return line("No rule sets have been ranked yet.");
        }
        Columns::of(&self.0)
            .text("leading so far", |leader| &leader.name)
            .figure("games", |leader| grouped(leader.games))
            .figure("minutes", |leader| Metric::MeanMinutes.with_margin(leader.figures[1]))
            .figure("seat gap", |leader| Metric::SeatGap.with_margin(leader.figures[2]))
            .finish()
            + paragraph("These games also chose them, so their figures may flatter them.")
    }
}
