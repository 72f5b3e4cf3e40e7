//! What each address does. Only the page that is compiled in speaks this, so it has no version.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use trouble_bots::{BotSpec, Registry};
use trouble_engine::{Dice, Key, Preset};
use trouble_lab::experiment::fresh_seed;
use trouble_lab::game::Record;
use trouble_lab::{Error, Setup};

use crate::hints::Hints;
use crate::menu::Menu;
use crate::page::{self, HTML, page_of};
use crate::refusal::{Refusal, status};
use crate::session::Session;
use crate::view::instructions;

const JSON: &str = "application/json";
/// One more closes the game that has been left alone the longest.
const MOST_GAMES: usize = 32;

/// All that stands behind the page: what is on offer, and the games in progress.
pub struct Api {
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

/// The answer to a request.
pub struct Reply {
    /// 200, or the number that HTTP has for the kind of refusal.
    pub status: u16,
    /// What kind of text it is.
    pub media_type: &'static str,
    /// The answer. That of a refusal is JSON, with the reason in `error`.
    pub text: String,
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
    /// Offers the rule sets of `setup` and these `bots` beside the built-in ones, and sets the first
    /// game up with them.
    pub fn new(registry: &Registry, setup: &Setup, bots: Vec<BotSpec>) -> Result<Self, Error> {
        setup.check()?;
        let mut setup = setup.clone();
        setup.default_to(&[Preset::Classic]);
        Ok(Self {
            registry: registry.clone(),
            menu: Menu::new(registry, setup.rule_sets()?, bots)?,
            hints: Hints::default(),
            seed: setup.seed,
            max_pops: setup.max_pops.min(Record::MOST_POPS as u32),
            started: 0,
            games: Vec::new(),
        })
    }

    /// Has the page open on a position to set up, with hints by `adviser` or by the usual bot.
    pub fn for_hints(mut self, adviser: Option<BotSpec>) -> Result<Self, Error> {
        self.menu.begins_with_position = true;
        if let Some(bot) = adviser {
            self.hints = Hints::by(&self.registry, bot, &self.menu.first_game)?;
        }
        Ok(self)
    }

    /// Answers a request of the page, such as `POST` to `/games` with some JSON.
    pub fn answer(&mut self, method: &str, path: &str, body: &[u8]) -> Reply {
        self.try_answer(method, path, body).unwrap_or_else(Reply::from)
    }

    fn try_answer(&mut self, method: &str, path: &str, body: &[u8]) -> Result<Reply, Refusal> {
        let nothing_here = || Refusal::new(status::NOT_FOUND, "There is nothing at this address.");
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        match (method, &parts[..]) {
            ("GET", ["menu"]) => Ok(Reply::json(&self.menu.to_json())),
            ("POST", ["instructions"]) => {
                Ok(Reply::json(&instructions(&self.menu.fill(parse(body)?)?.record.game)))
            }
            ("POST", ["hints"]) => {
                let new = self.menu.fill(parse(body)?)?;
                Ok(Reply::json(&self.hints.view(&self.registry, &new)?))
            }
            ("POST", ["games"]) => self.start(body),
            ("GET", ["games", id]) => Ok(Reply::view(id, self.game(id)?, 0)),
            ("POST", ["games", id]) => self.play(id, parse(body)?),
            ("GET", ["games", id, "trouble-game.json"]) => {
                Ok(Reply::new(JSON, self.game(id)?.story.record.to_json()))
            }
            ("GET", ["games", id, "trouble-game.html"]) => {
                Ok(Reply::new(HTML, page_of(std::slice::from_ref(&self.game(id)?.story))))
            }
            ("GET" | "HEAD", [name]) => {
                let (media_type, text) = page::file(name).ok_or_else(nothing_here)?;
                Ok(Reply::new(media_type, text))
            }
            _ => Err(nothing_here()),
        }
    }

    fn start(&mut self, body: &[u8]) -> Result<Reply, Refusal> {
        let new = self.menu.fill(parse(body)?)?;
        let dice = Dice::new(self.seed, self.started);
        let game = Session::new(&self.registry, new, dice, self.max_pops)?;
        self.started += 1;
        if self.games.len() == MOST_GAMES {
            self.games.remove(0);
        }
        let id = format!("{:016x}{:016x}", fresh_seed(), fresh_seed());
        let reply = Reply::view(&id, &game, 0);
        self.games.push((id, game));
        Ok(reply)
    }

    fn play(&mut self, id: &str, turn: Turn) -> Result<Reply, Refusal> {
        let game = self.game(id)?;
        if turn.after != game.story.record.pops.len() {
            return Err(Refusal::new(status::OUT_OF_DATE, "The game has moved on since."));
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
            Refusal::new(status::NOT_FOUND, "This game is no longer open. Start a new one.")
        })?;
        self.games[index..].rotate_left(1);
        let last = self.games.len() - 1;
        Ok(&mut self.games[last].1)
    }
}

impl Reply {
    /// A refusal by the host, in the form that the page understands.
    pub fn refusal(status: u16, message: impl ToString) -> Self {
        Refusal::new(status, message).into()
    }

    fn new(media_type: &'static str, text: String) -> Self {
        Self { status: status::OK, media_type, text }
    }

    fn json(value: &Value) -> Self {
        Self::new(JSON, value.to_string())
    }

    fn view(id: &str, game: &Session, first: usize) -> Self {
        let mut view = game.view(first);
        view["id"] = id.into();
        Self::json(&view)
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { status, message, setting }: Refusal) -> Self {
        Self { status, ..Self::json(&json!({"error": message, "setting": setting.map(Key::name)})) }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| {
        Refusal::new(status::MALFORMED, format!("The request is malformed: {error}."))
    })
}
