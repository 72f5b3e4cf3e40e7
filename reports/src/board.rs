//! A position and its options, as text.

use itertools::Itertools;
use trouble_engine::{Game, Place, Pop, Position, Seat, SpaceKind};

use crate::document::{Columns, gap, heading, verbatim};
use crate::story::side;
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
    let track = game.rules().settings().track;
    let mut spaces = vec![String::new(); track.into()];
    for step in 0..track {
        let symbols = game.rules().kinds_at(step).map(SpaceKind::symbol).join("");
        spaces[game.space(position.turn(), step)] = format!("{step}{symbols}");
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
    let corners = ["top left", "top right", "bottom right", "bottom left"];
    let slot = |seat, slot| {
        if position.pegs(seat).any(|peg| peg == Place::Finish(slot)) { "o" } else { "." }
    };
    let notes = |seat: Seat| {
        let notes = [
            (position.winners().contains(seat), "has won"),
            (position.winner().is_none() && game.has_finished(position, seat), "has finished"),
            (position.winner().is_none() && position.turn() == seat, "pops next"),
            (position.shield() == Some(seat), "holds the shield"),
        ];
        let partner = partner_of(game, seat).map(|partner| format!("partner of P{partner}"));
        partner
            .as_deref()
            .into_iter()
            .chain(notes.iter().filter(|it| it.0).map(|it| it.1))
            .join(", ")
    };
    Columns::of(game.seats())
        .text("player", |seat| format!("P{seat}"))
        .text("starts at", |seat| corners[side(game, seat)])
        .text("home", |seat| position.pegs(seat).filter(|&peg| peg == Place::Home).count())
        .text("finish", |seat| [1, 2, 3, 4].map(|number| slot(seat, number)).join(" "))
        .text("", notes)
        .finish()
}

fn legend(game: &Game, position: &Position) -> String {
    let rules = game.rules();
    let kinds =
        kinds_on(game).map(|kind| format!(" {} is {}.", kind.symbol(), kind.words())).join("");
    let slide = |step| Some(format!("{step} to {}", rules.slide_from(step)?));
    let slides = (0..rules.settings().track).filter_map(slide).join(", ");
    let slides =
        if slides.is_empty() { slides } else { format!("\n  Their pegs slide from {slides}.") };
    format!("Numbers are player {}'s steps.{kinds}{slides}", position.turn())
}

/// The kinds of special space that the board has.
pub(crate) fn kinds_on(game: &Game) -> impl Iterator<Item = SpaceKind> {
    let side = 0..game.rules().settings().track / 4;
    let kinds = side.flat_map(|step| game.rules().kinds_at(step)).collect_vec();
    SpaceKind::ALL.iter().copied().filter(move |kind| kinds.contains(kind))
}

pub(crate) fn partner_of(game: &Game, seat: Seat) -> Option<Seat> {
    game.team_of(seat).iter().find(|&other| other != seat)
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
