//! Pops and options as they are spoken of at the table, with no notation.

use trouble_engine::{Action, Effect, Face, Move, Place, PopsAgainOn, Settings};
use trouble_lab::game::Offer;
use trouble_reports::story::colour;

/// `4`, or `4 and the arrows`.
pub(crate) fn pop_words(offer: &Offer) -> String {
    let face = match offer.pop.face() {
        Face::PlusOne => " and plus one",
        Face::House => " and the house",
        Face::Shield => " and the shield",
        Face::Arrows => " and the arrows",
        _ => "",
    };
    format!("{}{face}", offer.pop.number())
}

/// An option as a button says it: `Move the front peg 4 spaces`.
pub(crate) fn command(offer: &Offer, option: &Move) -> String {
    let ([verb, _], rest) = deed(offer, option);
    format!("{verb} {rest}")
}

/// The sign on an option's target, where it uses the Power Die.
pub(crate) fn mark(option: &Move) -> Option<&'static str> {
    match option.action() {
        Action::Backward { .. } => Some(Face::Arrows.name()),
        Action::TakeShield => Some(Face::Shield.name()),
        _ => option.adds_one().then(|| Face::PlusOne.name()),
    }
}

/// All else that an option does, in a few words each.
pub(crate) fn tags(offer: &Offer, option: &Move) -> Vec<String> {
    let of_effect = |effect| match effect {
        Effect::Freed(seat) => Some(format!("frees {}", colour(seat))),
        Effect::Warped { .. } => Some("warps".to_owned()),
        Effect::Captured { victim, .. } => Some(format!("captures {}", colour(victim))),
        Effect::HousePeg => Some("brings the extra peg out".to_owned()),
        _ => None,
    };
    let (result, holder) = (option.result(), offer.position.shield());
    let loser =
        holder.filter(|_| option.action() == Action::TakeShield && result.shield() != holder);
    let facts = [
        (
            matches!(option.action().ends(), Some((Place::Track(_), Place::Finish(_)))),
            "into the finish",
        ),
        (option.pops_again(), "pop again"),
        (result.winner().is_some(), "wins"),
    ];
    let effects = option.effects().into_iter().filter_map(of_effect);
    effects
        .chain(loser.map(|seat| format!("from {}", colour(seat))))
        .chain(facts.iter().filter(|fact| fact.0).map(|fact| fact.1.to_owned()))
        .collect()
}

/// All that happened in a pop, in a sentence or a few.
pub(crate) fn narrate(settings: &Settings, offer: &Offer, option: &Move) -> String {
    let mover = colour(offer.mover());
    let ([_, verb], rest) = deed(offer, option);
    let mut text = format!("{mover} pops {}: {verb} {rest}", pop_words(offer));
    if let Some((Place::Track(_), Place::Finish(_))) = option.action().ends() {
        text += " into the finish";
    }
    if loses_six(settings, offer, option) {
        text += ", as a 6 on the last pop of a turn is lost";
    }
    for effect in option.effects() {
        text += &match effect {
            Effect::Freed(seat) => format!(". {} gets a peg out", colour(seat)),
            Effect::Captured { victim, .. } => format!(". {}’s peg goes home", colour(victim)),
            Effect::Warped { from, to } => {
                let way = if to > from { "ahead" } else { "back" };
                format!(". The warp takes {mover}’s peg half a lap {way}")
            }
            Effect::HousePeg => ". The house brings a peg out".to_owned(),
            _ => String::new(),
        };
    }
    let result = option.result();
    if result.tries() > 0 {
        text += &format!(". {mover} has another try");
    } else if option.pops_again() {
        text += &format!(". {mover} pops again for {}", earner(settings, option));
    }
    if let (Some(holder), None, None) = (offer.position.shield(), result.shield(), result.winner())
    {
        text += &format!(". {}’s shield wears off", colour(holder));
    }
    text + "."
}

fn loses_six(settings: &Settings, offer: &Offer, option: &Move) -> bool {
    let is_last_pop = settings.max_extra_pops == Some(offer.position.extra());
    let is_six = offer.pop.number() + u8::from(option.adds_one()) == 6;
    settings.last_six_lost && is_last_pop && is_six && option.action() == Action::Stay
}

/// What earned an option its extra pop, or one such thing of several.
fn earner(settings: &Settings, option: &Move) -> &'static str {
    let earns = |deed| settings.pops_again_on.contains(&deed);
    let is_double = |step| settings.double_trouble.contains(&(step % (settings.track / 4)));
    match option.action().ends() {
        _ if option.victim().is_some() && earns(PopsAgainOn::Capture) => "the capture",
        Some((Place::Track(_), Place::Finish(_))) if earns(PopsAgainOn::Finish) => "finishing",
        Some((_, Place::Track(step))) if is_double(step) => "Double Trouble",
        _ => "the 6",
    }
}

/// The verb, as an order and as a report, and what follows it.
fn deed(offer: &Offer, option: &Move) -> ([&'static str; 2], String) {
    let number = offer.pop.number();
    let count = if option.adds_one() { format!("{number} + 1") } else { number.to_string() };
    let spaces = if count == "1" { "space" } else { "spaces" };
    let with_sum = if option.adds_one() { format!(" with {count}") } else { String::new() };
    match option.action() {
        Action::TakeShield => (["Take", "takes"], "the shield".to_owned()),
        Action::Enter => (["Bring", "brings"], format!("a peg out{with_sum}")),
        Action::Forward { from, .. } => {
            (["Move", "moves"], format!("{} {count} {spaces}", peg_name(offer, from)))
        }
        Action::Backward { from, .. } => {
            (["Move", "moves"], format!("{} {count} {spaces} back", peg_name(offer, from)))
        }
        _ => (["Make", "has"], format!("no move{with_sum}")),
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
