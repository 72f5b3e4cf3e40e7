//! Where a bot gives its games away, and what some advantages are worth.

use trouble_engine::{Face, Game, Position, Seat};
use trouble_lab::Answer;
use trouble_lab::experiment::Explain;
use trouble_lab::experiment::explain::{Account, Loss, Worth};
use trouble_lab::tally::review::{ALL_KINDS, Example, Kind};

use crate::charts::PositionMap;
use crate::document::Medium::{Page, Terminal};
use crate::document::{
    Columns, chart, each, gap, heading, inset, note, paragraph, styled, subheading, title, verbatim,
};
use crate::report::{seats_line, seed_line};
use crate::rulebook::pegs_in_words;
use crate::text::{Unit, counted, in_units};
use crate::{Document, Report, Table, draw_board};

/// The question that a kind of decision asks, and what a player does who says yes.
fn words(kind: Kind) -> [String; 2] {
    let words = match kind {
        Kind::Uses(Face::Shield) => ["whether to take the shield", "takes the shield"],
        Kind::Uses(Face::Arrows) => ["whether to go backward", "goes backward"],
        Kind::Uses(Face::PlusOne) => ["whether to add one", "adds one"],
        Kind::Uses(face) => {
            return ["whether to use", "uses"].map(|it| format!("{it} the {face} face"));
        }
        Kind::Capture => ["whether to capture", "captures"],
        Kind::Finish => ["whether to go into the finish", "goes into the finish"],
        Kind::Enter => ["whether to come out", "brings a peg out"],
        Kind::Warp => ["whether to take a warp", "takes the warp"],
        Kind::Slide => ["whether to take a slide", "takes the slide"],
        Kind::Advance => ["which peg to advance", "moves the front peg"],
    };
    words.map(str::to_owned)
}

pub(crate) fn question(kind: Kind) -> String {
    let [question, _] = words(kind);
    question
}

impl Report for Answer<Explain> {
    /// A row for each rule set and kind of decision. `docs/strategy-lab.md` describes the columns.
    fn table(&self) -> Table {
        let Explain { setup, bot, against, players, .. } = &self.experiment;
        Table::of(self.accounts.iter().flat_map(|it| it.losses.iter().map(move |loss| (it, loss))))
            .text("rules", |(account, _)| account.rules.name())
            .count("players", |_| *players as u64)
            .text("bot", |_| bot)
            .text("kind", |(_, loss)| loss.kind.map_or(ALL_KINDS, Kind::name))
            .count("decisions", |(_, loss)| loss.decisions)
            .estimate(["points_lost", "points_lost_low", "points_lost_high"], |row| row.1.points)
            .estimate(["bot_rate", "bot_rate_low", "bot_rate_high"], |row| row.1.bot_rate)
            .estimate(["judge_rate", "judge_rate_low", "judge_rate_high"], |row| row.1.judge_rate)
            .text("against", |_| against)
            .text("judge", |_| &self.judge)
            .count("games", |(account, _)| account.games)
            .count("seed", |_| setup.seed)
            .finish()
    }

    fn document(&self) -> Document {
        let method = format!(
            "A point is one more win in 100 games. A choice loses what its player's chance falls \
         short of that after the best option, both as {} sees them. Intervals are 95%, and \
         cover the dice but not the judge's own errors.",
            self.judge
        );
        title(format!("Where {} gives games away", self.experiment.bot)).except(Terminal)
            + each(&self.accounts, |account| under_rules(self, account))
            + note(method)
            + seed_line(self.experiment.setup.seed)
    }
}

fn under_rules(answer: &Answer<Explain>, account: &Account) -> Document {
    let Explain { bot, against, players, .. } = &answer.experiment;
    let Account { rules, games, losses, .. } = account;
    let Some((all, kinds)) = losses.split_first() else { return Document::default() };
    let table = Columns::of(kinds.iter().chain([all]))
        .text("decision", |loss| loss.kind.map_or("all".to_owned(), question))
        .figure("in a game", |loss| format!("{:.1}", loss.decisions as f64 / *games as f64))
        .estimate("points lost in a game", Unit::Plain, |loss| loss.points)
        .finish();
    let seats = (!rules.rules().treats_seats_alike()).then_some(seats_line(false));
    let teams = rules.rules().settings().teams;
    let teams =
        teams.then(|| format!("{bot} plays both partners, and the figures are the team's."));
    let game = Game::new(rules.rules(), *players).ok();
    let lessons = each(kinds, |loss| each(loss.kind, |it| lesson(bot, game.as_ref(), it, loss)));
    let (name, games) = (rules.name(), counted(*games, "game"));
    heading(format!("{name}: {games} against {against}, {players} players"))
        + paragraph(verdict(bot, &answer.judge, all, kinds.first()))
        + each(seats, paragraph)
        + each(teams, paragraph)
        + each((!kinds.is_empty()).then_some(table), |table| table + gap())
        + styled("panels boards", lessons)
        + worths(account)
}

