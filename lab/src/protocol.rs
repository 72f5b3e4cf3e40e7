//! The lines that pass between `sim` and a program that plays. `docs/own-bots.md` is their specification.

use std::collections::BTreeMap;
use std::fmt::Display;

use rand::Rng;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};
use trouble_bots::Forecast;
use trouble_engine::{Action, Decision, Game, Luck, MAX_PLAYERS, Move, Pop, Position, Seat};

use crate::env::step_of;
use crate::settings_of;

/// Goes up only for a change that would break a bot. New fields may come at any time.
const VERSION: u64 = 1;

/// All that a process is told before its first decision.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename = "hello")]
pub struct Hello {
    protocol: u64,
    players: usize,
    starts: Vec<usize>,
    rules: Map<String, Value>,
    parameters: BTreeMap<String, String>,
    /// The players who win together, counted from 1.
    teams: Vec<Vec<usize>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "choose")]
struct Choose {
    id: u64,
    decisions: Vec<Question>,
}

#[derive(Serialize)]
struct Question {
    position: Text<Position>,
    player: usize,
    pop: Text<Pop>,
    luck: u32,
    options: Vec<Offer>,
}

#[derive(Serialize)]
struct Offer {
    action: &'static str,
    from: Option<i16>,
    to: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warp: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slide: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swaps_with: Option<usize>,
    captures: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    knocked_to: Option<i16>,
    result: Text<Position>,
}

/// In the usual notation, which Python reads in a third of the time of lists and objects.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The number that a bot outside Rust gets as its luck.
pub fn luck_number(luck: Luck) -> u32 {
    luck.rng().next_u32()
}

pub fn line(message: &impl Serialize) -> Vec<u8> {
    (serde_json::to_string(message).expect("every key is a string") + "\n").into_bytes()
}

impl Hello {
    pub fn new(game: &Game, parameters: &BTreeMap<String, String>) -> Self {
        Self {
            protocol: VERSION,
            players: game.players(),
            starts: game.seats().map(|seat| game.space(seat, 0)).collect(),
            rules: settings_of(game.rules()),
            parameters: parameters.clone(),
            teams: game.teams().map(|team| team.iter().map(number).collect()).collect(),
        }
    }

    pub fn is_for_game_of(&self, other: &Self) -> bool {
        (self.players, &self.rules) == (other.players, &other.rules)
    }
}

pub fn choose(id: u64, decisions: &[Decision]) -> Vec<u8> {
    let question = |decision: &Decision| {
        let track = decision.game().rules().settings().track;
        Question {
            position: Text(*decision.position()),
            player: number(decision.position().turn()),
            pop: Text(decision.pop()),
            luck: luck_number(decision.luck()),
            options: decision.options().iter().map(|option| offer(option, track)).collect(),
        }
    };
    line(&Choose { id, decisions: decisions.iter().map(question).collect() })
}

fn number(seat: Seat) -> usize {
    seat.index() + 1
}

fn offer(option: &Move, track: u8) -> Offer {
    let action = match option.action() {
        Action::Stay => "stay",
        Action::TakeShield => "shield",
        Action::Enter => "enter",
        // A bot that knows no swaps still knows this word, and its peg does go forward.
        Action::Forward { .. } | Action::Swap { .. } => "forward",
        Action::Backward { .. } => "backward",
        _ => "other",
    };
    let step = |place| step_of(place, track);
    let (from, to) = option.action().ends().map(|(from, to)| (step(from), step(to))).unzip();
    let [warp, slide, knocked_to] =
        [option.warp(), option.slide(), option.knocked_to()].map(|it| it.map(step));
    let (swaps_with, captures) = (option.swapped_with().map(number), option.victim().is_some());
    let result = Text(option.result());
    Offer { action, from, to, warp, slide, swaps_with, captures, knocked_to, result }
}

pub fn forecast(id: u64, position: Position) -> Vec<u8> {
    line(&json!({ "type": "forecast", "id": id, "position": Text(position) }))
}

/// All that a bot reads if it is asked one decision.
pub fn sample_input(decision: &Decision, parameters: &BTreeMap<String, String>) -> String {
    let hello = Hello::new(decision.game(), parameters);
    let lines = [line(&hello), choose(1, std::slice::from_ref(decision))];
    String::from_utf8_lossy(&lines.concat()).into_owned()
}

