//! How a search stands before it has ended.

use super::candidate::{Candidate, Figures};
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
        let table = Table::of(self.0.iter().flat_map(Candidate::rows))
            .text("rules", |(leader, _)| &leader.name)
            .count("changes", |(leader, _)| leader.changes as u64);
        Figures::columns(table, |(_, it)| it).count("players", |(_, it)| it.players as u64).finish()
    }

    fn document(&self) -> Document {
        if self.0.is_empty() {
            return line("No rule sets have been ranked yet.");
        }
        Columns::of(self.0.iter().flat_map(Candidate::rows))
            .text("leading so far", |(leader, _)| &leader.name)
            .figure("players", |(_, it)| it.players)
            .figure("games", |(_, it)| grouped(it.games))
            .figure("minutes", |(_, it)| Metric::MeanMinutes.with_margin(it.minutes))
            .figure("seat gap", |(_, it)| Metric::SeatGap.with_margin(it.seat_gap))
            .finish()
            + paragraph("These games also chose them, so their figures may flatter them.")
    }
}
