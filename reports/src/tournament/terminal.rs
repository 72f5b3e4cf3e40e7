//! The results for a terminal.

use itertools::Itertools;

use super::Results;
use super::division::Division;
use super::grids::{Entry, Grid};
use crate::text::{bold, bullets, columns, counted, seed_line};

/// A larger crosstable would not fit the screen.
const MOST_CROSSED: usize = 6;

impl Results {
    /// The standings and the findings of each division, and then the headline.
    pub fn to_text(&self) -> String {
        let divisions = self.divisions.iter().map(|division| self.division_text(division));
        format!(
            "{}\n{} Intervals are 95%.\n{}",
            divisions.format("\n"),
            bold(&self.headline()),
            seed_line(self.manifest.seed())
        )
    }

    fn division_text(&self, division: &Division) -> String {
        let title = bold(&format!("{}: {}", division.title(), counted(division.games(), "game")));
        let mut parts = vec![text_of(&self.standings(division))];
        if (3..=MOST_CROSSED).contains(&self.setup.bots.len()) {
            parts.push(text_of(&self.crosstable(division)));
        }
        parts.push(bullets(self.findings(division)));
        format!("{title}\n{}", parts.join("\n"))
    }
}

fn text_of(grid: &Grid) -> String {
    let header = grid.header.iter().map(String::as_str).collect_vec();
    let rows = grid.rows.iter().map(|row| row.iter().map(Entry::in_full).collect());
    columns(&header, 1, rows.collect())
}
