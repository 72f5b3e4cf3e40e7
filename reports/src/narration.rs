//! Pops and options as they are spoken of at the table, with no notation.

use trouble_engine::{Action, Again, Effect, Face, Game, Move, Place, Seat};
use trouble_lab::game::Offer;

use crate::story::colour;

/// `4`, or `4 and the arrows`.
pub fn pop_words(offer: &Offer) -> String {
    match offer.pop.face() {
        Face::Blank => offer.pop.number().to_string(),
        face => format!("{} and {}", offer.pop.number(), face.words()),
    }
}

/// An option as a button says it: `Move the front peg 4 spaces`.
pub fn command(game: &Game, offer: &Offer, option: &Move) -> String {
    let ([verb, _], rest) = deed(game, offer, option);
    format!("{verb} {rest}")
}

/// All else that an option does, in a few words each.
pub fn tags(game: &Game, offer: &Offer, option: &Move) -> Vec<String> {
    let (result, holder) = (option.result(), offer.position.shield());
    let loser =
        holder.filter(|_| option.action() == Action::TakeShield && result.shield() != holder);
    let facts = [
        (finishes(option), "into the finish"),
        (option.pops_again(), "pop again"),
        (result.winner().is_some(), "wins"),
    ];
    let effects = option.effects().into_iter().filter_map(|it| tell(game, offer.mover(), &it));
    effects
        .map(|[tag, _]| tag)
        .chain(loser.map(|seat| format!("from {}", colour(game, seat))))
        .chain(facts.iter().filter(|fact| fact.0).map(|fact| fact.1.to_owned()))
        .collect()
}

/// All that happened in a pop, in a sentence or a few.
pub fn narrate(game: &Game, offer: &Offer, option: &Move) -> String {
    let (mover, number, result) =
        (colour(game, offer.mover()), number(offer, option), option.result());
    let ([_, verb], rest) = deed(game, offer, option);
    let mut text = format!("{mover} pops {}: {verb} {rest}", pop_words(offer));
    if finishes(option) {
        text += " into the finish";
    }
    let own = game.rules().settings_for(&offer.position, offer.mover());
    let loses_a_six = own.last_six_lost && own.max_extra_pops == Some(offer.position.extra());
    if loses_a_six && own.again_rolls.contains(&number) && option.action() == Action::Stay {
        text += &format!(", as the {number} on the last pop of a turn is lost");
    }
    for [_, sentence] in option.effects().iter().filter_map(|it| tell(game, offer.mover(), it)) {
        text += &format!(". {sentence}");
    }
    let again = |earner: &str| format!(". {mover} pops again for {earner}");
    text += &match option.why_again() {
        Some(Again::Retry) => format!(". {mover} has another try"),
        Some(Again::Six) => again(&format!("the {number}")),
        Some(Again::DoubleTrouble) => again("Double Trouble"),
        Some(Again::Capture) => again("the capture"),
        Some(Again::Finish) => again("finishing"),
        Some(_) => again("the Power Die"),
        None if game.has_finished(&result, offer.mover()) && result.winner().is_none() => {
            format!(". {mover} has finished, and their partner plays on")
        }
        None => String::new(),
    };
    if let (Some(holder), None, None) = (offer.position.shield(), result.shield(), result.winner())
    {
        text += &format!(". {}’s shield wears off", colour(game, holder));
    }
    text + "."
}

