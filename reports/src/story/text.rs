//! A game as a document, and as a table.

use trouble_engine::Seat;

use super::review::{METHOD, points};
use super::{Play, Story};
use crate::document::{Columns, each, gap, heading, inset, line, remark, title, verbatim};
use crate::{Document, Report, Table, draw_board};

impl Report for Story {
    /// A row for each pop. `win_chance`, `luck` and `cost` are the mover's, as fractions.
    fn table(&self) -> Table {
        let seat = |play: &Play| play.offer.mover().index();
        Table::of(self.plays.iter().enumerate())
            .count("number", |(index, _)| index as u64 + 1)
            .count("seat", |(_, play)| seat(play) as u64 + 1)
            .text("bot", |(_, play)| self.bots[seat(play)].as_deref().unwrap_or_default())
            .text("pop", |(_, play)| play.offer.pop)
            .text("option", |(_, play)| play.taken())
            .text("result", |(_, play)| play.taken().result())
            .figure("win_chance", |(_, play)| play.offer.worth(play.choice))
            .figure("luck", |(index, _)| self.luck_of(index))
            .figure("cost", |(_, play)| play.cost())
            .text("best", |(_, play)| play.offer.options[play.best()])
            .finish()
    }

    /// Every pop, the last position and the review. [`Story::to_html`] steps through them on a board.
    fn document(&self) -> Document {
        let origin = self.origin.as_ref().map_or(String::new(), |origin| format!(", {origin}"));
        let players = self.game.seats().map(|seat| format!("P{seat} {}", self.player(seat)));
        let pops = notation((1..).zip(&self.plays), "option")
            .text("result", |(_, play)| play.taken().result())
            .figure("their chance", |(_, play)| percent(play.offer.worth(play.choice)))
            .finish();
        let start = (self.start != self.game.opening()).then_some(self.start);
        title(format!("{}{origin}", self.rules))
            + line(players.collect::<Vec<_>>().join(", "))
            + each(start, |start| line(format!("From {start}")))
            + gap()
            + pops
            + gap()
            + verbatim(&draw_board(&self.game, &self.position()))
            + gap()
            + self.accounts()
            + gap()
            + self.mistakes()
            + gap()
            + inset(METHOD)
    }
}

impl Story {
    fn accounts(&self) -> Document {
        let table = Columns::of(self.game.seats())
            .text("player", |seat| format!("P{seat} {}", self.player(seat)))
            .figure("start", |seat| percent(self.account(seat).start))
            .figure("dice", |seat| points(self.account(seat).dice))
            .figure("own choices", |seat| points(self.account(seat).own_choices))
            .figure("others’ choices", |seat| points(self.account(seat).others_choices))
            .figure("end", |seat| percent(self.account(seat).end))
            .finish();
        let verdict = self.verdict(|seat| format!("P{seat} ({})", self.player(seat)));
        heading("Review") + inset(verdict) + gap() + table
    }

    fn mistakes(&self) -> Document {
        let costliest = self.costliest();
        let body = if costliest.is_empty() {
            remark("No choice cost as much as half a point.")
        } else {
            notation(costliest, "played")
                .text("better", |(_, play)| play.offer.options[play.best()])
                .figure("points", |(_, play)| points(-play.cost()))
                .finish()
        };
        heading("Costliest moves") + body
    }

    fn player(&self, seat: Seat) -> &str {
        self.bots[seat.index()].as_deref().unwrap_or("person")
    }
}

/// The number of each pop, its player, the pop, and the option in a column called `taken`.
fn notation<'a>(
    plays: impl IntoIterator<Item = (usize, &'a Play)>,
    taken: &str,
) -> Columns<(usize, &'a Play)> {
    let mut table = Columns::of(plays);
    table
        .text("#", |(number, _)| number)
        .text("player", |(_, play)| format!("P{}", play.offer.mover()))
        .text("pop", |(_, play)| play.offer.pop)
        .text(taken, |(_, play)| play.taken());
    table
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}
