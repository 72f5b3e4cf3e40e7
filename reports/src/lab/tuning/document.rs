//! A tuning for people. The cards of its page can be printed and cut out.

use itertools::Itertools;

use super::{Candidate, Card, Tuning};
use crate::Metric;
use crate::document::Medium::{Page, Terminal};
use crate::document::{
    Columns, Phrase, card, each, folded, gap, heading, list, note, paragraph, remark, styled,
    subheading, title,
};
use crate::report::how_to_repeat;
use crate::rulebook::rules_in_brief;
use crate::{Cell, Document, Report, Table};

impl Report for Tuning {
    /// A row for each rule set that was tried, the cards first. `docs/house-rules.md` describes
    /// the columns.
    fn table(&self) -> Table {
        let files = self.cards().map(|(_, card)| Some(card.file)).chain(std::iter::repeat(None));
        let table = Table::of(self.candidates.iter().zip(files))
            .text("rules", |(candidate, _)| &candidate.name)
            .count("players", |_| self.players() as u64)
            .text("bot", |_| &self.fresh.trials[0].bot)
            .count("changes", |(candidate, _)| candidate.changes as u64)
            .text("status", |(candidate, _)| candidate.fate.name())
            .column("file", |(_, file)| file.map_or(Cell::Empty, Cell::text));
        Candidate::figure_columns(table, |(candidate, _)| candidate)
            .count("seed", |_| self.fresh.setup.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let [candidates, figures, _] = Self::FILES.map(Phrase::file_name);
        let ranking = Phrase::from(
            "Rule sets of the right length are ranked by the gap between their seats, with a \
             little added for each change and for distance from the target, and some taken off \
             for each wish. ",
        );
        let files =
            candidates + " has every rule set, and " + figures + " every figure of the cards.";
        title(self.title())
            + paragraph(self.verdict())
            + each(&self.notes, note).except(Terminal)
            + gap()
            + styled("rule-cards", each(self.cards(), |(variant, card)| self.card(variant, card)))
            + self.side_by_side()
            + heading("Method").except(Terminal)
            + paragraph(self.method())
            + paragraph(ranking + files).except(Terminal)
            + how_to_repeat(self.fresh.setup.seed, self.command.as_deref())
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.shortfall())
    }
}

impl Tuning {
    fn card(&self, variant: usize, names: Card) -> Document {
        let (title, (opening, changes)) =
            (self.heading(variant, names), self.instructions(variant));
        let rules = remark(opening) + list(changes) + each(self.remarks(variant), remark);
        let file = paragraph(Phrase::from("Rule file: ") + Phrase::file_name(names.file));
        let all = rules_in_brief(&self.fresh.setup.variants[variant].rules, &[self.players()]);
        let all = folded("All the rules", all);
        let pace = format!("{} s a pop", self.fresh.setup.seconds_per_pop);
        let figures = Columns::of(self.metrics())
            .text(&format!("With {} players", self.players()), |metric| {
                Phrase::term(metric.label(), metric.meaning())
            })
            .figure(&pace, |metric| metric.roughly(self.estimate(variant, metric)))
            .finish();
        card(
            subheading(Phrase::strong(&title).aside(Some(names.file.to_owned()))).only(Terminal)
                + subheading(title).except(Terminal)
                + styled("panel", rules + file.except(Terminal) + all)
                + figures.only(Page),
        ) + gap()
    }

    /// The cards beside the rules that the search began with: as a table, or on a page as charts.
    fn side_by_side(&self) -> Document {
        let name = self.fresh.setup.variants[0].name.as_str();
        let start = if name.chars().count() <= 24 { name } else { "before" };
        let figure = |variant| move |metric: Metric| metric.roughly(self.estimate(variant, metric));
        let mut table = Columns::of(self.metrics());
        table.text("", Metric::label).figure(start, figure(0));
        for (variant, card) in self.cards() {
            table.figure(card.letter, figure(variant));
        }
        let cards = self.cards().map(|(_, card)| format!("Card {}", card.letter)).collect_vec();
        let labels = [start].into_iter().chain(cards.iter().map(String::as_str)).collect_vec();
        styled("new-sheet", heading(format!("The cards beside {name}"))).except(Terminal)
            + table.finish().except(Page)
            + self.fresh.charts(self.players(), &labels)
            + gap()
    }
}
