//! One game pop by pop, with its review: as a document, and as a table.

use itertools::Itertools;
use trouble_engine::{Game, Seat, SeatSet};
use trouble_lab::Answer;
use trouble_lab::experiment::Replay;
use trouble_lab::game::{Account, Play, Story};

use crate::document::{Columns, each, gap, heading, inset, line, remark, title, verbatim};
use crate::text::counted;
use crate::{Document, Report, Table, draw_board};

/// Makes one HTML file that steps through some games on a board. The `web` crate has the board.
pub type PageOf = fn(&[Story]) -> String;

/// How to read a review.
pub const METHOD: &str = "Chances are a bot’s estimates, and changes are in percentage \
    points. A choice costs the gap to the option that the bot ranks best; the rest is the dice.";

/// The side of the board on which a player sits, counted clockwise from that of player 1.
pub(crate) fn side(game: &Game, seat: Seat) -> usize {
    4 * game.space(seat, 0) / usize::from(game.rules().settings().track)
}

/// A player's name on the board. Each side has its colour, so Yellow is always opposite Red.
pub fn colour(game: &Game, seat: Seat) -> &'static str {
    ["Red", "Blue", "Yellow", "Green"][side(game, seat)]
}

/// The name of a team on the board, or of a player alone.
pub fn colours(game: &Game, team: SeatSet) -> String {
    team.iter().map(|seat| colour(game, seat)).join(" and ")
}

/// How a game ended and what decided it, with the winners called by `name`.
pub fn verdict(story: &Story, name: impl Fn(SeatSet) -> String) -> String {
    let (pops, end) = (counted(story.record.pops.len() as u64, "pop"), story.record.position());
    let winners = end.winners();
    if winners.is_empty() {
        return match story.record.game.is_deadlocked(end) {
            true => format!(
                "Nobody can ever move again under these rules, so after {pops} the game is over."
            ),
            false => format!("Nobody had won when the game stopped, after {pops}."),
        };
    }
    let Account { dice, own_choices, others_choices, .. } = story.account(winners);
    let whose = if winners.len() > 1 { "team" } else { "winner" };
    let choices = own_choices + others_choices;
    let cause = if dice >= choices { "by luck" } else { "through the others’ mistakes" };
    format!(
        "{} won in {pops}, mostly {cause}. \
         The dice changed the {whose}’s chance by {} points, and everyone’s choices by {}.",
        name(winners),
        points(dice),
        points(choices),
    )
}

impl Report for Answer<Replay> {
    fn table(&self) -> Table {
        self.findings.table()
    }

    fn document(&self) -> Document {
        let seats = match self.experiment.rotate_seats {
            true => "The bots of this run rotate, so the handicap passes from one to another.",
            false => "The bots of this run keep their seats, each with its own handicap.",
        };
        let seats_differ = !self.record.game.rules().treats_seats_alike();
        self.findings.document() + each(seats_differ.then_some(seats), inset)
    }
}

impl Report for Story {
    /// A row for each pop. `win_chance`, `luck` and `cost` are the mover's, as fractions.
    fn table(&self) -> Table {
        let (plays, seat) = (self.plays().collect_vec(), |play: &Play| play.offer.mover().index());
        Table::of(&plays)
            .count("number", |play| play.number as u64)
            .count("seat", |play| seat(play) as u64 + 1)
            .text("bot", |play| self.record.bots[seat(play)].as_deref().unwrap_or_default())
            .text("pop", |play| play.offer.pop)
            .text("option", Play::taken)
            .text("result", |play| play.taken().result())
            .figure("win_chance", |play| play.offer.worth(play.choice))
            .figure("luck", Play::luck)
            .figure("cost", Play::cost)
            .text("best", |play| play.offer.options[play.best()])
            .finish()
    }

    /// Every pop, the last position and the review.
    fn document(&self) -> Document {
        let record = &self.record;
        let bot = |seat: Seat| record.bots[seat.index()].as_deref().unwrap_or("person");
        let player = |seat| format!("P{seat} {}", bot(seat));
        let pops = notation(&self.plays().collect_vec(), "option")
            .text("result", |play| play.taken().result())
            .figure("their chance", |play| percent(play.offer.worth(play.choice)))
            .finish();
        let accounts = Columns::of(record.game.teams().map(|team| (team, self.account(team))))
            .text("player", |(team, _)| team.iter().map(player).join(" and "))
            .figure("start", |(_, account)| percent(account.start))
            .figure("dice", |(_, account)| points(account.dice))
            .figure("own choices", |(_, account)| points(account.own_choices))
            .figure("others’ choices", |(_, account)| points(account.others_choices))
            .figure("end", |(_, account)| percent(account.end))
            .finish();
        let mistakes = match &self.costliest()[..] {
            [] => remark("No choice cost as much as half a point."),
            costliest => notation(costliest, "played")
                .text("better", |play| play.offer.options[play.best()])
                .figure("points", |play| points(-play.cost()))
                .finish(),
        };
        let verdict = verdict(self, |team| {
            team.iter().map(|it| format!("P{it} ({})", bot(it))).join(" and ")
        });
        let parts = [
            pops,
            verbatim(&draw_board(&record.game, &record.position())),
            heading("Review") + inset(verdict),
            accounts,
            heading("Costliest moves") + mistakes,
            inset(METHOD),
        ];
        title(record.title())
            + line(record.game.seats().map(player).join(", "))
            + each(record.own_start(), |start| line(format!("From {start}")))
            + each(parts, |part| gap() + part)
    }
}

/// The number of each pop, its player, the pop, and the option in a column called `taken`.
fn notation<'a>(plays: &'a [Play], taken: &str) -> Columns<&'a Play> {
    let mut columns = Columns::of(plays);
    columns
        .text("#", |play| play.number)
        .text("player", |play| format!("P{}", play.offer.mover()))
        .text("pop", |play| play.offer.pop)
        .text(taken, Play::taken);
    columns
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}

/// A change of chance in percentage points, with its sign.
fn points(change: f64) -> String {
    let tenths = (change * 1000.0).round();
    if tenths == 0.0 { "0.0".to_owned() } else { format!("{:+.1}", tenths / 10.0) }
}
