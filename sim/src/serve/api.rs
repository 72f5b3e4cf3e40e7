//! What each address does. Only the page that is compiled in speaks this, so it has no version.

use hyper::{Method, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use trouble_bots::Registry;
use trouble_engine::Dice;
use trouble_reports::story::{self, Asset};

use super::session::Session;
use super::{Hints, Menu, Refusal};
use crate::replay::MOST_POPS;

/// One more closes the game that has been left alone the longest.
const MOST_GAMES: usize = 32;

pub(crate) struct Api {
    registry: Registry,
    menu: Menu,
    hints: Hints,
    seed: u64,
    max_pops: u32,
    /// How many games have been started, which picks the dice of the next.
    started: u64,
    /// By a name that nobody can guess, with the one used last at the end.
    games: Vec<(String, Session)>,
}

pub(super) struct Reply {
    pub(super) media_type: &'static str,
    pub(super) is_download: bool,
    pub(super) text: String,
}

/// A request to play on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turn {
    /// The pops that the page knows of, so that a double click or a second tab plays nothing twice.
    after: usize,
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    Pop,
    Choose(usize),
    Move { from: String, to: String },
}

impl Api {
    pub(crate) fn new(
        registry: Registry,
        menu: Menu,
        hints: Hints,
        seed: u64,
        max_pops: u32,
    ) -> Self {
        let max_pops = max_pops.min(MOST_POPS as u32);
        Self { registry, menu, hints, seed, max_pops, started: 0, games: Vec::new() }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(super) fn answer(
        &mut self,
        method: &Method,
        path: &str,
        body: &[u8],
    ) -> Result<Reply, Refusal> {
        let nothing_here =
            || Refusal::new(StatusCode::NOT_FOUND, "There is nothing at this address.");
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        match (method.as_str(), &parts[..]) {
            ("GET", ["menu"]) => Ok(Reply::json(&self.menu.to_json())),
            ("POST", ["instructions"]) => {
                Ok(Reply::json(&story::instructions(&self.menu.fill(parse(body)?)?.record.game)))
            }
            ("POST", ["hints"]) => {
                let seating = self.menu.fill(parse(body)?)?;
                Ok(Reply::json(&self.hints.view(&self.registry, &seating)?))
            }
            ("POST", ["games"]) => self.start(body),
            ("GET", ["games", id]) => Ok(Reply::view(id, self.game(id)?, 0)),
            ("POST", ["games", id]) => self.play(id, parse(body)?),
            ("GET", ["games", id, "trouble-game.json"]) => {
                Ok(Reply::download("application/json", self.game(id)?.record.to_json()))
            }
            ("GET", ["games", id, "trouble-game.html"]) => {
                Ok(Reply::download("text/html; charset=utf-8", self.game(id)?.story.to_html()))
            }
            ("GET" | "HEAD", [name]) => {
                let Asset { media_type, text, .. } = Asset::named(name).ok_or_else(nothing_here)?;
                Ok(Reply { media_type, is_download: false, text })
            }
            _ => Err(nothing_here()),
        }
    }

    fn start(&mut self, body: &[u8]) -> Result<Reply, Refusal> {
        let seating = self.menu.fill(parse(body)?)?;
        let dice = Dice::new(self.seed, self.started);
        let game = Session::new(&self.registry, seating, dice, self.max_pops)?;
        self.started += 1;
        if self.games.len() == MOST_GAMES {
            self.games.remove(0);
        }
        let id = format!("{:032x}", rand::random::<u128>());
        let reply = Reply::view(&id, &game, 0);
        self.games.push((id, game));
        Ok(reply)
    }

    fn play(&mut self, id: &str, turn: Turn) -> Result<Reply, Refusal> {
        let game = self.game(id)?;
        if turn.after != game.record.pops.len() {
            return Err(Refusal::new(StatusCode::CONFLICT, "The game has moved on since."));
        }
        match turn.action {
            Action::Pop => game.pop(),
            Action::Choose(option) => game.choose(option),
            Action::Move { from, to } => game.move_peg(&from, &to),
        }?;
        Ok(Reply::view(id, game, turn.after + 1))
    }

    fn game(&mut self, id: &str) -> Result<&mut Session, Refusal> {
        let index = self.games.iter().position(|game| game.0 == id).ok_or_else(|| {
            Refusal::new(StatusCode::NOT_FOUND, "This game is no longer open. Start a new one.")
        })?;
        self.games[index..].rotate_left(1);
        let last = self.games.len() - 1;
        Ok(&mut self.games[last].1)
    }
}

impl Reply {
    pub(super) fn json(value: &Value) -> Self {
        Self { media_type: "application/json", is_download: false, text: value.to_string() }
    }

    fn view(id: &str, game: &Session, first: usize) -> Self {
        let mut view = game.view(first);
        view["id"] = id.into();
        Self::json(&view)
    }

    fn download(media_type: &'static str, text: String) -> Self {
        Self { media_type, is_download: true, text }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("The request is malformed: {error}."))
    })
}
