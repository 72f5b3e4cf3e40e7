//! The decisions of some games, as a row for each option.
//!
//! ```
//! use trouble_lab::{Runner, experiment::Export};
//! use trouble_reports::export::{RowFormat, write};
//!
//! let mut csv = Vec::new();
//! write(&Export::new(["greedy", "random"], 10), RowFormat::Csv, &Runner::default(), &mut csv)?;
//! assert!(csv.starts_with(b"rules,game,number,seat,bot,position,pop,option,result,chosen,won\n"));
//! # Ok::<(), trouble_lab::Error>(())
//! ```

use std::fmt::{Display, Write};
use std::io;

use itertools::Itertools;
use serde::Serialize;
use trouble_bots::Values;
use trouble_lab::experiment::export::{Export, Part};
use trouble_lab::matchup::treats_seats_alike;
use trouble_lab::tally::NotedChoice;
use trouble_lab::{Error, Runner};

use crate::Cell;

/// The games from which the size of all is foretold.
const SAMPLE: u64 = 240;
const IN_MEMORY: &str = "rows of plain fields can be written to memory";
const HEADER: &str = "rules,game,number,seat,bot,position,pop,option,result,chosen,won";

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain values")]
pub enum RowFormat {
    Csv,
    JsonLines,
}

/// How much an export has. The header counts among the bytes, but is no row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "plain values")]
pub struct Size {
    pub rows: u64,
    pub bytes: u64,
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

/// Plays the games of an `export`, and writes their rows in order of rule set, game and pop.
pub fn write(
    export: &Export,
    format: RowFormat,
    runner: &Runner,
    to: &mut dyn io::Write,
) -> Result<Size, Error> {
    let (is_judged, mut size) = (export.judge.is_some(), Size::default());
    let header = format!("{HEADER}{}\n", if is_judged { ",win_chance" } else { "" });
    let mut header = (format == RowFormat::Csv).then_some(header);
    let take = |(mut bytes, rows): (Vec<u8>, u64)| {
        // The header waits for the first part, so that an export that cannot begin writes nothing.
        bytes.splice(..0, header.take().unwrap_or_default().into_bytes());
        size = Size { rows: size.rows + rows, bytes: size.bytes + bytes.len() as u64 };
        to.write_all(&bytes).map_err(|error| Error::failed(error).context("cannot write the rows"))
    };
    export.stream(runner, |part| render(&part, format, is_judged), take)?;
    Ok(size)
}

/// About how large an `export` will be, from its first games.
pub fn size(export: &Export, format: RowFormat, runner: &Runner) -> Result<Size, Error> {
    export.rule_sets()?;
    let mut sample = export.clone();
    sample.games = export.games.min(SAMPLE);
    let Size { rows, bytes } = write(&sample, format, runner, &mut io::sink())?;
    let scaled = |count: u64| (count as f64 * export.games as f64 / sample.games as f64) as u64;
    Ok(Size { rows: scaled(rows), bytes: scaled(bytes) })
}

/// Says where the bots sit, if any of the rules treat seats differently.
pub fn seating(export: &Export) -> Option<String> {
    let rule_sets = export.rule_sets().ok()?;
    let uneven = rule_sets.iter().find(|it| !treats_seats_alike(it.rules()))?.name();
    let bots_do = if export.rotate_seats { "take every seat in turn" } else { "keep their seats" };
    Some(format!("The rules {uneven} treat seats differently, and the bots {bots_do}."))
}

/// The bytes of a part's rows, and how many rows they are.
fn render(part: &Part, format: RowFormat, is_judged: bool) -> (Vec<u8>, u64) {
    let mut bytes = Vec::new();
    let rows = match format {
        RowFormat::JsonLines => for_each_row(part, is_judged, |name| name, &mut |row| {
            serde_json::to_writer(&mut bytes, row).expect(IN_MEMORY);
            bytes.push(b'\n');
        }),
        RowFormat::Csv => {
            let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(&mut bytes);
            let guard = |name| Cell::Text(name).to_csv();
            for_each_row(part, is_judged, guard, &mut |row| csv.serialize(row).expect(IN_MEMORY))
        }
    };
    (bytes, rows)
}

/// Has each row written, and counts them. Names, which users choose, go through `guard`.
fn for_each_row(
    part: &Part,
    is_judged: bool,
    guard: fn(String) -> String,
    write: &mut dyn FnMut(&Row),
) -> u64 {
    let rules = guard(part.rules.to_owned());
    let bots = part.bots.iter().map(|bot| guard(bot.to_string())).collect_vec();
    let (mut row, mut count) = (Row { rules: &rules, ..Row::default() }, 0);
    for played in &part.games {
        for NotedChoice { choice, values, .. } in played.choices {
            let seat = choice.position.turn();
            (row.game, row.number, row.seat) = (played.number, choice.number, seat.index() + 1);
            row.bot = &bots[usize::from(played.entrants[seat.index()])];
            row.won = (played.winner == Some(seat)).into();
            set(&mut row.position, choice.position);
            set(&mut row.pop, choice.pop);
            let options = part.game.options(&choice.position, choice.pop);
            for (index, option) in options.iter().enumerate() {
                set(&mut row.option, option);
                set(&mut row.result, option.result());
                row.chosen = (index == choice.option).into();
                let chance = f64::from(values[index]) / f64::from(Values::WIN);
                row.win_chance = is_judged.then(|| (1e6 * chance).round() / 1e6);
                write(&row);
                count += 1;
            }
        }
    }
    count
}

/// Uses the same memory for every row.
fn set(field: &mut String, text: impl Display) {
    field.clear();
    write!(field, "{text}").expect(IN_MEMORY);
}
