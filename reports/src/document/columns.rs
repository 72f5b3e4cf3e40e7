//! A table for people, stated column by column.

use trouble_lab::stats::Estimate;

use super::{Block, Document, Phrase};
use crate::text::Unit;

/// A table for people that has a row for each of some `R`. A [`Table`](crate::Table) is for programs.
pub(crate) struct Columns<R> {
    rows: Vec<R>,
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) is_figure: bool,
    pub(super) cells: Vec<Phrase>,
}

impl<R: Copy> Columns<R> {
    pub(crate) fn of(rows: impl IntoIterator<Item = R>) -> Self {
        Self { rows: rows.into_iter().collect(), columns: Vec::new() }
    }

    /// Adds a column that is set to the left.
    pub(crate) fn text<P: Into<Phrase>>(&mut self, name: &str, cell: impl Fn(R) -> P) -> &mut Self {
        self.add(name, false, self.rows.iter().map(|&row| cell(row).into()).collect())
    }

    /// Adds a column that is set to the right.
    pub(crate) fn figure<P: Into<Phrase>>(
        &mut self,
        name: &str,
        cell: impl Fn(R) -> P,
    ) -> &mut Self {
        self.add(name, true, self.rows.iter().map(|&row| cell(row).into()).collect())
    }

    /// Adds a column of estimates, each with its interval in brief.
    pub(crate) fn estimate(
        &mut self,
        name: &str,
        unit: Unit,
        estimate: impl Fn(R) -> Option<Estimate>,
    ) -> &mut Self {
        let figures = unit.figures(self.rows.iter().filter_map(|&row| estimate(row)));
        self.figure(name, |row| {
            let interval = estimate(row).and_then(|estimate| figures.interval(estimate));
            Phrase::from(figures.value(estimate(row))).range(interval)
        })
    }

    pub(crate) fn finish(&mut self) -> Document {
        Document::of(Block::Table(std::mem::take(&mut self.columns)))
    }

    fn add(&mut self, name: &str, is_figure: bool, cells: Vec<Phrase>) -> &mut Self {
        self.columns.push(Column { name: name.to_owned(), is_figure, cells });
        self
    }
}

/// The cells of `columns`, row by row.
pub(super) fn rows(columns: &[Column]) -> impl Iterator<Item = impl Iterator<Item = &Phrase>> {
    let count = columns.first().map_or(0, |column| column.cells.len());
    (0..count).map(move |row| columns.iter().map(move |column| &column.cells[row]))
}
