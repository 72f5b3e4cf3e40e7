//! The rule sets that a search tried.

use std::iter;

use serde_json::json;
use trouble_lab::experiment::tune::{Candidate, Figures};
use trouble_lab::metric::Metric;

use super::TuningView;
use crate::comparison::word;
use crate::document::{Columns, line, paragraph};
use crate::metric::with_margin;
use crate::text::grouped;
use crate::{Cell, Document, Table};

impl TuningView<'_> {
    /// Each candidate at each number of players, with its rule file if it has a card.
    fn rows(&self) -> impl Iterator<Item = (&Candidate, &Figures, Option<&'static str>)> {
        let files = self.cards().map(|card| Some(card.file)).chain(iter::repeat(None));
        let candidates = self.candidates.iter().zip(files);
        candidates.flat_map(|(it, file)| it.figures.iter().map(move |figures| (it, figures, file)))
    }

    /// `docs/tuning.md` describes the file.
    pub(super) fn every_candidate(&self) -> Table {
        Table::of(self.rows())
            .text("rules", |(candidate, ..)| &candidate.name)
            .count("players", |(_, it, _)| it.players as u64)
            .text("bot", |(_, it, _)| &it.bot)
            .count("changes", |(candidate, ..)| candidate.changes as u64)
            .text("status", |(candidate, ..)| word(json!(candidate.fate)))
            .column("file", |(.., file)| file.map_or(Cell::Empty, Cell::text))
            .count("games", |(_, it, _)| it.games)
            .estimate(["mean_pops", "mean_pops_low", "mean_pops_high"], |row| row.1.pops)
            .estimate(["mean_minutes", "mean_minutes_low", "mean_minutes_high"], |row| {
                row.1.minutes
            })
            .estimate(["seat_gap", "seat_gap_low", "seat_gap_high"], |row| row.1.seat_gap)
            .count("seed", |_| self.fresh.seed)
            .finish()
    }

    /// How a search stands that was stopped.
    pub(super) fn leaders(&self) -> Document {
        if self.candidates.is_empty() {
            return line("No rule sets have been ranked yet.");
        }
        Columns::of(self.rows())
            .text("leading so far", |(leader, ..)| &leader.name)
            .figure("players", |(_, it, _)| it.players)
            .figure("games", |(_, it, _)| grouped(it.games))
            .figure("minutes", |(_, it, _)| with_margin(Metric::MeanMinutes, it.minutes))
            .figure("seat gap", |(_, it, _)| with_margin(Metric::SeatGap, it.seat_gap))
            .finish()
            + paragraph("These games also chose them, so their figures may flatter them.")
    }
}
