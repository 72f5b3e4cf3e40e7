//! A game as the page is told it. `web/src/types.js` describes each shape.

use serde_json::{Value, json};
use trouble_engine::{Effect, Face, Game, Place, Position, Seat};

use super::review::METHOD;
use super::slot::Slot;
use super::words::{colour, command, mark, narrate, pop_words, tags};
use super::{Offer, Play, Story};
use crate::describe_game;

/// What a game is waiting for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Waiting<'a> {
    /// The next pop.
    Pop,
    /// A person's choice among these options.
    Choice(&'a Offer),
    /// Nothing: it is won, or was stopped.
    Over,
}

impl Story {
    /// JSON for the page, with the moments from `first` on; moment 0 is the start. Only the page
    /// of this version of the crate can read it.
    pub fn view(&self, first: usize, waiting: Waiting) -> Value {
        let player = |seat: Seat| {
            let (bot, start) = (&self.bots[seat.index()], self.game.space(seat, 0));
            json!({"name": colour(seat), "bot": bot, "start": start})
        };
        let mut view = json!({
            "rules": self.rules,
            "origin": self.origin,
            "instructions": sections(&self.game),
            "layout": layout(&self.game),
            "players": Value::from_iter(self.game.seats().map(player)),
            "first": first,
            "prompt": if let Waiting::Choice(offer) = waiting { self.prompt(offer) } else { Value::Null },
            "review": (self.is_judged && matches!(waiting, Waiting::Over)).then(|| self.review()),
        });
        // `json!` would copy them all.
        view["moments"] = (first..=self.plays.len()).map(|pops| self.moment(pops)).collect();
        view
    }

    fn moment(&self, pops: usize) -> Value {
        let play = pops.checked_sub(1).map(|last| &self.plays[last]);
        let position = play.map_or(self.start, |play| play.taken().result());
        let chances = self.chances_after(pops).map(rounded);
        let mut moment = json!({
            "position": position.to_string(),
            "pegs": self.pegs(&position),
            "turn": position.turn().index(),
            "shield": position.shield().map(Seat::index),
            "winner": position.winner().map(Seat::index),
            "chances": chances[..self.game.players()],
        });
        moment["play"] = play.map_or(Value::Null, |play| {
            json!({
                "seat": play.offer.mover().index(),
                "pop": dice(&play.offer),
                "text": narrate(self.game.rules().settings(), play),
                "hops": self.hops(play.offer.mover(), play.taken().effects()),
            })
        });
        moment
    }

    fn pegs(&self, position: &Position) -> Vec<Vec<String>> {
        let side = |seat| {
            position.pegs(seat).map(|peg| Slot::of(&self.game, seat, peg).to_string()).collect()
        };
        self.game.seats().map(side).collect()
    }

    /// The way across the board of each peg that `effects` move.
    fn hops(&self, mover: Seat, effects: Vec<Effect>) -> Value {
        let slot = |seat, place| Slot::of(&self.game, seat, place).to_string();
        let along = |seat, path: &[Place]| path.iter().map(|&place| slot(seat, place)).collect();
        let out = |seat| along(seat, &[Place::Home, Place::Track(0)]);
        let hop = |effect| {
            let (cause, seat, path): (_, _, Vec<String>) = match effect {
                Effect::Freed(seat) => ("freed", seat, out(seat)),
                Effect::Moved(path) => ("moved", mover, along(mover, &path)),
                Effect::Warped { from, to } => ("warped", mover, along(mover, &[from, to])),
                Effect::Captured { victim, at } => {
                    ("captured", victim, vec![slot(mover, at), slot(victim, Place::Home)])
                }
                Effect::HousePeg => ("house", mover, out(mover)),
                _ => return None,
            };
            Some(json!({"cause": cause, "seat": seat.index(), "path": path}))
        };
        effects.into_iter().filter_map(hop).collect()
    }

    fn prompt(&self, offer: &Offer) -> Value {
        // Pegs that come out whatever the choice are on the board while it is made.
        let mut certain = offer.options[0].effects();
        certain.retain(|effect| {
            matches!(effect, Effect::Freed(_))
                && offer.options.iter().all(|option| option.effects().contains(effect))
        });
        json!({
            "pop": dice(offer),
            "hops": self.hops(offer.mover(), certain),
            "options": Value::from_iter((0..offer.options.len()).map(|i| self.option(offer, i))),
            "best": offer.best(0),
        })
    }

    fn option(&self, offer: &Offer, index: usize) -> Value {
        let option = &offer.options[index];
        let slot = |place| Slot::of(&self.game, offer.mover(), place).to_string();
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

    fn review(&self) -> Value {
        let account = |seat| {
            let account = self.account(seat);
            json!({
                "start": rounded(account.start),
                "dice": rounded(account.dice),
                "own": rounded(account.own_choices),
                "others": rounded(account.others_choices),
                "end": rounded(account.end),
            })
        };
        let mistake = |(number, play): (usize, &Play)| {
            json!({
                "number": number,
                "seat": play.offer.mover().index(),
                "pop": dice(&play.offer),
                "played": self.option(&play.offer, play.choice),
                "better": self.option(&play.offer, play.best()),
                "cost": rounded(play.cost()),
            })
        };
        json!({
            "verdict": self.verdict(|seat| colour(seat).to_owned()),
            "accounts": Value::from_iter(self.game.seats().map(account)),
            "mistakes": Value::from_iter(self.costliest().into_iter().map(mistake)),
            "method": METHOD,
        })
    }
}

/// The part of a [view](Story::view) that tells the rules, for a game that has not begun.
pub fn instructions(game: &Game) -> Value {
    json!({"instructions": sections(game), "layout": layout(game)})
}

fn sections(game: &Game) -> Value {
    describe_game(game)
        .iter()
        .map(|part| json!({"title": part.title, "rules": part.rules}))
        .collect()
}

fn layout(game: &Game) -> Value {
    let settings = game.rules().settings();
    let spaces = |offsets: &[u8]| -> Vec<u8> {
        (0..settings.track).filter(|s| offsets.contains(&(s % (settings.track / 4)))).collect()
    };
    json!({
        "track": settings.track,
        "pegs": settings.pegs,
        "doubleTrouble": spaces(&settings.double_trouble),
        "safe": spaces(&settings.safe_spaces),
        "warps": spaces(&settings.warp_spaces),
        "hasPowerDie": game.rules().has_power_die(),
        "hasShield": game.rules().has_face(Face::Shield),
    })
}

fn dice(offer: &Offer) -> Value {
    json!({"number": offer.pop.number(), "face": offer.pop.face().name(), "words": pop_words(offer)})
}

/// Short in JSON, and still finer than the page shows.
fn rounded(chance: f64) -> f64 {
    (chance * 1e5).round() / 1e5
}