/// Any line from a bot. Fields that are not known here are ignored.
#[derive(Deserialize)]
struct Reply {
    error: Option<String>,
    protocol: Option<u64>,
    forecasts: Option<bool>,
    id: Option<f64>,
    choices: Option<Vec<Value>>,
    chances: Option<Vec<f64>>,
}

/// Takes what `pick` wants from a reply, or else says that a line like `example` was due.
fn read<T>(
    line: &[u8],
    example: impl Display,
    pick: impl FnOnce(Reply) -> Option<T>,
) -> Result<T, String> {
    let line = String::from_utf8_lossy(line);
    let line = line.trim_start_matches('\u{feff}').trim();
    match serde_json::from_str(line).ok() {
        Some(Reply { error: Some(error), .. }) => Err(format!("it said: {}", excerpt(&error))),
        reply => reply.and_then(pick).ok_or_else(|| {
            format!(
                "it wrote `{}` where a line like {example} was due. Standard output is for one \
                 answer to each message; print all else to standard error",
                excerpt(line)
            )
        }),
    }
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether the bot makes forecasts.
pub fn read_hello(line: &[u8]) -> Result<bool, String> {
    let example = format_args!(r#"{{"protocol": {VERSION}}}"#);
    match read(line, example, |reply| Some((reply.protocol?, reply.forecasts)))? {
        (VERSION, forecasts) => Ok(forecasts.unwrap_or_default()),
        (other, _) => Err(format!(
            "it speaks protocol {other}, and this `sim` speaks {VERSION}; update the older one"
        )),
    }
}

/// A legal choice for each decision.
pub fn read_choices(line: &[u8], id: u64, decisions: &[Decision]) -> Result<Vec<usize>, String> {
    let example = format_args!(r#"{{"id": {id}, "choices": [0, …]}}"#);
    let choices =
        read(line, example, |reply| reply.choices.filter(|_| reply.id == Some(id as f64)))?;
    if choices.len() != decisions.len() {
        let (given, due) = (choices.len(), decisions.len());
        return Err(format!("its list of choices is {given} long, and that of decisions {due}"));
    }
    let index = |(choice, decision): (&Value, &Decision)| {
        let options = decision.options().len();
        // Some languages write every number as a float.
        (0..options).find(|&index| choice.as_f64() == Some(index as f64)).ok_or_else(|| {
            let (choice, last) = (excerpt(&choice.to_string()), options - 1);
            let (pop, position) = (decision.pop(), decision.position());
            format!(
                "it chose {choice} among the options 0 to {last}, for the pop {pop} in {position}"
            )
        })
    };
    choices.iter().zip(decisions).map(index).collect()
}

pub fn read_forecast(
    line: &[u8],
    id: u64,
    position: &Position,
    hello: &Hello,
) -> Result<Forecast, String> {
    let example = format_args!(r#"{{"id": {id}, "chances": [0.5, …]}}"#);
    let given = read(line, example, |reply| reply.chances.filter(|_| reply.id == Some(id as f64)))?;
    forecast_of(&given, position, hello)
}

/// Checks the chances that a bot has `given` to the players.
pub fn forecast_of(given: &[f64], position: &Position, hello: &Hello) -> Result<Forecast, String> {
    if given.len() != position.players() || !given.iter().all(|c| (0.0..=1.0).contains(c)) {
        let given = excerpt(&format!("{given:?}"));
        return Err(format!(
            "it forecast {given} for {position}, and not a chance from 0 to 1 for each player"
        ));
    }
    // Partners have one chance. A bot that knows of teams gives it to both, so that all four add up
    // to 2, and one that does not gives each a part of it.
    let total =
        if hello.teams.len() < given.len() { given.iter().sum::<f64>().max(1.0) } else { 1.0 };
    let mut chances = [0.0; MAX_PLAYERS];
    for team in &hello.teams {
        let chance = team.iter().map(|player| given[player - 1]).sum::<f64>() / total;
        team.iter().for_each(|player| chances[player - 1] = chance);
    }
    Ok(Forecast::estimated(chances))
}
