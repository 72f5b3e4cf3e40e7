//! A game as the page is told it. `web/src/types.js` describes each shape.

use serde_json::{Value, json};
use trouble_engine::{Face, Move, Position, Seat};

use super::hops::{Cause, Hop, hops};
use super::review::METHOD;
use super::slot::{Slot, route};
use super::words::{colour, command, mark, narrate, pop_words, tags};
use super::{Offer, Play, Story};
use crate::describe_rules;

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
    /// JSON for the page, with the moments from `first` on; moment 0 is the opening. Only the page
    /// of this version of the crate can read it.
    pub fn view(&self, first: usize, waiting: Waiting) -> Value {
        let sections = describe_rules(self.game.rules());
        let sections =
            sections.iter().map(|part| json!({"title": part.title, "rules": part.rules}));
        let player = |seat: Seat| {
            let (bot, start) = (&self.bots[seat.index()], self.game.space(seat, 0));
            json!({"name": colour(seat), "bot": bot, "start": start})
        };
        json!({
            "rules": self.rules,
            "origin": self.origin,
            "instructions": Value::from_iter(sections),
            "layout": self.layout(),
            "players": Value::from_iter(self.game.seats().map(player)),
            "first": first,
            "moments": Value::from_iter((first..=self.plays.len()).map(|pops| self.moment(pops))),
            "prompt": if let Waiting::Choice(offer) = waiting { self.prompt(offer) } else { Value::Null },
            "review": matches!(waiting, Waiting::Over).then(|| self.review()),
        })
    }

    fn layout(&self) -> Value {
        let settings = self.game.rules().settings();
        let spaces = |offsets: &[u8]| -> Vec<u8> {
            (0..settings.track).filter(|s| offsets.contains(&(s % (settings.track / 4)))).collect()
        };
        json!({
            "track": settings.track,
            "pegs": settings.pegs,
            "doubleTrouble": spaces(&settings.double_trouble),
            "safe": spaces(&settings.safe_spaces),
            "hasPowerDie": !settings.power_die.is_empty(),
            "hasShield": settings.power_die.contains(&Face::Shield),
        })
    }

    fn moment(&self, pops: usize) -> Value {
        let play = pops.checked_sub(1).map(|last| &self.plays[last]);
        let position = play.map_or_else(|| self.game.opening(), |play| play.taken().result());
        let chances = self.chances_after(pops).map(rounded);
        json!({
            "pegs": self.pegs(&position),
            "turn": position.turn().index(),
            "shield": position.shield().map(Seat::index),
            "winner": position.winner().map(Seat::index),
            "chances": chances[..self.game.players()],
            "play": play.map(|play| json!({
                "seat": play.offer.mover().index(),
                "pop": dice(&play.offer),
                "text": narrate(&self.game, play),
                "hops": Value::from_iter(self.hops(&play.offer, play.taken()).iter().map(hop)),
            })),
        })
    }

    fn pegs(&self, position: &Position) -> Vec<Vec<String>> {
        let side = |seat| {
            position.pegs(seat).map(|peg| Slot::of(&self.game, seat, peg).to_string()).collect()
        };
        self.game.seats().map(side).collect()
    }

    fn hops(&self, offer: &Offer, option: &Move) -> Vec<Hop> {
        hops(&self.game, &offer.position, option)
    }

    fn prompt(&self, offer: &Offer) -> Value {
        // Pegs that come out whatever the choice are on the board while it is made.
        let mut certain = self.hops(offer, &offer.options[0]);
        certain.retain(|hop| {
            hop.cause == Cause::Freed
                && offer.options.iter().all(|option| self.hops(offer, option).contains(hop))
        });
        json!({
            "pop": dice(offer),
            "hops": Value::from_iter(certain.iter().map(hop)),
            "options": Value::from_iter((0..offer.options.len()).map(|i| self.option(offer, i))),
            "best": offer.best(0),
        })
    }

    fn option(&self, offer: &Offer, index: usize) -> Value {
        let option = &offer.options[index];
        let slot = |place| Slot::of(&self.game, offer.mover(), place).to_string();
        json!({
            "label": command(offer, option),
            "tags": tags(&self.game, offer, option),
            "path": Value::from_iter(route(&self.game, option.action()).into_iter().map(slot)),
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

fn dice(offer: &Offer) -> Value {
    json!({"number": offer.pop.number(), "face": offer.pop.face().name(), "words": pop_words(offer)})
}

fn hop(hop: &Hop) -> Value {
    let cause = match hop.cause {
        Cause::Freed => "freed",
        Cause::Moved => "moved",
        Cause::Captured => "captured",
        Cause::House => "house",
    };
    let path = Value::from_iter(hop.path.iter().map(Slot::to_string));
    json!({"cause": cause, "seat": hop.seat.index(), "path": path})
}

/// Short in JSON, and still finer than the page shows.
fn rounded(chance: f64) -> f64 {
    (chance * 1e5).round() / 1e5
}
