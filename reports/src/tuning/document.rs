//! A tuning for people. Each card of its page is printed on a sheet of its own.

use itertools::Itertools;
use trouble_lab::Answer;
use trouble_lab::experiment::Tune;
use trouble_lab::metric::Metric;

use super::terms::OF_ONE_PLAYER;
use super::{CANDIDATES, FIGURES, TuningView};
use crate::command::repeating;
use crate::document::Medium::{Page, Terminal};
use crate::document::{Columns, Phrase, each, gap, heading, note, paragraph, styled, title};
use crate::metric::unit;
use crate::report::how_to_repeat;
use crate::{Document, Report, Table};

/// The figures that stand side by side, besides the seats and what was wished for.
const SIDE_BY_SIDE: [Metric; 9] = [
    Metric::MeanMinutes,
    Metric::P95Minutes,
    Metric::SeatGap,
    Metric::Skill,
    Metric::BeginnerWins,
    Metric::RealChoices,
    Metric::IdlePops,
    Metric::LongestWaitTurns,
    Metric::CapturesSuffered,
];

const RANKING: &str = "\
    Rule sets that meet the target, and leave no player with more idle pops, longer waits or fewer \
    choices, are ranked by the gap between their seats, or by how far a table is from its shares. A \
    little is added for each change, for distance from the length and for each figure that another \
    style of play spoils. Some is taken off for pleasanter play and for each wish. ";

impl Report for Answer<Tune> {
    fn table(&self) -> Table {
        TuningView::of(self).every_candidate()
    }

    fn document(&self) -> Document {
        let view = TuningView::of(self);
        if self.cards.is_empty() {
            return view.leaders();
        }
        let [candidates, figures] = [CANDIDATES, FIGURES].map(Phrase::file_name);
        let files =
            candidates + " has every rule set, and " + figures + " every figure of the cards.";
        title(view.title())
            + paragraph(view.verdict())
            + gap()
            + styled("rule-cards", each(view.cards(), |card| view.card(card)))
            + each(self.fresh.player_counts(), |players| view.side_by_side(players))
            + heading("Method").except(Terminal)
            + paragraph(view.method())
            + paragraph(Phrase::from(RANKING) + files).except(Terminal)
            + each(&self.notes, note).except(Terminal)
            + how_to_repeat(view.fresh.seed, &repeating(self))
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(TuningView::of(self).shortfall())
    }
}

impl TuningView<'_> {
    /// The cards beside the rules that the search began with: as a table, or on a page as charts.
    fn side_by_side(&self, players: usize) -> Document {
        let name = self.fresh.name(0);
        let start = if name.chars().count() <= 24 { name } else { "before" };
        let wished = self.experiment.wishes.iter().map(|wish| wish.metric);
        let asked = wished.chain(self.target.requirements.iter().map(|it| it.metric));
        let seats = OF_ONE_PLAYER.into_iter().cartesian_product(0..self.fresh.table.len());
        let seats = seats.map(|(metric, seat)| metric.for_seat(seat)).chain(Metric::SEAT_WINS);
        let metrics = SIDE_BY_SIDE.into_iter().chain(seats).chain(asked).sorted().dedup();
        let metrics = metrics.filter(|&metric| !self.fresh.rows(players, 0, metric).is_empty());
        let figure =
            |variant| move |it: Metric| unit(it).roughly(self.fresh.estimate(players, variant, it));
        let mut table = Columns::of(metrics);
        table
            .text(&format!("{players} players"), |it| self.fresh.label(it))
            .figure(start, figure(0));
        for card in self.cards() {
            table.figure(card.letter, figure(card.variant));
        }
        let cards = self.cards().map(|card| format!("Card {}", card.letter)).collect_vec();
        let labels = [start].into_iter().chain(cards.iter().map(String::as_str)).collect_vec();
        let title = heading(format!("The cards beside {name}, with {players} players"));
        styled("new-sheet", title).except(Terminal)
            + table.finish().except(Page)
            + self.fresh.charts(players, &labels)
            + gap()
    }
}
