//! A game as the page is told it. `page/src/types.ts` describes each shape.

use serde_json::{Value, json};
use trouble_engine::{Effect, Face, Game, Place, Position, Seat};
use trouble_lab::game::{Chances, Offer, Play, Story};
use trouble_reports::describe_rules;
use trouble_reports::story::{METHOD, colour, verdict};

use crate::slot::slot;
use crate::words::{command, mark, narrate, pop_words, tags};

/// A game with its moments from `first` on. Moment 0 is the start, and each pop makes another.
pub(crate) fn view(story: &Story, first: usize) -> Value {
    let (record, game) = (&story.record, &story.record.game);
    let player = |seat: Seat| {
        let (bot, start) = (&record.bots[seat.index()], game.space(seat, 0));
        json!({"name": colour(seat), "bot": bot, "start": start})
    };
    let start = (first == 0).then(|| moment(game, record.start, story.opening.unwrap_or_default()));
    let pops = story.plays().filter(|play| play.number >= first).map(|play| after(game, &play));

    let mut view = instructions(game);
    view["title"] = record.title().into();
    view["players"] = game.seats().map(player).collect();
    view["moments"] = start.into_iter().chain(pops).collect();
    view
}

/// The part of a view that tells the rules and the shape of the board.
pub(crate) fn instructions(game: &Game) -> Value {
    let settings = game.rules().settings();
    let spaces = |offsets: &[u8]| -> Vec<u8> {
        (0..settings.track).filter(|s| offsets.contains(&(s % (settings.track / 4)))).collect()
    };
    let sections = describe_rules(game.rules(), &[game.players()]);
    let sections = sections.iter().map(|part| json!({"title": part.title, "rules": part.rules}));
    json!({
        "instructions": Value::from_iter(sections),
        "layout": {
            "track": settings.track,
            "pegs": settings.pegs,
            "doubleTrouble": spaces(&settings.double_trouble),
            "safe": spaces(&settings.safe_spaces),
            "warps": spaces(&settings.warp_spaces),
            "hasPowerDie": game.rules().has_power_die(),
            "hasShield": game.rules().has_face(Face::Shield),
        },
    })
}

fn moment(game: &Game, position: Position, chances: Chances) -> Value {
    let pegs = |seat| Value::from_iter(position.pegs(seat).map(|peg| slot(game, seat, peg)));
    json!({
        "position": position.to_string(),
        "pegs": Value::from_iter(game.seats().map(pegs)),
        "turn": position.turn().index(),
        "shield": position.shield().map(Seat::index),
        "winner": position.winner().map(Seat::index),
        "chances": chances.map(rounded)[..game.players()],
    })
}

/// The moment after a pop, with what led to it.
fn after(game: &Game, play: &Play) -> Value {
    let (offer, taken) = (&play.offer, play.taken());
    let mut moment = moment(game, taken.result(), play.after());
    moment["play"] = json!({
        "seat": offer.mover().index(),
        "pop": dice(offer),
        "text": narrate(game.rules().settings(), offer, taken),
        "hops": hops(game, offer.mover(), taken.effects()),
    });
    moment
}

/// The way across the board of each peg that `effects` move.
fn hops(game: &Game, mover: Seat, effects: Vec<Effect>) -> Value {
    let along = |seat, path: &[Place]| path.iter().map(|&place| slot(game, seat, place)).collect();
    let out = |seat| along(seat, &[Place::Home, Place::Track(0)]);
    let hop = |effect| {
        let (cause, seat, path): (_, _, Vec<String>) = match effect {
            Effect::Freed(seat) => ("moved", seat, out(seat)),
            Effect::Moved(path) => ("moved", mover, along(mover, &path)),
            Effect::Warped { from, to } => ("warped", mover, along(mover, &[from, to])),
            Effect::Captured { victim, at } => {
                ("captured", victim, vec![slot(game, mover, at), slot(game, victim, Place::Home)])
            }
            Effect::HousePeg => ("moved", mover, out(mover)),
            _ => return None,
        };
        Some(json!({"cause": cause, "seat": seat.index(), "path": path}))
    };
    effects.into_iter().filter_map(hop).collect()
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
        "label": command(offer, option),
        "tags": tags(offer, option),
        "path": Value::from_iter(option.path().into_iter().map(slot)),
        "warp": option.warp().map(slot),
        "mark": mark(option),
        "result": option.result().to_string(),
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
        "verdict": verdict(story, |seat| colour(seat).to_owned()),
        "accounts": Value::from_iter(game.seats().map(|seat| json!(story.account(seat)))),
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
