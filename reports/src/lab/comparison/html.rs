//! A comparison as a web page.

use std::cmp::Ordering;

use maud::{Markup, html};

use super::findings::agreement;
use super::{Comparison, Row};
use crate::html::{data_table, page};
use crate::lab::Metric;
use crate::stats::Estimate;
use crate::{describe_changes, describe_rules};

impl Comparison {
    /// The report, as one file. `command` repeats the run, and `notes` are what the bots said of
    /// how they play.
    pub fn to_html(&self, command: &str, notes: &[String]) -> String {
        let title = "What the rules change";
        let (first, styles) = (&self.setup.variants[0], self.styles());
        let names: Vec<&str> = self.setup.variants.iter().map(|v| v.name.as_str()).collect();
        let body = html! {
            h1 { (title) }
            p.note {
                (self.method())
                @if styles.len() > 1 { " Sentences and charts give the figures of " (styles[0]) "." }
            }
            @for note in notes { p.note { (note) } }
            @for players in self.player_counts() {
                h2 { (players) " players" }
                @if self.is_brief() {
                    (self.metric_charts(players, &names))
                    h3 { "Each rule set against " (first.name) }
                    @for variant in 1..names.len() {
                        details { summary { (names[variant]) } (self.findings_card(players, variant)) }
                    }
                } @else {
                    @for variant in 1..names.len() { (self.findings_card(players, variant)) }
                    (self.metric_charts(players, &names))
                    (self.length_and_seat_charts(players))
                }
                details {
                    summary { "Every figure of " (first.name) }
                    (self.figures_table(players, 0))
                }
            }
            h2 { "The rules of " (first.name) }
            div.panels.narrow { @for section in describe_rules(&first.rules) { div {
                h3 { (section.title) }
                ul { @for rule in &section.rules { li { (rule) } } }
            } } }
            h2 { "Method" }
            p {
                "Every rule set gets the same numbers from the die, and a change's interval comes \
                 from those paired games. A change is called higher or lower only if it stands out \
                 after Holm's correction for all the changes here; those are in bold. Metrics cover \
                 finished games. To repeat this run:"
            }
            pre { (command) }
        };
        page(title, body)
    }

    fn findings_card(&self, players: usize, variant: usize) -> Markup {
        let [first, this] = [0, variant].map(|index| &self.setup.variants[index]);
        let changes = describe_changes(&first.rules, &this.rules);
        html! {
            section.card {
                h3 { (this.name) " against " (first.name) }
                p.note { (changes.join(" ")) }
                ul { @for finding in self.findings(players, variant) { li { (finding) } } }
                details {
                    summary { "Every figure and its change, by style of play" }
                    (self.figures_table(players, variant))
                }
            }
        }
    }

    fn figures_table(&self, players: usize, variant: usize) -> Markup {
        let mut lines = Vec::new();
        for &metric in Metric::ALL {
            let rows = self.rows(players, variant, metric);
            for (index, row) in rows.iter().enumerate() {
                let label = html! { @if index == 0 {
                    span title=(metric.meaning()) { (metric.label()) }
                    @if variant > 0 { small { (agreement(rows)) } }
                } };
                let mut cells =
                    vec![label, html! { (row.bot) }, with_interval(metric, row.estimate)];
                cells.extend((variant > 0).then(|| change_cell(row)));
                lines.push(cells);
            }
        }
        let header = ["metric", "bot", "value", "change"];
        data_table(&header[..if variant > 0 { 4 } else { 3 }], 2, &lines)
    }
}

fn change_cell(row: &Row) -> Markup {
    let cell = with_interval(row.metric, row.change);
    if row.shift == Ordering::Equal {
        cell
    } else {
        html! { strong { (cell) } }
    }
}

/// A figure, with its interval in small print.
fn with_interval(metric: Metric, estimate: Option<Estimate>) -> Markup {
    let Some(estimate) = estimate else { return html! { "-" } };
    let figures = metric.figures([estimate]);
    html! {
        (figures.show(estimate.value))
        @if let Some(interval) = figures.interval(estimate) { " " small { (interval) } }
    }
}
