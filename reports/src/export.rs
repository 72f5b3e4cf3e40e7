//! The decisions of some games, as a row for each option.
//!
//! ```
//! use trouble_lab::{Runner, experiment::Export};
//! use trouble_reports::export::{RowFormat, write};
//!
//! let mut csv = Vec::new();
//! write(&Export::new(["greedy", "random"], 10), RowFormat::Csv, &Runner::default(), &mut csv)??;
//! assert!(csv.starts_with(b"rules,game,number,seat,bot,position,pop,option,result,chosen,won\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt::{Display, Write};
use std::io;

use itertools::Itertools;
use serde_json::Value;
use trouble_bots::Values;
use trouble_engine::TakenOption;
use trouble_lab::experiment::export::{Export, Played};
use trouble_lab::tally::NotedChoice;
use trouble_lab::{Error, Matchup, Runner};

use crate::table::{Cell, csv_line};

/// The games from which the size of all is foretold.
const SAMPLE: u64 = 240;
const IN_MEMORY: &str = "text can be written to memory";
const HEADER: &str = "rules,game,number,seat,bot,position,pop,option,result,chosen,won";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    JsonLines,
}

/// How much an export has. The header counts among the bytes, but is no row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: u64,
    pub bytes: u64,
}

/// Plays the games of an `export`, and writes their rows in order of rule set, game and pop. The
/// inner error is that of the writer.
pub fn write(
    export: &Export,
    format: RowFormat,
    runner: &Runner,
    to: &mut dyn io::Write,
) -> Result<io::Result<Size>, Error> {
    let (is_judged, mut size, mut failure) = (export.judge.is_some(), Size::default(), None);
    let header = format!("{HEADER}{}\n", if is_judged { ",win_chance" } else { "" });
    let mut header = (format == RowFormat::Csv).then_some(header);
    let take = |(mut text, rows): (String, u64)| {
        // The header waits for the first part, so that an export that cannot begin writes nothing.
        text.insert_str(0, &header.take().unwrap_or_default());
        size = Size { rows: size.rows + rows, bytes: size.bytes + text.len() as u64 };
        to.write_all(text.as_bytes()).map_err(|error| Error::failed(failure.insert(error)))
    };
    let ended = export.stream(runner, |of, games| render(of, &games, format, is_judged), take);
    failure.map_or(ended.map(|()| Ok(size)), |error| Ok(Err(error)))
}

/// About how large an `export` will be, from its first games.
pub fn size(export: &Export, format: RowFormat, runner: &Runner) -> Result<Size, Error> {
    export.checked()?;
    let mut sample = export.clone();
    sample.games = export.games.min(SAMPLE);
    let Size { rows, bytes } = write(&sample, format, runner, &mut io::sink())?.expect(IN_MEMORY);
    let scaled = |count: u64| (count as f64 * export.games as f64 / sample.games as f64) as u64;
    Ok(Size { rows: scaled(rows), bytes: scaled(bytes) })
}

/// Says where the bots sit, if any of the rules treat seats differently.
pub fn seating(export: &Export) -> Option<String> {
    let rule_sets = export.checked().ok()?.rule_sets().ok()?;
    let uneven = rule_sets.iter().find(|it| !it.rules().treats_seats_alike())?.name();
    let bots_do = if export.rotate_seats { "take every seat in turn" } else { "keep their seats" };
    Some(format!("The rules {uneven} treat seats differently, and the bots {bots_do}."))
}

/// The text of some games' rows, and how many they are. The options of a decision share the first
/// fields of their rows, so those are written once and copied.
fn render(
    matchup: &Matchup,
    games: &[Played],
    format: RowFormat,
    is_judged: bool,
) -> (String, u64) {
    let rules = format.quoted(&matchup.rules);
    let bots = matchup.bots.iter().map(|bot| format.quoted(&bot.to_string())).collect_vec();
    let (mut row, mut text, mut rows) = (Row { format, text: String::new() }, String::new(), 0);
    for played in games {
        for NotedChoice { choice, values, .. } in played.choices {
            let TakenOption { position, pop, number, option: chosen, .. } = choice;
            let seat = position.turn();
            row.text.clear();
            row.add("rules", &rules).add("game", &played.number).add("number", number);
            row.add("seat", &seat).add("bot", &bots[usize::from(played.entrants[seat.index()])]);
            let shared = row.add_notation("position", position).add_notation("pop", pop).text.len();
            for (index, option) in matchup.game.options(position, *pop).iter().enumerate() {
                row.text.truncate(shared);
                row.add_notation("option", option).add_notation("result", &option.result());
                row.add("chosen", &u8::from(index == *chosen));
                row.add("won", &u8::from(played.winners.contains(seat)));
                if is_judged {
                    let chance = f64::from(values[index]) / f64::from(Values::WIN);
                    row.add("win_chance", &Value::from((1e6 * chance).round() / 1e6));
                }
                text += &row.text;
                text += if format == RowFormat::Csv { "\n" } else { "}\n" };
                rows += 1;
            }
        }
    }
    (text, rows)
}

impl RowFormat {
    /// The field for a name, which users choose and so may hold anything.
    fn quoted(self, name: &str) -> String {
        match self {
            Self::Csv => csv_line([Cell::text(name).to_csv()]).trim_end_matches('\n').into(),
            Self::JsonLines => Value::from(name).to_string(),
        }
    }
}

struct Row {
    format: RowFormat,
    text: String,
}

impl Row {
    /// Adds a field that is a number, or has been quoted.
    fn add(&mut self, column: &str, value: &dyn Display) -> &mut Self {
        match (self.format, self.text.is_empty()) {
            (RowFormat::Csv, true) => {}
            (RowFormat::Csv, false) => self.text.push(','),
            (RowFormat::JsonLines, true) => self.text.extend(["{\"", column, "\":"]),
            (RowFormat::JsonLines, false) => self.text.extend([",\"", column, "\":"]),
        }
        write!(self.text, "{value}").expect(IN_MEMORY);
        self
    }

    /// Adds a field in the game's notation, which has commas but nothing that needs an escape.
    fn add_notation(&mut self, column: &str, value: &dyn Display) -> &mut Self {
        let start = self.add(column, &"").text.len();
        write!(self.text, "{value}").expect(IN_MEMORY);
        if self.format == RowFormat::JsonLines || self.text[start..].contains(',') {
            self.text.insert(start, '"');
            self.text.push('"');
        }
        self
    }
}
