//! A game for a terminal, and for programs.

use trouble_engine::Seat;

use super::review::{METHOD, points};
use super::{Play, Story};
use crate::text::{bold, columns};
use crate::{Cell, Table, draw_board, two_columns};

impl Story {
    /// Every pop, the last position and the review.
    pub fn to_text(&self) -> String {
        let origin = self.origin.as_ref().map_or(String::new(), |origin| format!(", {origin}"));
        let players = self.game.seats().map(|seat| format!("P{seat} {}", self.player(seat)));
        let row = |(number, play): (usize, &Play)| {
            let (offer, option) = (&play.offer, play.taken());
            let outcome = [option.result().to_string(), percent(offer.worth(play.choice))];
            notation(number, play).into_iter().chain(outcome).collect()
        };
        let header = ["#", "player", "pop", "option", "result", "their chance"];
        [
            bold(&format!("{}{origin}", self.rules)),
            players.collect::<Vec<_>>().join(", ") + "\n",
            columns(&header, 5, (1..).zip(&self.plays).map(row).collect()),
            draw_board(&self.game, &self.position()),
            self.review_text(),
        ]
        .join("\n")
    }

    fn review_text(&self) -> String {
        let account = |seat| {
            let account = self.account(seat);
            let changes = [account.dice, account.own_choices, account.others_choices].map(points);
            let first = [format!("P{seat} {}", self.player(seat)), percent(account.start)];
            first.into_iter().chain(changes).chain([percent(account.end)]).collect()
        };
        let mistake = |(number, play): (usize, &Play)| {
            let mend = [play.offer.options[play.best()].to_string(), points(-play.cost())];
            notation(number, play).into_iter().chain(mend).collect()
        };
        let mistakes: Vec<_> = self.costliest().into_iter().map(mistake).collect();
        let mistakes = if mistakes.is_empty() {
            "  No choice cost as much as half a point.\n".to_owned()
        } else {
            columns(&["#", "player", "pop", "played", "better", "points"], 5, mistakes)
        };
        let header = ["player", "start", "dice", "own choices", "others’ choices", "end"];
        [
            bold("Review"),
            paragraph(self.verdict(|seat| format!("P{seat} ({})", self.player(seat)))),
            columns(&header, 1, self.game.seats().map(account).collect()),
            bold("Costliest moves"),
            mistakes,
            paragraph(METHOD.to_owned()),
        ]
        .join("\n")
    }

    /// A row for each pop. `win_chance`, `luck` and `cost` are the mover's, as fractions.
    pub fn to_table(&self) -> Table {
        let mut table = Table::new([
            "number",
            "seat",
            "bot",
            "pop",
            "option",
            "result",
            "win_chance",
            "luck",
            "cost",
            "best",
        ]);
        for (index, play) in self.plays.iter().enumerate() {
            let Play { offer, choice } = play;
            table.push([
                Cell::Count(index as u64 + 1),
                Cell::Count(offer.mover().index() as u64 + 1),
                Cell::text(self.bots[offer.mover().index()].as_deref().unwrap_or_default()),
                Cell::text(offer.pop),
                Cell::text(play.taken()),
                Cell::text(play.taken().result()),
                Cell::Figure(offer.worth(*choice)),
                Cell::Figure(self.luck_of(index)),
                Cell::Figure(play.cost()),
                Cell::text(offer.options[play.best()]),
            ]);
        }
        table
    }

    fn player(&self, seat: Seat) -> &str {
        self.bots[seat.index()].as_deref().unwrap_or("person")
    }
}

/// The number of a pop, its player, the pop and the option taken.
fn notation(number: usize, play: &Play) -> [String; 4] {
    let player = format!("P{}", play.offer.mover());
    [number.to_string(), player, play.offer.pop.to_string(), play.taken().to_string()]
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}

fn paragraph(text: String) -> String {
    two_columns([[" ".to_owned(), text]])
        .lines()
        .map(|line| format!("  {}\n", line.trim()))
        .collect()
}
