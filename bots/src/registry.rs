//! Finds bots by the names that users type.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use trouble_engine::{Game, UnknownName};

use crate::{
    Arguments, BotError, Budget, Cost, Expectimax, Factory, Learned, Strategy, Training, strategies,
};

/// The strategies on offer.
#[derive(Clone, Debug)]
pub struct Registry {
    strategies: Vec<Strategy>,
    listener: Listener,
    pops_learned: Arc<AtomicU64>,
}

/// Hears the note of each bot that is prepared.
#[derive(Clone)]
struct Listener(Arc<dyn Fn(&str) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Listener")
    }
}

/// Why a bot's name or parameters were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum SpecError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{bot}` has an {source}")]
    UnknownParameter { bot: String, source: UnknownName },
    #[error(
        "`{text}` after `{bot}:` is no parameter; write `key=value`, as in `expectimax:depth=2`, \
         with no `:` or `,` in the value"
    )]
    Syntax { bot: String, text: String },
    #[error("`{bot}` is given `{name}` twice; keep one")]
    Repeated { bot: String, name: String },
    #[error("`{name}` of `{bot}` cannot be `{value}`: it takes {values}")]
    Value { bot: String, name: &'static str, value: String, values: String },
    #[error("there is already a bot called `{0}`; choose another name")]
    Taken(String),
    #[error("`{0}` cannot name a bot; use some text with no `:` or `,` in it")]
    Name(String),
}

impl Registry {
    /// The built-in strategies.
    pub fn standard() -> Self {
        let pops_learned = Arc::<AtomicU64>::default();
        let strategies = strategies::all(pops_learned.clone());
        Self { strategies, listener: Listener(Arc::new(|_| ())), pops_learned }
    }

    /// The pops of self-play that the built-in bots of this registry and its clones have learned
    /// from so far. Another thread can watch it grow while a bot is [prepared](BotSpec::prepare).
    pub fn pops_learned(&self) -> u64 {
        self.pops_learned.load(Ordering::Relaxed)
    }

    /// Has `listener` told the [note](Factory::note) of any bot that is parsed here, each time that
    /// the bot is prepared.
    pub fn with_listener(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Listener(Arc::new(listener)), ..self }
    }

    /// Offers one more strategy, unless its name is taken or could not be typed.
    pub fn add(&mut self, strategy: Strategy) -> Result<(), SpecError> {
        let name = strategy.name();
        if name.trim().is_empty() || name.contains([':', ',']) {
            return Err(SpecError::Name(name.to_owned()));
        }
        if self.find(name).is_ok() {
            return Err(SpecError::Taken(name.to_owned()));
        }
        self.strategies.push(strategy);
        Ok(())
    }

    /// Every strategy, in the order in which they were added.
    pub fn strategies(&self) -> &[Strategy] {
        &self.strategies
    }

    /// Reads `NAME` or `NAME:key=value:key=value`.
    pub fn parse(&self, text: &str) -> Result<BotSpec, SpecError> {
        let mut parts = split_at_colons(text);
        let strategy = self.find(parts.next().unwrap_or_default())?;
        BotSpec::new(strategy, parts, &self.listener)
    }

    fn find(&self, name: &str) -> Result<&Strategy, UnknownName> {
        let known = self.strategies.iter().map(|strategy| (strategy.name(), strategy));
        UnknownName::look_up("bot", name, known)
    }
}

