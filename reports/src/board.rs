//! A position and its options, as text.

use trouble_engine::{Game, Options, Place, Position, Seat};

use crate::text::{bold, columns};
use crate::{Cell, Table};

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
    let players = game.seats().map(|seat| describe_player(game, position, seat)).collect();
    let players = columns(&["player", "starts at", "home", "finish", ""], 5, players);
    format!("{text}\n{players}\n  {}\n", legend(game, position))
}

fn label_spaces(game: &Game, position: &Position) -> Vec<String> {
    let settings = game.rules().settings();
    let mut spaces = vec![String::new(); settings.track.into()];
    for step in 0..settings.track {
        let offset = step % (settings.track / 4);
        let double_trouble = if settings.double_trouble.contains(&offset) { "*" } else { "" };
        let safe = if settings.safe_spaces.contains(&offset) { "#" } else { "" };
        spaces[game.space(position.turn(), step)] = format!("{step}{double_trouble}{safe}");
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

fn describe_player(game: &Game, position: &Position, seat: Seat) -> Vec<String> {
    let side = usize::from(game.rules().settings().track / 4);
    let corner =
        ["top left", "top right", "bottom right", "bottom left"][game.space(seat, 0) / side];
    let at_home = position.pegs(seat).filter(|&peg| peg == Place::Home).count();
    let slot =
        |slot| if position.pegs(seat).any(|peg| peg == Place::Finish(slot)) { "o" } else { "." };
    let notes = [
        (position.winner() == Some(seat), "has won"),
        (position.winner().is_none() && position.turn() == seat, "pops next"),
        (position.shield() == Some(seat), "holds the shield"),
    ];
    let notes: Vec<&str> = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
    let finish = [1, 2, 3, 4].map(slot).join(" ");
    vec![format!("P{seat}"), corner.to_owned(), at_home.to_string(), finish, notes.join(", ")]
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
    legend
}

/// The options under a title, each with the position that it leads to.
pub fn options_text(title: &str, options: &Options) -> String {
    let row = |(number, option): (u32, &trouble_engine::Move)| {
        vec![number.to_string(), option.to_string(), option.result().to_string()]
    };
    let rows = (1..).zip(options).map(row).collect();
    format!("{}\n{}", bold(title), columns(&["#", "option", "result"], 3, rows))
}

/// The options for programs: `option,result`.
pub fn options_table(options: &Options) -> Table {
    let mut table = Table::new(["option", "result"]);
    for option in options {
        table.push([Cell::text(option), Cell::text(option.result())]);
    }
    table
}
