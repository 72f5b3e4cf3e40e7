//! What each address does. Only the page that is compiled in speaks this, so it has no version.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use trouble_bots::{BotSpec, Registry};
use trouble_engine::{MAX_PLAYERS, Preset};
use trouble_lab::game::{Record, Story};
use trouble_lab::{Error, RuleSet, Setup, fresh_seed};
use trouble_reports::{describe_changes, rule_file};

use crate::hints::Hints;
use crate::menu::{Menu, Order, Room};
use crate::page::{self, HTML, page_of};
use crate::reply::{JSON, Reply};
use crate::session::{Saved, Session};
use crate::study::Study;
use crate::view::view;

const TEXT: &str = "text/plain; charset=utf-8";
/// One more closes the game that has been left alone the longest.
const MOST_GAMES: usize = 32;

/// All that stands behind the page: what is on offer, and the games in progress.
pub struct Api {
    registry: Registry,
    menu: Menu,
    hints: Hints,
    /// The dice and the cap of every game, and the programs that a command would need.
    setup: Setup,
    /// How many games have been started, which picks the dice of the next.
    started: u64,
    /// By a name that nobody can guess, with the one used last at the end.
    games: Vec<(String, Session)>,
}

/// What a request leads to.
pub enum Response {
    Now(Reply),
    /// Work for the host to run where it keeps no other request waiting.
    Later(Box<Study>),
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
    /// The most bytes in the body of a request, which has room for the largest rule file.
    pub const LARGEST_REQUEST: usize = 128 * 1024;

    /// Offers the rule sets of `setup` and these `bots` beside the built-in ones, and sets the first
    /// game up with them.
    pub fn new(registry: &Registry, setup: &Setup, bots: Vec<BotSpec>) -> Result<Self, Error> {
        setup.check()?;
        let mut setup = setup.clone();
        setup.default_to(&[Preset::Classic]);
        setup.max_pops = setup.max_pops.min(Record::MOST_POPS as u32);
        Ok(Self {
            registry: registry.clone(),
            menu: Menu::new(registry, setup.rule_sets()?, bots)?,
            hints: Hints::default(),
            setup,
            started: 0,
            games: Vec::new(),
        })
    }

    /// Has the page open on a position to set up, with hints by `adviser` or by the usual bot.
    pub fn for_hints(mut self, adviser: Option<BotSpec>) -> Result<Self, Error> {
        if let Some(bot) = adviser {
            self.hints = Hints::by(&self.registry, bot, &self.menu.first_game)?;
        }
        Ok(self.opening_at(Room::Position))
    }

    pub fn opening_at(mut self, room: Room) -> Self {
        self.menu.opens_at = room;
        self
    }

    /// Answers a request of the page, such as `POST` to `/games` with some JSON.
    pub fn answer(&mut self, method: &str, path: &str, body: &[u8]) -> Response {
        let response = match (method, path) {
            _ if body.len() > Self::LARGEST_REQUEST => Err(Self::too_large()),
            ("POST", "/studies") => parse(body)
                .and_then(|it| Study::new(&self.registry, &self.menu, it, &self.setup))
                .map(|study| Response::Later(study.into())),
            _ => self.reply(method, path, body).map(Response::Now),
        };
        response.unwrap_or_else(Response::Now)
    }

    pub fn too_large() -> Reply {
        let most = Self::LARGEST_REQUEST / 1024;
        Reply::refusal(413, format!("A request may have up to {most} KiB."))
    }

    /// The error is the reply that refuses a request.
    fn reply(&mut self, method: &str, path: &str, body: &[u8]) -> Result<Reply, Reply> {
        let nothing_here = || Reply::refusal(404, "There is nothing at this address.");
        let parts: Vec<&str> = path.split('/').skip(1).collect();
        match (method, &parts[..]) {
            ("GET", ["menu"]) => Ok(self.menu.to_json().into()),
            ("POST", ["rules"]) => self.rules(&parse(body)?),
            ("POST", ["rules.toml"]) => {
                Ok(Reply::new(TEXT, rule_file(&self.menu.rules(&parse(body)?)?)))
            }
            ("POST", ["rule-files"]) => {
                let rules = RuleSet::from_toml(&parse::<String>(body)?)?;
                let fits = |&players: &usize| rules.rules().check_players(players).is_ok();
                let players = vec![None; (2..=MAX_PLAYERS).find(fits).unwrap_or(2)];
                Ok(json!(self.menu.order_for(rules.rules(), players)).into())
            }
            ("POST", ["hints"]) => {
                Ok(self.hints.view(&self.registry, &self.menu.fill(&parse(body)?)?)?.into())
            }
            ("POST", ["games"]) => {
                let reply = self.open(Saved::new(parse(body)?, self.setup.seed, self.started))?;
                self.started += 1;
                Ok(reply)
            }
            ("POST", ["saved-games"]) => self.open(parse(body)?),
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

    /// The board of an order at its start, and its changes in words.
    fn rules(&self, order: &Order) -> Result<Reply, Reply> {
        let (record, base) = (self.menu.fill(order)?.record, self.menu.rule_set(&order.rules)?);
        let changes = describe_changes(base.rules(), record.game.rules(), &[order.players.len()]);
        let mut view = view(&Story::unjudged(record), 0);
        view["changes"] = changes.into();
        Ok(view.into())
    }

    fn open(&mut self, saved: Saved) -> Result<Reply, Reply> {
        let new = self.menu.fill(&saved.order)?;
        let game = Session::new(&self.registry, new, saved, self.setup.max_pops)?;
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
