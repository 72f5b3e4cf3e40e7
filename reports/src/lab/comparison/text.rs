//! A comparison for a terminal.

use super::findings::agreement;
use super::{Comparison, Row};
use crate::lab::Metric;
use crate::text::{bold, bullets, columns, paragraph, seed_line};

/// Past this many rule sets, each gets a line instead of a table.
const MOST_IN_FULL: usize = 4;

/// What such a line has after the length.
const IN_BRIEF: [(&str, Metric); 4] = [
    ("seat gap", Metric::SeatGap),
    ("skill", Metric::Skill),
    ("real choices", Metric::RealChoices),
    ("longest wait", Metric::LongestWait),
];

impl Comparison {
    /// Tables and findings, for a terminal.
    pub fn to_text(&self) -> String {
        let mut parts = Vec::new();
        for players in self.player_counts() {
            match self.setup.variants.len() {
                1 => parts.push(self.alone(players)),
                _ if self.is_brief() => parts.push(self.in_brief(players)),
                all => parts.extend((1..all).map(|variant| self.against_first(players, variant))),
            }
        }
        let shown = match self.styles()[..] {
            [first, _, ..] => format!(" The figures shown are those of {first}."),
            _ => String::new(),
        };
        parts.push(paragraph(&(self.method() + &shown)));
        parts.join("\n") + &seed_line(self.setup.seed)
    }

    pub(super) fn is_brief(&self) -> bool {
        self.setup.variants.len() > MOST_IN_FULL
    }

    fn alone(&self, players: usize) -> String {
        let line = |&metric: &Metric| {
            let row = self.rows(players, 0, metric).first()?;
            Some(vec![metric.label().to_owned(), metric.with_margin(row.estimate)])
        };
        let title = format!("{}, {players} players", self.setup.variants[0].name);
        let lines = Metric::ALL.iter().filter_map(line).collect();
        format!("{}\n{}", bold(&title), columns(&["", "value"], 1, lines))
    }

    fn against_first(&self, players: usize, variant: usize) -> String {
        let line = |&metric: &Metric| {
            let rows = self.rows(players, variant, metric);
            let row = rows.first()?;
            let [before, after] = [row.before, row.estimate].map(|e| metric.with_margin(e));
            Some(vec![
                metric.label().to_owned(),
                before,
                after,
                signed_change(row),
                agreement(rows),
            ])
        };
        let [first, name] = [0, variant].map(|index| self.setup.variants[index].name.as_str());
        let header = ["", short(first, "before"), short(name, "after"), "change", "verdict"];
        format!(
            "{}\n{}\n{}",
            bold(&format!("{name} against {first}, {players} players")),
            columns(&header, 1, Metric::ALL.iter().filter_map(line).collect()),
            bullets(self.findings(players, variant)),
        )
    }

    fn in_brief(&self, players: usize) -> String {
        let measured = IN_BRIEF.iter().filter(|brief| !self.rows(players, 0, brief.1).is_empty());
        let line = |variant: usize| {
            let figure =
                |metric: Metric| metric.with_margin(self.estimate(players, variant, metric));
            let length = self.rows(players, variant, Metric::MeanMinutes);
            let mut cells = vec![self.setup.variants[variant].name.clone()];
            cells.push(figure(Metric::MeanMinutes));
            cells.push(if variant > 0 { agreement(length) } else { String::new() });
            cells.extend(measured.clone().map(|brief| figure(brief.1)));
            cells
        };
        let mut header = vec!["rules", "minutes", "against the first"];
        header.extend(measured.clone().map(|brief| brief.0));
        let table = columns(&header, 1, (0..self.setup.variants.len()).map(line).collect());
        let title = bold(&format!("{players} players"));
        format!("{title}\n{table}  The CSV and the report have every metric, with its change.\n")
    }
}

/// A name, unless it is too wide to head a column.
fn short<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    if name.chars().count() <= 16 { name } else { otherwise }
}

fn signed_change(row: &Row) -> String {
    let sign = if row.change.is_some_and(|change| change.value > 0.0) { "+" } else { "" };
    format!("{sign}{}", row.metric.with_margin(row.change))
}
