//! An explanation for people.

use trouble_engine::Position;

use super::review::in_points;
use super::{Account, Explanation, Kind, Worth};
use crate::charts::{PositionMap, Unit};
use crate::document::Medium::{Page, Terminal};
use crate::document::{
    Columns, card, chart, each, gap, heading, inset, note, paragraph, styled, subheading, title,
    verbatim,
};
use crate::report::seed_line;
use crate::rulebook::pegs_in_words;
use crate::stats::Estimate;
use crate::text::{Figures, counted, in_units};
use crate::{Document, draw_board};

impl Explanation {
    pub(super) fn in_words(&self) -> Document {
        let method = format!(
            "A point is one more win in 100 games. A choice loses what its player's chance falls \
             short of that after the best option, both as {} sees them. Intervals are 95%, and \
             cover the dice but not the judge's own errors.",
            self.judge
        );
        title(format!("Where {} gives games away", self.bot)).except(Terminal)
            + each(&self.accounts, |account| self.account(account))
            + note(method)
            + each(&self.notes, note)
            + seed_line(self.seed)
    }

    fn account(&self, account: &Account) -> Document {
        let Account { rules, game, losses, .. } = account;
        let (games, players) = (losses.value().games(), game.players());
        let kinds: Vec<Kind> = losses.kinds().flatten().collect();
        let table = Columns::of(kinds.iter().copied().map(Some).chain([None]))
            .text("decision", |kind| kind.map_or("all", Kind::question))
            .figure("in a game", |kind| {
                format!("{:.1}", losses.value().decisions(kind) as f64 / games as f64)
            })
            .estimate("points lost in a game", Unit::Plain, |kind| losses.points_lost(kind))
            .finish();
        let games = counted(games, "game");
        heading(format!("{rules}: {games} against {}, {players} players", self.against))
            + paragraph(self.verdict(account, kinds.first().copied()))
            + each((!kinds.is_empty()).then_some(table), |table| table + gap())
            + styled("panels boards", each(kinds, |kind| self.lesson(account, kind)))
            + worths(account)
    }

    fn verdict(&self, account: &Account, costliest: Option<Kind>) -> String {
        let lost = |kind| account.losses.points_lost(kind).filter(|points| points.value > 0.0);
        let bot = &self.bot;
        match (costliest, lost(None), lost(costliest)) {
            (Some(kind), Some(all), Some(most)) => format!(
                "{bot} gives away {} in a game. It loses most, {}, over {}.",
                in_units(all, "points"),
                in_units(most, "points"),
                kind.question()
            ),
            (Some(_), ..) => format!("{} finds no fault with {bot}.", self.judge),
            (None, ..) => format!("{bot} never had a choice to make."),
        }
    }

    /// How the bot and the judge answer one kind of question, with a typical mistake.
    fn lesson(&self, account: &Account, kind: Kind) -> Document {
        let Account { game, losses, mistakes, .. } = account;
        let often = |rate: Option<Estimate>| {
            let figures = Figures::percent(rate).brief();
            figures.value(rate) + &rate.map(|it| figures.bracketed(it)).unwrap_or_default()
        };
        let [by_bot, by_judge] = losses.rates(kind).map(often);
        let habit = format!(
            "Given the choice, {} {} {by_bot} of the time, and the judge {by_judge}.",
            self.bot,
            kind.deed()
        );
        let example = mistakes.typical(kind).and_then(|mistake| {
            let position = Position::parse(&mistake.position, game.rules()).ok()?;
            let options = game.options(&position, game.parse_pop(&mistake.pop).ok()?);
            let [taken, best] = [*options.get(mistake.taken)?, *options.get(mistake.best)?];
            let words = format!(
                "In {position}, player {} pops {} and plays \"{taken}\". \"{best}\" is {:.2} points better.",
                position.turn(),
                mistake.pop,
                in_points(mistake.lost.into()),
            );
            let board = verbatim(&draw_board(game, &position)).except(Page);
            Some(inset(words) + gap() + board + chart(PositionMap { game, position, taken, best }))
        });
        let (first, rest) = kind.question().split_at(1);
        card(subheading(first.to_uppercase() + rest) + inset(habit) + example.unwrap_or_default())
            + gap()
    }
}

fn worths(account: &Account) -> Document {
    let name = |worth: &Worth| match worth.handicap {
        None => "going first, over a fair share".to_owned(),
        // It may give several players a handicap at once.
        Some((opening, seat)) if Some(opening) == account.game.rules().opening() => {
            format!("the opening of these rules, for player {seat}")
        }
        Some((opening, seat)) => {
            let pegs =
                pegs_in_words(&opening, seat).unwrap_or_else(|| "every peg at home".to_owned());
            format!("player {seat} begins with {pegs}")
        }
    };
    let shield =
        account.losses.worth_of_shield().map(|it| ("holding the shield".to_owned(), Some(it)));
    let played = account.worths.iter().filter(|worth| worth.games > 0);
    let rows: Vec<_> =
        shield.clone().into_iter().chain(played.map(|it| (name(it), it.points))).collect();
    let table = Columns::of(&rows)
        .text("advantage", |row| &row.0)
        .estimate("points", Unit::Plain, |row| row.1)
        .finish();
    let method = account.worths.first().map(|worth| {
        let shield = shield.map(|_| " The shield is valued by the judge, against nobody holding it, where the bot had a choice.");
        format!(
            "Each start was played in {} between good players, with the luck taken out.{}",
            counted(worth.games, "game"),
            shield.unwrap_or_default()
        )
    });
    each(method, |method| {
        subheading("What an advantage is worth") + table.clone() + note(method) + gap()
    })
}
