//! What one kind of decision teaches: a bot's habit, and a typical mistake with why it is one.

use itertools::Itertools;
use trouble_engine::{Face, Game};
use trouble_lab::experiment::explain::Loss;
use trouble_lab::game::Offer;
use trouble_lab::tally::review::{Fork, Kind, Merit, Mistake};

use crate::charts::PositionMap;
use crate::document::Medium::Page;
use crate::document::{Phrase, chart, each, gap, inset, note, styled, subheading, verbatim};
use crate::narration::narrate;
use crate::story::colour;
use crate::text::{Unit, capitalised, listed};
use crate::{Document, draw_board};

/// What a player does who says yes to the question of this kind: a verb, and what follows it.
fn words(kind: Kind) -> [String; 2] {
    let words = match kind {
        Kind::Uses(Face::Shield) => ["take", " the shield"],
        Kind::Uses(Face::Arrows) => ["move", " backward"],
        Kind::Uses(Face::PlusOne) => ["add", " one"],
        Kind::Uses(face) => ["use", &format!(" the {face} face")],
        Kind::Capture => ["capture", ""],
        Kind::Finish => ["move", " into the finish"],
        Kind::Enter => ["bring", " a peg out"],
        Kind::Warp => ["take", " a warp"],
        Kind::Slide => ["take", " a slide"],
        Kind::ExtraPop => ["earn", " an extra pop"],
        Kind::Flee => ["flee", ""],
        Kind::Expose => ["step", " into reach"],
        Kind::Chase => ["chase", ""],
        Kind::ClearStart => ["clear", " the start"],
        Kind::Advance => ["move", " the front peg"],
    };
    words.map(str::to_owned)
}

pub(crate) fn question(kind: Kind) -> String {
    match kind {
        Kind::Advance => "which peg to advance".to_owned(),
        _ => format!("whether to {}", words(kind).concat()),
    }
}

/// As in `moves the front peg`.
pub(crate) fn deed(kind: Kind) -> String {
    words(kind).join("s")
}

/// What the words of the finer kinds mean.
pub(crate) const REACH: &str = "A peg is within reach if a number of the die would let an opponent \
    capture it. To flee is to move it out of \
    reach, and to chase is to leave more of the opponents' pegs within reach.";

const KEY: &str = "Numbers are the mover’s steps. A band is a peg’s way, to a ring where it lands. \
    A peg on a dark space ends up within reach. Homes are outside the corners, and finishes inside.";

/// How the bot and the judge answer one kind of question, with a typical mistake.
pub(crate) fn lesson(bot: &str, game: Option<&Game>, kind: Kind, loss: &Loss) -> Document {
    let [by_bot, by_judge] =
        [loss.bot_rate, loss.judge_rate].map(|rate| Unit::Percent.figures(rate).in_full(rate));
    let deed = deed(kind);
    let habit =
        format!("Given the choice, {bot} {deed} {by_bot} of the time, and the judge {by_judge}.");
    let example = loss.example.as_ref().and_then(|example| pictured(game?, example));
    let body = subheading(capitalised(&question(kind))) + inset(habit) + each(example, |it| it);
    styled("card lesson", body) + gap()
}

/// Each of the two options on a board of its own, so that neither can hide the other.
fn pictured(game: &Game, mistake: &Mistake) -> Option<Document> {
    let fork = mistake.fork(game)?;
    let Fork { position, pop, ref options, .. } = fork;
    let offer = Offer { position, pop, options: options.clone(), chances: Vec::new() };
    let panel = |(title, index): (&str, usize)| {
        let shield =
            |it| if options[index].result().shield() == Some(it) { ", shield" } else { "" };
        let names = game.seats().map(|it| colour(game, it).to_owned() + shield(it)).collect_vec();
        let board = chart(PositionMap {
            game,
            names: &names,
            position: fork.position,
            option: Some((&fork, index)),
        });
        let words = Phrase::strong(title) + " " + narrate(game, &offer, &options[index]);
        styled("panel", board + inset(words))
    };
    let players = listed(game.seats().map(|it| format!("P{it} is {}", colour(game, it))), "and");
    let board = gap() + verbatim(&draw_board(game, &position)) + inset(players + ".") + gap();
    let panels = each([("Played:", mistake.taken), ("Better:", mistake.best)], panel);
    let mover = colour(game, position.turn());
    let reasons = fork.reasons(mistake.best, mistake.taken);
    let why = match reasons.into_iter().map(|it| reason(mover, it)).join("; it ") {
        none if none.is_empty() => "pays off only after the next pop".to_owned(),
        reasons => reasons,
    };
    let why =
        Phrase::strong("Why:") + format!(" It is {:.2} points better: it {why}.", mistake.points());
    Some(board.except(Page) + styled("panels boards", panels) + inset(why) + note(KEY).only(Page))
}

fn reason(mover: &str, (merit, [better, worse]): (Merit, [i32; 2])) -> String {
    match merit {
        Merit::Does(kind) => deed(kind),
        Merit::Safety => {
            format!("leaves {} of {mover}’s pegs within reach, not {}", -better, -worse)
        }
        Merit::Allows(kind) => {
            let deed = words(kind).concat();
            format!("lets {mover} {deed} with {better}% of next pops, not {worse}%")
        }
        Merit::Steps => format!("changes {mover}’s lead in steps by {better:+}, not {worse:+}"),
    }
}
