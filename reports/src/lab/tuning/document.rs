//! A tuning for people. Each card of its page is printed on a sheet of its own.

use std::iter;

use itertools::Itertools;

use super::Tuning;
use super::candidate::Figures;
use crate::Metric;
use crate::document::Medium::{Page, Terminal};
use crate::document::{Columns, Phrase, each, gap, heading, note, paragraph, styled, title};
use crate::report::how_to_repeat;
use crate::{Cell, Document, Report, Table};

/// The figures that stand side by side, besides the seats and what was wished for.
const FIGURES: [Metric; 9] = [
    Metric::MeanMinutes,
    Metric::P90Minutes,
    Metric::SeatGap,
    Metric::Skill,
    Metric::BeginnerWins,
    Metric::RealChoices,
    Metric::IdlePops,
    Metric::LongestWaitTurns,
    Metric::CapturesSuffered,
];

const RANKING: &str = "\
    Rule sets of the right length are ranked by the gap between their seats, or by how far a \
    table is from its shares. A little is added for each change, for distance from the target and \
    for each figure that another style of play spoils, and some is taken off for each wish. ";

impl Report for Tuning {
    /// A row for each rule set that was tried and each number of players, the cards first.
    /// `docs/house-rules.md` describes the columns.
    fn table(&self) -> Table {
        let files = self.cards().map(|(_, card)| Some(card.file)).chain(iter::repeat(None));
        let rows = self.candidates.iter().zip(files);
        let table = Table::of(rows.flat_map(|(it, file)| it.rows().map(move |row| (row, file))))
            .text("rules", |((candidate, _), _)| &candidate.name)
            .count("players", |((_, figures), _)| figures.players as u64)
            .text("bot", |((_, figures), _)| &figures.bot)
            .count("changes", |((candidate, _), _)| candidate.changes as u64)
            .text("status", |((candidate, _), _)| candidate.fate.name())
            .column("file", |(_, file)| file.map_or(Cell::Empty, Cell::text));
        Figures::columns(table, |((_, figures), _)| figures)
            .count("seed", |_| self.fresh.setup.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let [candidates, figures, _] = Self::FILES.map(Phrase::file_name);
        let files =
            candidates + " has every rule set, and " + figures + " every figure of the cards.";
        title(self.title())
            + paragraph(self.verdict())
            + gap()
            + styled("rule-cards", each(self.cards(), |(variant, card)| self.card(variant, card)))
            + each(self.player_counts(), |players| self.side_by_side(players))
            + heading("Method").except(Terminal)
            + paragraph(self.method())
            + paragraph(Phrase::from(RANKING) + files).except(Terminal)
            + each(&self.notes, note).except(Terminal)
            + how_to_repeat(self.fresh.setup.seed, self.command.as_deref())
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.shortfall())
    }
}

impl Tuning {
    /// The cards beside the rules that the search began with: as a table, or on a page as charts.
    fn side_by_side(&self, players: usize) -> Document {
        let name = self.fresh.setup.variants[0].name.as_str();
        let start = if name.chars().count() <= 24 { name } else { "before" };
        let wished = self.goal.wishes().iter().map(|wish| wish.metric());
        let metrics = FIGURES.into_iter().chain(Metric::SEAT_WINS).chain(wished).sorted().dedup();
        let metrics = metrics.filter(|&metric| !self.fresh.rows(players, 0, metric).is_empty());
        let figure =
            |variant| move |it: Metric| it.roughly(self.fresh.estimate(players, variant, it));
        let mut table = Columns::of(metrics);
        table
            .text(&format!("{players} players"), |it| self.fresh.label(it))
            .figure(start, figure(0));
        for (variant, card) in self.cards() {
            table.figure(card.letter, figure(variant));
        }
        let cards = self.cards().map(|(_, card)| format!("Card {}", card.letter)).collect_vec();
        let labels = [start].into_iter().chain(cards.iter().map(String::as_str)).collect_vec();
        let title = heading(format!("The cards beside {name}, with {players} players"));
        styled("new-sheet", title).except(Terminal)
            + table.finish().except(Page)
            + self.fresh.charts(players, &labels)
            + gap()
    }
}
