//! Where a bot gives its games away, and what some advantages are worth.

use itertools::Itertools;
use trouble_engine::{Game, Position, Seat};
use trouble_lab::Answer;
use trouble_lab::experiment::Explain;
use trouble_lab::experiment::explain::{Account, Loss, Worth};
use trouble_lab::tally::review::{ALL_KINDS, Kind, Listed};

use crate::document::Medium::Terminal;
use crate::document::{Columns, each, gap, heading, note, paragraph, subheading, title};
use crate::lesson::{REACH, lesson, question};
use crate::report::{POINT, seats_line, seed_line};
use crate::rulebook::pegs_in_words;
use crate::text::{Unit, counted, in_units};
use crate::{Document, Report, Table};

impl Report for Answer<Explain> {
    /// A row for each rule set and kind of decision, or for each mistake. `docs/strategy-lab.md`
    /// describes the columns.
    fn table(&self) -> Table {
        if self.experiment.mistakes {
            return table_of_mistakes(self);
        }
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
            .estimate(["gap", "gap_low", "gap_high"], |(it, loss)| {
                it.gap.filter(|_| loss.kind.is_none())
            })
            .finish()
    }

    fn document(&self) -> Document {
        let scaled =
            " Losses are then scaled to what better play really gains, as far as that is sure.";
        let method = format!(
            "A choice loses what its player's chance falls short of that after the best option, \
             both as {} sees them.{} Intervals are 95%.",
            self.judge,
            if self.experiment.judge.is_some() {
                " Its own errors are not allowed for."
            } else {
                scaled
            }
        );
        title(format!("Where {} gives games away", self.experiment.bot)).except(Terminal)
            + note(POINT)
            + each(&self.accounts, |account| under_rules(self, account))
            + each(self.experiment.mistakes.then_some(self), list_of_mistakes)
            + note(method)
            + seed_line(self.experiment.setup.seed)
    }
}

fn table_of_mistakes(answer: &Answer<Explain>) -> Table {
    let Explain { setup, bot, against, players, .. } = &answer.experiment;
    let rows = answer.accounts.iter().flat_map(|account| {
        let game = Game::new(account.rules.rules(), *players).ok();
        account.mistakes.iter().filter_map(move |(numbers, kind, it): &Listed| {
            let options = it.fork(game.as_ref()?)?.options;
            let pair = [it.taken, it.best].map(|at| options[at]);
            Some((account.rules.name(), numbers, kind, it, pair))
        })
    });
    Table::of(&rows.collect_vec())
        .text("rules", |(rules, ..)| rules)
        .count("players", |_| *players as u64)
        .text("bot", |_| bot)
        .count("game", |(_, [game, _], ..)| *game)
        .count("number", |(_, [_, number], ..)| *number)
        .text("position", |(.., mistake, _)| &mistake.position)
        .text("pop", |(.., mistake, _)| &mistake.pop)
        .text("kind", |(_, _, kind, ..)| kind.name())
        .text("option", |(.., [taken, _])| taken)
        .text("best", |(.., [_, best])| best)
        .figure("points_lost", |(.., mistake, _)| mistake.points())
        .text("against", |_| against)
        .text("judge", |_| &answer.judge)
        .count("seed", |_| setup.seed)
        .finish()
}

/// The columns of that table in which rows differ.
fn list_of_mistakes(answer: &Answer<Explain>) -> Document {
    let table = table_of_mistakes(answer);
    let mut columns = Columns::of(table.rows());
    let named = table.columns().iter().enumerate();
    for (at, name) in named.filter(|&(at, _)| !table.rows().iter().map(|it| &it[at]).all_equal()) {
        columns.text(name, |row| row[at].to_csv());
    }
    heading("Every mistake") + columns.finish() + gap()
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
    let teams = "It plays both partners, who sit opposite, and the figures are the team's.";
    let real_gap = |gap| {
        let (judge, gap) = (&answer.judge, in_units(gap, "points"));
        paragraph(format!(
            "The judge is {judge}. In the place of {bot}, better play really gains {gap}."
        ))
    };
    let game = Game::new(rules.rules(), *players).ok();
    let lessons = each(kinds, |loss| each(loss.kind, |it| lesson(bot, game.as_ref(), it, loss)));
    let (name, games) = (rules.name(), counted(*games, "game"));
    heading(format!("{name}: {games} against {against}, {players} players"))
        + paragraph(verdict(bot, &answer.judge, all, kinds.first()))
        + each(account.gap, real_gap)
        + each(seats, paragraph)
        + each(rules.rules().settings().teams.then_some(teams), paragraph)
        + each((!kinds.is_empty()).then_some(table), |table| table + note(REACH) + gap())
        + lessons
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
