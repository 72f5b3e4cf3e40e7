//! What each address does. Only the page that is compiled in speaks this, so it has no version.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::{Dice, Preset};
use trouble_lab::experiment::fresh_seed;
use trouble_lab::game::Record;
use trouble_lab::{Error, Setup};

use crate::hints::Hints;
use crate::layout::table;
use crate::menu::Menu;
use crate::page::{self, HTML, page_of};
use crate::reply::{JSON, Reply};
use crate::session::Session;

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

    /// Answers a request of the page, such as `POST` to `/games` with some JSON. The error
    /// is the reply that refuses it.
    pub fn answer(&mut self, method: &str, path: &str, body: &[u8]) -> Result<Reply, Reply> {
        let nothing_here = || Reply::refusal(404, "There is nothing at this address.");
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        match (method, &parts[..]) {
            ("GET", ["menu"]) => Ok(self.menu.to_json().into()),
            ("POST", ["instructions"]) => Ok(table(&self.menu.fill(parse(body)?)?.record).into()),
            ("POST", ["hints"]) => {
                Ok(self.hints.view(&self.registry, &self.menu.fill(parse(body)?)?)?.into())
            }
            ("POST", ["games"]) => self.start(body),
            ("GET", ["games", id]) => Ok(reply(id, self.game(id)?, 0)),
            ("POST", ["games", id]) => self.play(id, parse(body)?),
            ("GET", ["games", id, "trouble-game.json"]) => {
                Ok(Reply::new(JSON, self.game(id)?.story.record.to_json()))
            }
            ("GET", ["games", id, "trouble-game.html"]) => {
                Ok(Reply::new(HTML, page_of(std::slice::from_ref(&self.game(id)?.story))))
            }
            ("GET" | "HEAD", [name]) => page::file(name).ok_or_else(nothing_here),
            _ => Err(nothing_here()),
        }
    }

    fn start(&mut self, body: &[u8]) -> Result<Reply, Reply> {
        let new = self.menu.fill(parse(body)?)?;
        let dice = Dice::new(self.seed, self.started);
        let game = Session::new(&self.registry, new, dice, self.max_pops)?;
        self.started += 1;
        if self.games.len() == MOST_GAMES {
            self.games.remove(0);
        }
        let id = format!("{:016x}{:016x}", fresh_seed(), fresh_seed());
        let reply = reply(&id, &game, 0);
        self.games.push((id, game));
        Ok(reply)
    }

    fn play(&mut self, id: &str, turn: Turn) -> Result<Reply, Reply> {
        let game = self.game(id)?;
        if turn.after != game.story.record.pops.len() {
            return Err(Reply::refusal(409, "The game has moved on since."));
        }
        match turn.action {
            Action::Pop => game.pop(),
            Action::Choose(option) => game.choose(option),
            Action::Move { from, to } => game.move_peg(&from, &to),
        }?;
        Ok(reply(id, game, turn.after + 1))
    }

    fn game(&mut self, id: &str) -> Result<&mut Session, Reply> {
        let index =
            self.games.iter().position(|game| game.0 == id).ok_or_else(|| {
                Reply::refusal(404, "This game is no longer open. Start a new one.")
            })?;
        self.games[index..].rotate_left(1);
        let last = self.games.len() - 1;
        Ok(&mut self.games[last].1)
    }
}

fn reply(id: &str, game: &Session, first: usize) -> Reply {
    let mut view = game.view(first);
    view["id"] = id.into();
    view.into()
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Reply> {
    serde_json::from_slice(body)
        .map_err(|error| Reply::refusal(400, format!("The request is malformed: {error}.")))
}
