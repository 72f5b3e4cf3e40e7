//! A position and its options, as text.

use trouble_engine::{Game, Place, Pop, Position, Seat};

use crate::document::{Columns, gap, heading, verbatim};
use crate::{Document, Report, Table};

const CELL_WIDTH: usize = 5;

/// The track as a square, clockwise from player 1's start at the top left, with each player's
/// home and finish below it. An empty space shows its step in the count of the player to pop.
pub fn draw_board(game: &Game, position: &Position) -> String {
    let spaces = label_spaces(game, position);
    let side = spaces.len() / 4;
    let mut text = String::new();
    for row in 0..=side {
        let space_at = |column: usize| match (row, column) {
            (0, _) => Some(column),
            _ if column == side => Some(side + row),
            _ if row == side => Some(3 * side - column),
            (_, 0) => Some(4 * side - row),
            _ => None,
        };
        let cell = |column| space_at(column).map_or("", |space| spaces[space].as_str());
        let line: String =
            (0..=side).map(|column| format!("{:^CELL_WIDTH$}", cell(column))).collect();
        text += &format!(" {}\n", line.trim_end());
    }
    let players = describe_players(game, position).to_text();
    format!("{text}\n{players}\n  {}\n", legend(game, position))
}

fn label_spaces(game: &Game, position: &Position) -> Vec<String> {
    let settings = game.rules().settings();
    let mut spaces = vec![String::new(); settings.track.into()];
    for step in 0..settings.track {
        let offset = step % (settings.track / 4);
        let double_trouble = if settings.double_trouble.contains(&offset) { "*" } else { "" };
        let safe = if settings.safe_spaces.contains(&offset) { "#" } else { "" };
        let warp = if settings.warp_spaces.contains(&offset) { "@" } else { "" };
        spaces[game.space(position.turn(), step)] = format!("{step}{double_trouble}{safe}{warp}");
    }
    for seat in game.seats() {
        for peg in position.pegs(seat) {
            if let Place::Track(step) = peg {
                spaces[game.space(seat, step)] = format!("[P{seat}]");
            }
        }
    }
    spaces
}

fn describe_players(game: &Game, position: &Position) -> Document {
    let side = usize::from(game.rules().settings().track / 4);
    let corners = ["top left", "top right", "bottom right", "bottom left"];
    let slot = |seat, slot| {
        if position.pegs(seat).any(|peg| peg == Place::Finish(slot)) { "o" } else { "." }
    };
    let notes = |seat: Seat| {
        let notes = [
            (position.winner() == Some(seat), "has won"),
            (position.winner().is_none() && position.turn() == seat, "pops next"),
            (position.shield() == Some(seat), "holds the shield"),
        ];
        notes.iter().filter(|note| note.0).map(|note| note.1).collect::<Vec<_>>().join(", ")
    };
    Columns::of(game.seats())
        .text("player", |seat| format!("P{seat}"))
        .text("starts at", |seat| corners[game.space(seat, 0) / side])
        .text("home", |seat| position.pegs(seat).filter(|&peg| peg == Place::Home).count())
        .text("finish", |seat| [1, 2, 3, 4].map(|number| slot(seat, number)).join(" "))
        .text("", notes)
        .finish()
}

fn legend(game: &Game, position: &Position) -> String {
    let settings = game.rules().settings();
    let mut legend = format!("Numbers are player {}'s steps.", position.turn());
    if !settings.double_trouble.is_empty() {
        legend += " * is Double Trouble.";
    }
    if !settings.safe_spaces.is_empty() {
        legend += " # is a safe space.";
    }
    if !settings.warp_spaces.is_empty() {
        legend += " @ warps half a lap.";
    }
    legend
}

/// The board, and who pops what.
pub(crate) fn question(game: &Game, position: &Position, pop: Pop) -> Document {
    let title = heading(format!("Player {} pops {pop}", position.turn()));
    verbatim(&draw_board(game, position)) + gap() + title
}

/// The options of a pop, each with the position that it leads to.
pub struct Moves<'a>(pub &'a Game, pub Position, pub Pop);

impl Report for Moves<'_> {
    fn table(&self) -> Table {
        let Self(game, position, pop) = *self;
        Table::of(&game.options(&position, pop))
            .text("option", |option| option)
            .text("result", |option| option.result())
            .finish()
    }

    fn document(&self) -> Document {
        let Self(game, position, pop) = *self;
        question(game, &position, pop)
            + Columns::of((1..).zip(&game.options(&position, pop)))
                .text("#", |(number, _)| number)
                .text("option", |(_, option)| option)
                .text("result", |(_, option)| option.result())
                .finish()
    }
}