/// The way of one peg across the board: its cause, the peg's owner, and its places, each with the
/// seat in whose count it is.
pub type Hop = (&'static str, Seat, Vec<(Seat, Place)>);

/// The way of each peg that `effects` move.
pub fn hops(mover: Seat, effects: Vec<Effect>) -> impl Iterator<Item = Hop> {
    let hop = move |cause, seat: Seat, path: &[Place]| {
        // Effects give the track in the mover's count, whoever's peg it is.
        let counted = |&place| (if place == Place::Home { seat } else { mover }, place);
        (cause, seat, path.iter().map(counted).collect())
    };
    let out = |seat: Seat| ("moved", seat, vec![(seat, Place::Home), (seat, Place::Track(0))]);
    effects.into_iter().flat_map(move |effect| match effect {
        Effect::Freed(seat) => vec![out(seat)],
        Effect::HousePeg => vec![out(mover)],
        Effect::Moved(path) => vec![hop("moved", mover, &path)],
        Effect::Warped { from, to } => vec![hop("warped", mover, &[from, to])],
        Effect::Slid { from, to } => vec![hop("slid", mover, &[from, to])],
        Effect::Captured { victim, at, to } => vec![hop("captured", victim, &[at, to])],
        Effect::Swapped { with, from, to } => {
            vec![hop("swapping", mover, &[from, to]), hop("swapped", with, &[to, from])]
        }
        _ => Vec::new(),
    })
}

/// An effect as a tag and as a sentence, unless it is only the move itself.
fn tell(game: &Game, mover: Seat, effect: &Effect) -> Option<[String; 2]> {
    // How far a peg of `seat` gets along its own lap, between two places in the mover's count.
    let gain = |seat, from, to| {
        let (Place::Track(from), Place::Track(to)) = (from, to) else { return String::new() };
        let track = usize::from(game.rules().settings().track);
        let step = |it| (game.space(mover, it) + track - game.space(seat, 0)) % track;
        let way = if step(to) > step(from) { "ahead" } else { "back" };
        format!("{} {way}", step(to).abs_diff(step(from)))
    };
    let name = colour(game, mover);
    Some(match *effect {
        Effect::Freed(seat) => [
            format!("frees {}", colour(game, seat)),
            format!("{} gets a peg out", colour(game, seat)),
        ],
        Effect::Warped { from, to } => {
            let way = if to > from { "ahead" } else { "back" };
            [
                format!("warps half a lap {way}"),
                format!("The warp takes {name}’s peg half a lap {way}"),
            ]
        }
        Effect::Slid { from, to } => {
            let gain = gain(mover, from, to);
            [format!("slides {gain}"), format!("The slide takes {name}’s peg {gain}")]
        }
        Effect::Captured { victim, to: Place::Home, .. } => [
            format!("captures {}", colour(game, victim)),
            format!("{}’s peg goes home", colour(game, victim)),
        ],
        Effect::Captured { victim, at, to } => {
            let (other, loss) = (colour(game, victim), gain(victim, at, to));
            [format!("knocks {other} {loss}"), format!("{other}’s peg is knocked {loss}")]
        }
        Effect::Swapped { with, from, to } => {
            let (other, ours, theirs) =
                (colour(game, with), gain(mover, from, to), gain(with, to, from));
            let sentence = format!("{name}’s peg goes {ours}, and {other}’s {theirs}");
            [format!("{ours}, {other} {theirs}"), sentence]
        }
        Effect::HousePeg => {
            ["brings the extra peg out", "The house brings a peg out"].map(str::to_owned)
        }
        _ => return None,
    })
}

fn finishes(option: &Move) -> bool {
    matches!(option.action().ends(), Some((Place::Track(_), Place::Finish(_))))
}

/// The number that an option is for: the popped one, or the second one that a face offers.
fn number(offer: &Offer, option: &Move) -> u8 {
    offer.pop.second_number().filter(|_| option.uses_second_number()).unwrap_or(offer.pop.number())
}

/// The verb, as an order and as a report, and what follows it.
fn deed(game: &Game, offer: &Offer, option: &Move) -> ([&'static str; 2], String) {
    let count = match option.adds_one() {
        true => format!("{} + 1", offer.pop.number()),
        false => number(offer, option).to_string(),
    };
    let spaces = if count == "1" { "space" } else { "spaces" };
    let with = if option.uses_second_number() { format!(" with {count}") } else { String::new() };
    let peg = |place| peg_name(offer, place);
    match option.action() {
        Action::TakeShield => (["Take", "takes"], "the shield".to_owned()),
        Action::Enter => (["Bring", "brings"], format!("a peg out{with}")),
        Action::Forward { from, .. } => {
            (["Move", "moves"], format!("{} {count} {spaces}", peg(from)))
        }
        Action::Backward { from, .. } => {
            (["Move", "moves"], format!("{} {count} {spaces} back", peg(from)))
        }
        Action::Swap { from, .. } => {
            let other = option.swapped_with().map_or("", |seat| colour(game, seat));
            (["Swap", "swaps"], format!("{} with {other}’s", peg(from)))
        }
        _ => (["Make", "has"], format!("no move{with}")),
    }
}

/// A peg by its rank among its owner's pegs on the track.
fn peg_name(offer: &Offer, peg: Place) -> String {
    if let Place::Finish(slot) = peg {
        return format!("the peg in finish slot {slot} by");
    }
    let on_track =
        || offer.position.pegs(offer.mover()).filter(|other| matches!(other, Place::Track(_)));
    let ahead = on_track().filter(|&other| other > peg).count();
    let rank = match (ahead, on_track().count() - 1 - ahead) {
        (0, 0) => "",
        (0, _) => "front ",
        (_, 0) => "rear ",
        (1, 1) => "middle ",
        (1, _) => "second ",
        _ => "third ",
    };
    format!("the {rank}peg")
}
