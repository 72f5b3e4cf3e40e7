//! The rows of some games, as CSV or as JSON lines.

use std::fmt::{Display, Write};

use itertools::Itertools;
use serde::Serialize;
use trouble_bots::Values;
use trouble_reports::Cell;

use super::Export;
use crate::Matchup;
use crate::tally::Transcript;

const IN_MEMORY: &str = "rows of plain fields can be written to memory";

#[derive(Default)]
pub(super) struct Rows {
    pub(super) bytes: Vec<u8>,
    pub(super) count: u64,
    pub(super) games: u64,
}

/// An option of a decision.
#[derive(Default, Serialize)]
struct Row<'a> {
    rules: &'a str,
    game: u64,
    number: u32,
    seat: usize,
    bot: &'a str,
    position: String,
    pop: String,
    option: String,
    result: String,
    chosen: u8,
    won: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_chance: Option<f64>,
}

impl Rows {
    pub(super) fn header(export: &Export) -> Self {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.serialize(Row { win_chance: export.judge.as_ref().map(|_| 0.0), ..Row::default() })
            .expect(IN_MEMORY);
        let text = csv.into_inner().expect(IN_MEMORY);
        let header =
            text.split_inclusive(|&byte| byte == b'\n').next().filter(|_| !export.as_json_lines);
        Self { bytes: header.unwrap_or_default().to_vec(), ..Self::default() }
    }

    /// Those of the games from index `first` on, which begins a block.
    pub(super) fn of(export: &Export, matchup: &Matchup, first: u64, games: &[Transcript]) -> Self {
        let (mut bytes, mut count) = (Vec::new(), 0);
        if export.as_json_lines {
            for_each_row(export, matchup, first, games, &mut |row| {
                serde_json::to_writer(&mut bytes, row).expect(IN_MEMORY);
                bytes.push(b'\n');
                count += 1;
            });
        } else {
            let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(&mut bytes);
            for_each_row(export, matchup, first, games, &mut |row| {
                csv.serialize(row).expect(IN_MEMORY);
                count += 1;
            });
        }
        Self { bytes, count, games: games.len() as u64 }
    }
}

fn for_each_row(
    export: &Export,
    matchup: &Matchup,
    first: u64,
    games: &[Transcript],
    write: &mut dyn FnMut(&Row),
) {
    let Matchup { game, schedule, .. } = matchup;
    let as_text =
        |name: String| if export.as_json_lines { name } else { Cell::Text(name).to_csv() };
    let bots = matchup.bots.iter().map(|bot| as_text(bot.to_string())).collect_vec();
    let (rules, size) = (as_text(matchup.rules.clone()), schedule.block_size());
    let seatings = schedule
        .blocks_from(first / size as u64)
        .flat_map(|block| (0..size).map(move |at| schedule.entrants(block, at)));

    let mut row = Row { rules: &rules, game: first, ..Row::default() };
    for (Transcript { outcome, entries }, entrants) in games.iter().zip(seatings) {
        row.game += 1;
        for entry in entries {
            let (choice, seat) = (&entry.choice, entry.choice.position.turn());
            (row.number, row.seat) = (choice.number, seat.index() + 1);
            (row.bot, row.won) =
                (&bots[usize::from(entrants[seat.index()])], (outcome.winner == Some(seat)).into());
            set(&mut row.position, choice.position);
            set(&mut row.pop, choice.pop);
            for (index, option) in game.options(&choice.position, choice.pop).iter().enumerate() {
                set(&mut row.option, option);
                set(&mut row.result, option.result());
                row.chosen = (index == choice.option).into();
                let chance = f64::from(entry.values[index]) / f64::from(Values::WIN);
                row.win_chance = export.judge.as_ref().map(|_| (1e6 * chance).round() / 1e6);
                write(&row);
            }
        }
    }
}

/// Uses the same memory for every row.
fn set(field: &mut String, text: impl Display) {
    field.clear();
    write!(field, "{text}").expect(IN_MEMORY);
}
