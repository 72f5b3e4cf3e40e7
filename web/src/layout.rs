//! What the page is told of the rules: their words, the shape of the board and who plays with whom.

use itertools::{Itertools, chain};
use serde_json::{Map, Value, json};
use trouble_engine::{Face, Game, Seat, SpaceKind};
use trouble_lab::game::Record;
use trouble_reports::story::{colour, colours};
use trouble_reports::{counted, dead_end_notes, describe_rules};

/// All of a view that stays the same from pop to pop.
pub(crate) fn table(record: &Record) -> Value {
    let game = &record.game;
    let sections = describe_rules(game.rules(), &[game.players()]);
    let sections = sections.iter().map(|part| json!({"title": part.title, "rules": part.rules}));
    let teams = game.teams().map(|team| {
        let seats = team.iter().map(Seat::index).collect_vec();
        let verb = if seats.len() > 1 { "win" } else { "wins" };
        json!({"seats": seats, "name": colours(game, team), "verb": verb})
    });
    json!({
        "title": record.title(),
        "instructions": Value::from_iter(sections),
        "deadEnds": dead_end_notes(game),
        "players": Value::from_iter(game.seats().map(|seat| player(record, seat))),
        "teams": Value::from_iter(teams),
        "layout": layout(game),
    })
}

fn player(record: &Record, seat: Seat) -> Value {
    let own = record.game.rules().settings_for(&record.start, seat);
    let goal = own.pegs_to_win.filter(|&needed| needed < own.pegs);
    json!({
        "name": colour(&record.game, seat),
        "bot": record.bots[seat.index()],
        "start": record.game.space(seat, 0),
        "isProtected": own.protected,
        "goal": goal.map(|needed| format!("wins with {} in", counted(needed.into(), "peg"))),
    })
}

fn layout(game: &Game) -> Value {
    let (rules, settings) = (game.rules(), game.rules().settings());
    let space = |space: u8| {
        // A slide does nothing for a player whose lap it would leave, so any player's will do.
        let slide = game.seats().find_map(|seat| {
            let step =
                (0..settings.track).find(|&it| game.space(seat, it) == usize::from(space))?;
            Some(i16::from(rules.slide_from(step)?) - i16::from(step))
        });
        let warp = rules.warp_from(space).map(|_| i16::from(settings.track / 2));
        let kinds = rules.kinds_at(space).map(|kind| kind.name()).collect_vec();
        json!({"kinds": kinds, "carries": warp.or(slide)})
    };
    let sign = |name: &str, words, meaning, picture| {
        (name.to_owned(), json!({"words": words, "meaning": meaning, "picture": picture}))
    };
    let signs = chain(
        Face::ALL.iter().map(|it| sign(it.name(), it.words(), it.meaning(), it.picture())),
        SpaceKind::ALL.iter().map(|it| sign(it.name(), it.words(), it.meaning(), it.picture())),
    );
    json!({
        "spaces": Value::from_iter((0..settings.track).map(space)),
        "pegs": settings.pegs,
        "numbers": settings.die.iter().dedup().collect_vec(),
        "faces": rules.faces().iter().dedup().map(|face| face.name()).collect_vec(),
        "signs": Map::from_iter(signs),
    })
}