/// Splits at each colon but that of a drive, as in `eval=C:\weights`.
fn split_at_colons(text: &str) -> impl Iterator<Item = &str> {
    let separates = |&at: &usize| !text[at + 1..].starts_with(['\\', '/']);
    let ends = text.match_indices(':').map(|(at, _)| at).filter(separates).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

/// A strategy with a value for each parameter. Two are equal if they play alike, even where only
/// one spells a default out.
#[derive(Clone, Debug)]
pub struct BotSpec {
    strategy: Strategy,
    arguments: Arguments,
    label: String,
    listener: Listener,
}

impl BotSpec {
    /// Checks `parts`, each of which should be `key=value`, against the strategy's parameters.
    fn new<'a>(
        strategy: &Strategy,
        parts: impl Iterator<Item = &'a str>,
        listener: &Listener,
    ) -> Result<Self, SpecError> {
        let bot = || strategy.name().to_owned();
        let (mut label, mut given) = (bot(), BTreeMap::new());
        for part in parts {
            let syntax = || SpecError::Syntax { bot: bot(), text: part.to_owned() };
            let (name, value) = part.split_once('=').ok_or_else(syntax)?;
            let known = strategy.parameters().iter().map(|each| (each.name(), each));
            let (name, value) = match UnknownName::look_up("parameter", name, known) {
                Ok(parameter) => {
                    let (name, values) = (parameter.name(), parameter.values());
                    let refusal =
                        SpecError::Value { bot: bot(), name, value: value.into(), values };
                    (name.to_owned(), parameter.read(value).ok_or(refusal)?)
                }
                Err(_) if strategy.takes_any && name.trim().is_empty() => return Err(syntax()),
                Err(_) if strategy.takes_any => (name.trim().to_owned(), value.trim().to_owned()),
                Err(source) => return Err(SpecError::UnknownParameter { bot: bot(), source }),
            };
            label += &format!(":{name}={value}");
            if given.insert(name.clone(), value).is_some() {
                return Err(SpecError::Repeated { bot: bot(), name });
            }
        }
        let declared = strategy.parameters().iter().map(|each| {
            (each.name(), given.remove(each.name()).unwrap_or_else(|| each.default_value()))
        });
        let arguments = Arguments { declared: declared.collect(), undeclared: given };
        Ok(Self { strategy: strategy.clone(), arguments, label, listener: listener.clone() })
    }

    /// The name of its strategy.
    pub fn name(&self) -> &str {
        self.strategy.name()
    }

    /// The value of each of its parameters.
    pub fn arguments(&self) -> &Arguments {
        &self.arguments
    }

    /// How much of a run's time it takes.
    pub fn cost(&self) -> Cost {
        (self.strategy.cost)(&self.arguments)
    }

    /// This bot with another value for one parameter.
    pub fn with(&self, parameter: &str, value: &str) -> Result<Self, SpecError> {
        let is_other = |part: &&str| part.split('=').next() != Some(parameter);
        let changed = format!("{parameter}={value}");
        let others = split_at_colons(&self.label).skip(1).filter(is_other);
        Self::new(&self.strategy, others.chain([&*changed]), &self.listener)
    }

    /// A bot that learns the best reply to this one from so many `pops`, and plays it with no search.
    /// Its forecast for a seat is the chance of that seat if all its opponents are this bot.
    pub fn best_reply(&self, pops: u64) -> Self {
        let (rival, name) = (self.clone(), format!("the best reply to {self}"));
        let strategy = Strategy::shared(&name, "", move |game, _| {
            let mut training =
                Training::replying(game, 0, Budget::Pops(pops), &rival.prepare(game)?)?;
            while training.progress() < 1.0 {
                training.step()?;
            }
            let network = training.network();
            let fingerprint = network.fingerprint();
            Ok(Expectimax::factory(move |game| Learned::new(game, &network), 0)
                .with_fingerprint(fingerprint))
        });
        let strategy = strategy.with_cost(|_| Cost::Learns).reading(self.files());
        Self::new(&strategy, std::iter::empty(), &self.listener).expect("it has no parameters")
    }

    /// Gets ready to make bots for `game`.
    pub fn prepare(&self, game: &Game) -> Result<Factory, BotError> {
        let factory = (self.strategy.prepare)(game, &self.arguments)?;
        factory.note().inspect(|note| (self.listener.0)(note));
        Ok(factory)
    }

    /// The files that this bot reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let parameters = self.strategy.parameters().iter();
        let named = parameters.filter_map(|each| each.file_of(self.arguments.text(each.name())));
        self.strategy.files.iter().cloned().chain(named).collect()
    }
}

impl PartialEq for BotSpec {
    fn eq(&self, other: &Self) -> bool {
        self.strategy.name() == other.strategy.name() && self.arguments == other.arguments
    }
}

impl Eq for BotSpec {}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}