fn verdict(bot: &str, judge: &str, all: &Loss, costliest: Option<&Loss>) -> String {
    let Some(costliest) = costliest else { return format!("{bot} never had a choice to make.") };
    let lost = |loss: &Loss| loss.points.filter(|points| points.value > 0.0);
    match (lost(all), lost(costliest), costliest.kind) {
        (Some(all), Some(most), Some(kind)) => format!(
            "{bot} gives away {} in a game. It loses most, {}, over {}.",
            in_units(all, "points"),
            in_units(most, "points"),
            question(kind)
        ),
        _ => format!("{judge} finds no fault with {bot}."),
    }
}

/// How the bot and the judge answer one kind of question, with a typical mistake.
fn lesson(bot: &str, game: Option<&Game>, kind: Kind, loss: &Loss) -> Document {
    let [by_bot, by_judge] =
        [loss.bot_rate, loss.judge_rate].map(|rate| Unit::Percent.figures(rate).in_full(rate));
    let [question, deed] = words(kind);
    let habit =
        format!("Given the choice, {bot} {deed} {by_bot} of the time, and the judge {by_judge}.");
    let example = loss.example.as_ref().and_then(|example| mistake(game?, example));
    let (first, rest) = question.split_at(1);
    styled(
        "card",
        subheading(first.to_uppercase() + rest) + inset(habit) + example.unwrap_or_default(),
    ) + gap()
}

fn mistake(game: &Game, example: &Example) -> Option<Document> {
    let Example { pop, points, .. } = example;
    let position = Position::parse(&example.position, game.rules()).ok()?;
    let options = game.options(&position, game.parse_pop(pop).ok()?);
    let (taken, best) = (*options.get(example.taken)?, *options.get(example.best)?);
    let words = format!(
        "In {position}, player {} pops {pop} and plays \"{taken}\". \"{best}\" is {points:.2} \
         points better.",
        position.turn(),
    );
    let board = verbatim(&draw_board(game, &position)).except(Page);
    Some(inset(words) + gap() + board + chart(PositionMap { game, position, taken, best }))
}

fn worths(account: &Account) -> Document {
    let Some(first) = account.worths.first() else { return Document::default() };
    let shield = account.shield.map(|points| ("holding the shield".to_owned(), Some(points)));
    let played = account.worths.iter().filter(|worth| worth.games > 0);
    let played = played.filter_map(|worth| Some((advantage(account, worth)?, worth.points)));
    let rows: Vec<_> = shield.into_iter().chain(played).collect();
    let table = Columns::of(&rows)
        .text("advantage", |row| &row.0)
        .estimate("points", Unit::Plain, |row| row.1)
        .finish();
    let of_shield = " The shield is valued by the judge, against nobody holding it, where the bot had a choice.";
    let method = format!(
        "Each start was played in {} between good players, with the luck taken out.{}",
        counted(first.games, "game"),
        account.shield.map_or("", |_| of_shield)
    );
    subheading("What an advantage is worth") + table + note(method) + gap()
}

fn advantage(account: &Account, worth: &Worth) -> Option<String> {
    let Some((opening, seat)) = &worth.handicap else {
        let is_alike = account.rules.rules().without_opening().treats_seats_alike();
        let more = if is_alike { "" } else { " with the first seat's rules" };
        return Some(format!("going first{more}, over a fair share"));
    };
    let opening = Position::parse(opening, account.rules.rules()).ok()?;
    let seat = Seat::all(opening.players()).nth(*seat)?;
    // The rules' own opening may give several players a handicap at once.
    if Some(opening) == account.rules.rules().opening() {
        return Some(format!("the opening of these rules, for player {seat}"));
    }
    let pegs = pegs_in_words(&opening, seat).unwrap_or_else(|| "every peg at home".to_owned());
    Some(format!("player {seat} begins with {pegs}"))
}
