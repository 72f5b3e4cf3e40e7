//! Results for programs: named columns, as CSV or JSON.

#[cfg(test)]
mod tests;

use serde_json::{Map, Value};
use trouble_lab::stats::Estimate;

/// So many decimals are finer than the interval of any run that can be played.
const DECIMALS: usize = 8;

/// The columns of an estimate of a win rate.
pub(crate) const WIN_RATE: [&str; 3] = ["win_rate", "ci_low", "ci_high"];

/// The columns of a win rate with the luck taken out.
pub(crate) const ADJUSTED_RATE: [&str; 3] =
    ["adjusted_rate", "adjusted_rate_low", "adjusted_rate_high"];

/// One value of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    Text(String),
    Count(u64),
    Figure(f64),
    /// Nothing could be measured: an empty field in CSV, and `null` in JSON.
    Empty,
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// The value, the lower bound and the upper bound.
    pub fn estimate(estimate: Option<Estimate>) -> [Self; 3] {
        let interval = estimate.and_then(|estimate| estimate.interval);
        [estimate.map(|e| e.value), interval.map(|i| i.0), interval.map(|i| i.1)]
            .map(|figure| figure.map_or(Self::Empty, Self::Figure))
    }

    /// Its field of CSV, before any quotes.
    pub fn to_csv(&self) -> String {
        match self {
            // The apostrophe tells a spreadsheet that this is text.
            Self::Text(text) if may_be_formula(text) => format!("'{text}"),
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Figure(figure) => rounded(*figure).map_or_else(String::new, |f| f.to_string()),
            Self::Empty => String::new(),
        }
    }

    fn to_json(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Count(count) => (*count).into(),
            Self::Figure(figure) => rounded(*figure).into(),
            Self::Empty => Value::Null,
        }
    }
}

/// Whether a spreadsheet might run `text`. Some drop what is blank or unseen at its start, and some
/// read the full-width signs of East Asian scripts as the plain ones.
fn may_be_formula(text: &str) -> bool {
    let is_unseen = |c: char| {
        c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
    };
    text.starts_with(['\t', '\r'])
        || text.trim_start_matches(is_unseen).starts_with(|c| "=+-@＝＋－＠".contains(c))
}

fn rounded(figure: f64) -> Option<f64> {
    let rounded: f64 = format!("{figure:.DECIMALS$}").parse().ok()?;
    // Adding zero turns a negative zero into a plain one.
    rounded.is_finite().then_some(rounded + 0.0)
}

/// Rows under named columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    columns: Vec<&'static str>,
    rows: Vec<Vec<Cell>>,
    is_one_answer: bool,
}

impl Table {
    /// Begins a table that has a row for each of `items`.
    pub fn of<R: Copy>(items: impl IntoIterator<Item = R>) -> TableBuilder<R> {
        let items: Vec<R> = items.into_iter().collect();
        let table = Self { rows: vec![Vec::new(); items.len()], ..Self::default() };
        TableBuilder { table, items }
    }

    /// Begins a table of one row, whose JSON is one object.
    pub(crate) fn answer<R: Copy>(item: R) -> TableBuilder<R> {
        let mut builder = Self::of([item]);
        builder.table.is_one_answer = true;
        builder
    }

    /// Adds a last column, which has `cell` in every row.
    pub fn with_column(mut self, name: &'static str, cell: Cell) -> Self {
        self.columns.push(name);
        self.rows.iter_mut().for_each(|row| row.push(cell.clone()));
        self
    }

    pub fn columns(&self) -> &[&'static str] {
        &self.columns
    }

    /// The rows, each with a cell for each column. Unlike those in CSV and JSON, figures are unrounded.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    pub fn to_csv(&self) -> String {
        let rows = self.rows.iter().map(|row| csv_line(row.iter().map(Cell::to_csv)));
        csv_line(&self.columns) + &rows.collect::<String>()
    }

    /// An array with an object for each row, or one object for a single answer, as JSON.
    /// A `seed` is followed by its `seed_text`, since many readers round a number over 2^53.
    pub fn to_json(&self) -> String {
        let object = |row: &Vec<Cell>| {
            let mut fields = Map::new();
            for (&name, cell) in self.columns.iter().zip(row) {
                fields.insert(name.to_owned(), cell.to_json());
                if name == "seed" {
                    fields.insert("seed_text".to_owned(), cell.to_csv().into());
                }
            }
            Value::Object(fields)
        };
        match &self.rows[..] {
            [row] if self.is_one_answer => format!("{:#}\n", object(row)),
            rows => format!("{:#}\n", Value::Array(rows.iter().map(object).collect())),
        }
    }
}

/// A line of CSV, with quotes where they are needed.
pub(crate) fn csv_line(fields: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(fields).expect("a line can be written to memory");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A [`Table`] that is stated column by column.
pub struct TableBuilder<R> {
    items: Vec<R>,
    table: Table,
}

impl<R: Copy> TableBuilder<R> {
    pub(crate) fn column(mut self, name: &'static str, cell: impl Fn(R) -> Cell) -> Self {
        self.table.columns.push(name);
        self.table.rows.iter_mut().zip(&self.items).for_each(|(row, &item)| row.push(cell(item)));
        self
    }

    pub fn text<T: ToString>(self, name: &'static str, text: impl Fn(R) -> T) -> Self {
        self.column(name, |item| Cell::text(text(item)))
    }

    pub fn count(self, name: &'static str, count: impl Fn(R) -> u64) -> Self {
        self.column(name, |item| Cell::Count(count(item)))
    }

    pub(crate) fn figure(self, name: &'static str, figure: impl Fn(R) -> f64) -> Self {
        self.column(name, |item| Cell::Figure(figure(item)))
    }

    /// Three columns: the value, the lower bound and the upper bound.
    pub(crate) fn estimate(
        mut self,
        names: [&'static str; 3],
        estimate: impl Fn(R) -> Option<Estimate>,
    ) -> Self {
        self.table.columns.extend(names);
        let rows = self.table.rows.iter_mut().zip(&self.items);
        rows.for_each(|(row, &item)| row.extend(Cell::estimate(estimate(item))));
        self
    }

    pub fn finish(self) -> Table {
        self.table
    }
}
