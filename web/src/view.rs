//! A game as the page is told it. `page/src/types.ts` describes each shape.

use serde_json::{Value, json};
use trouble_engine::{Effect, Face, Game, Position, Seat, SeatSet};
use trouble_lab::game::{Chances, Offer, Play, Story};
use trouble_reports::narration::{self, Hop, command, narrate, pop_words, tags};
use trouble_reports::story::{METHOD, colours, verdict};

use crate::layout::table;
use crate::slot::slot;

/// A game with its moments from `first` on. Moment 0 is the start, and each pop makes another.
/// The rules and the players come only with the start.
pub(crate) fn view(story: &Story, first: usize) -> Value {
    let (record, game) = (&story.record, &story.record.game);
    let start = (first == 0).then(|| moment(game, record.start, story.opening.unwrap_or_default()));
    let pops = story.plays().filter(|play| play.number >= first).map(|play| after(game, &play));
    let mut view = if first == 0 { table(record) } else { json!({}) };
    view["moments"] = start.into_iter().chain(pops).collect();
    view
}

fn moment(game: &Game, position: Position, chances: Chances) -> Value {
    let pegs = |seat| Value::from_iter(position.pegs(seat).map(|peg| slot(game, seat, peg)));
    let leaders = game.teams().filter_map(SeatSet::first);
    json!({
        "position": position.to_string(),
        "pegs": Value::from_iter(game.seats().map(pegs)),
        "turn": position.turn().index(),
        "shield": position.shield().map(Seat::index),
        "winner": game.teams().position(|team| team == position.winners()),
        "chances": Value::from_iter(leaders.map(|seat| rounded(chances[seat]))),
    })
}

/// The moment after a pop, with what led to it.
fn after(game: &Game, play: &Play) -> Value {
    let (offer, taken) = (&play.offer, play.taken());
    let mut moment = moment(game, taken.result(), play.after());
    moment["play"] = json!({
        "seat": offer.mover().index(),
        "pop": dice(offer),
        "text": narrate(game, offer, taken),
        "hops": hops(game, offer.mover(), taken.effects()),
    });
    moment
}

/// The way across the board of each peg that `effects` move.
fn hops(game: &Game, mover: Seat, effects: Vec<Effect>) -> Value {
    let hop = |(cause, seat, path): Hop| {
        let path = Value::from_iter(path.into_iter().map(|(seat, place)| slot(game, seat, place)));
        json!({"cause": cause, "seat": seat.index(), "path": path})
    };
    narration::hops(mover, effects).map(hop).collect()
}

pub(crate) fn prompt(game: &Game, offer: &Offer) -> Value {
    // Pegs that come out whatever the choice are on the board while it is made.
    let mut certain = offer.options[0].effects();
    certain.retain(|effect| {
        matches!(effect, Effect::Freed(_))
            && offer.options.iter().all(|option| option.effects().contains(effect))
    });
    json!({
        "pop": dice(offer),
        "hops": hops(game, offer.mover(), certain),
        "options": Value::from_iter((0..offer.options.len()).map(|it| option(game, offer, it))),
        "best": offer.ranking()[0],
    })
}

fn option(game: &Game, offer: &Offer, index: usize) -> Value {
    let (option, slot) = (&offer.options[index], |place| slot(game, offer.mover(), place));
    json!({
        "label": command(game, offer, option),
        "tags": tags(game, offer, option),
        "path": Value::from_iter(option.path().into_iter().map(slot)),
        "via": option.warp().or(option.slide()).map(slot),
        "mark": option.face_used().map(Face::name),
        "result": option.result().to_string(),
        "wins": option.result().winner().is_some(),
        "chance": rounded(offer.worth(index)),
    })
}

pub(crate) fn review(story: &Story) -> Value {
    let game = &story.record.game;
    let mistake = |play: &Play| {
        json!({
            "number": play.number,
            "seat": play.offer.mover().index(),
            "pop": dice(&play.offer),
            "played": option(game, &play.offer, play.choice),
            "better": option(game, &play.offer, play.best()),
            "cost": rounded(play.cost()),
        })
    };
    json!({
        "verdict": verdict(story, |team| colours(game, team)),
        "accounts": Value::from_iter(game.teams().map(|team| json!(story.account(team)))),
        "mistakes": Value::from_iter(story.costliest().iter().map(mistake)),
        "method": METHOD,
    })
}

fn dice(offer: &Offer) -> Value {
    json!({"number": offer.pop.number(), "face": offer.pop.face().name(), "words": pop_words(offer)})
}

/// A chance that is short in JSON, and still finer than the page shows.
fn rounded(chance: f64) -> f64 {
    (chance * 1e5).round() / 1e5
}
