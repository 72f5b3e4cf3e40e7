//! A tuning as a web page, whose cards can be printed and cut out.

use itertools::Itertools;
use maud::{Markup, html};

use super::{Card, Tuning};
use crate::describe_rules;
use crate::html::{data_table, page};
use crate::lab::Metric;

impl Tuning {
    /// The report, as one file. `command` repeats the run.
    pub fn to_html(&self, command: &str) -> String {
        let cards = self.cards().map(|(_, card)| format!("Card {}", card.letter)).collect_vec();
        let labels = [self.start_label()].into_iter().chain(cards.iter().map(String::as_str));
        let body = html! {
            h1 { (self.title()) }
            p { (self.verdict()) }
            div.rule-cards { @for (variant, card) in self.cards() { (self.card(variant, card)) } }
            h2.new-sheet { "The cards beside " (self.fresh.setup.variants[0].name) }
            (self.fresh.metric_charts(self.players(), &labels.collect_vec()))
            h2 { "Method" }
            p { (self.method()) }
            p {
                "Rule sets of the right length are ranked by the gap between their seats, with a \
                 little added for each change and for distance from the target, and some taken off \
                 for each wish. "
                a href="candidates.csv" { "candidates.csv" } " has every rule set, and "
                a href="figures.csv" { "figures.csv" } " every figure of the cards. \
                 To repeat this run:"
            }
            pre { (command) }
        };
        page(&self.title(), body)
    }

    fn card(&self, variant: usize, card: Card) -> Markup {
        let (opening, changes) = self.instructions(variant);
        let line = |metric: Metric| {
            let figure = metric.roughly(self.estimate(variant, metric));
            vec![html! { span title=(metric.meaning()) { (metric.label()) } }, html! { (figure) }]
        };
        let pace = self.fresh.setup.seconds_per_pop;
        let header = [format!("With {} players", self.players()), format!("{pace} s a pop")];
        let figures = self.metrics().into_iter().map(line).collect_vec();
        html! {
            section.card {
                h3 { (self.heading(variant, card)) }
                div {
                    p { (opening) }
                    ul { @for change in &changes { li { strong { (change) } } } }
                    @for remark in self.remarks(variant) { p { small { (remark) } } }
                    p { small { "Rule file: " a href=(card.file) { (card.file) } } }
                    details {
                        summary { "All the rules" }
                        @for section in describe_rules(&self.fresh.setup.variants[variant].rules) {
                            p { strong { (section.title) ". " } (section.rules.join(" ")) }
                        }
                    }
                }
                (data_table(&header, 1, &figures))
            }
        }
    }
}
