//! One game pop by pop, with everyone's chances: as text, as a table, and on a board in a browser.

mod page;
mod review;
mod slot;
mod text;
mod view;
mod words;

use trouble_engine::{Game, MAX_PLAYERS, Move, Options, Pop, Position, Seat};

pub use page::Asset;
pub(crate) use page::page_of;
pub use slot::Slot;
pub use view::{Waiting, instructions};
pub use words::colour;

/// Each seat's chance of winning, from 0 to 1.
pub type Chances = [f64; MAX_PLAYERS];

/// A game as far as it has been played.
///
/// ```
/// use trouble_engine::{Game, Preset};
/// use trouble_reports::story::{Offer, Story};
///
/// let game = Game::new(&Preset::Classic.rules(), 2)?;
/// let even = [0.5, 0.5, 0.0, 0.0];
/// let mut story = Story::new(&game, "classic", vec![None, Some("greedy".into())], even);
///
/// let offer = Offer::new(&game, story.position(), "6".parse()?, |_| Ok::<_, String>(even))?;
/// story.push(offer, 0);
/// assert_eq!(story.position().to_string(), "h,h,h,0/h,h,h,h");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Story {
    game: Game,
    rules: String,
    bots: Vec<Option<String>>,
    origin: Option<String>,
    start: Position,
    /// The chances at the start.
    opening: Chances,
    plays: Vec<Play>,
    /// Whether the chances mean anything.
    is_judged: bool,
}

/// The options of a pop, each with the chances that it would leave.
#[derive(Clone, Debug)]
pub struct Offer {
    position: Position,
    pop: Pop,
    options: Options,
    chances: Vec<Chances>,
}

/// An offer, and the option that was taken.
#[derive(Clone, Debug)]
struct Play {
    offer: Offer,
    choice: usize,
}

impl Story {
    /// A game before its first pop. `bots` has the bot in each seat, or `None` for a person.
    ///
    /// # Panics
    ///
    /// If `bots` does not have one item for each player.
    pub fn new(game: &Game, rules: &str, bots: Vec<Option<String>>, opening: Chances) -> Self {
        assert_eq!(bots.len(), game.players(), "each seat has one player");
        let (game, rules) = (game.clone(), rules.to_owned());
        let (start, plays) = (game.opening(), Vec::new());
        Self { start, game, rules, bots, origin: None, opening, plays, is_judged: true }
    }

    /// A game with no chances and no review, from each pop's bot, pop and option in notation. The
    /// error is the index of the first that is not legal.
    pub(crate) fn unjudged<'a>(
        game: &Game,
        rules: &str,
        pops: impl Iterator<Item = [&'a str; 3]>,
    ) -> Result<Self, usize> {
        let (bots, unknown) = (vec![Some(String::new()); game.players()], Chances::default());
        let mut story = Self { is_judged: false, ..Self::new(game, rules, bots, unknown) };
        for (index, [bot, pop, option]) in pops.enumerate() {
            let pop = game.parse_pop(pop).map_err(|_| index)?;
            let offer = Offer::new(game, story.position(), pop, |_| Ok::<_, usize>(unknown))?;
            let choice =
                offer.options.iter().position(|it| it.to_string() == option).ok_or(index)?;
            story.bots[offer.mover().index()] = Some(bot.to_owned());
            story.push(offer, choice);
        }
        Ok(story)
    }

    /// The same game with a line on where it comes from, such as `game 7 of seed 1`.
    pub fn with_origin(self, origin: Option<String>) -> Self {
        Self { origin, ..self }
    }

    /// The same game from another position than its opening, which the first chances then belong to.
    ///
    /// # Panics
    ///
    /// If it already has a pop.
    pub fn with_start(self, start: Position) -> Self {
        assert!(self.plays.is_empty(), "the start comes before the pops");
        Self { start, ..self }
    }

    /// Adds a pop, with the index of the option that was taken.
    ///
    /// # Panics
    ///
    /// If the offer is for another position, or has no such option.
    pub fn push(&mut self, offer: Offer, choice: usize) {
        assert!(offer.position == self.position() && choice < offer.options.len());
        self.plays.push(Play { offer, choice });
    }

    /// The position after the last pop.
    pub fn position(&self) -> Position {
        self.plays.last().map_or(self.start, |play| play.taken().result())
    }

    /// Everyone's chances after so many pops.
    fn chances_after(&self, pops: usize) -> Chances {
        pops.checked_sub(1).map_or(self.opening, |last| self.plays[last].chances())
    }
}

impl Offer {
    /// Finds the options of `pop`, and asks `forecast` about the result of each.
    pub fn new<E>(
        game: &Game,
        position: Position,
        pop: Pop,
        forecast: impl FnMut(Position) -> Result<Chances, E>,
    ) -> Result<Self, E> {
        let options = game.options(&position, pop);
        let chances = options.iter().map(Move::result).map(forecast).collect::<Result<_, _>>()?;
        Ok(Self { position, pop, options, chances })
    }

    /// The pop.
    pub fn pop(&self) -> Pop {
        self.pop
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    fn mover(&self) -> Seat {
        self.position.turn()
    }

    /// The mover's chance after an option.
    fn worth(&self, option: usize) -> f64 {
        self.chances[option][self.mover().index()]
    }

    /// The option that is best for the mover. Among equals it is `favourite`.
    fn best(&self, favourite: usize) -> usize {
        let better = |best, next| if self.worth(next) > self.worth(best) { next } else { best };
        (0..self.options.len()).fold(favourite, better)
    }
}

impl Play {
    fn taken(&self) -> &Move {
        &self.offer.options[self.choice]
    }

    fn chances(&self) -> Chances {
        self.offer.chances[self.choice]
    }

    fn best(&self) -> usize {
        self.offer.best(self.choice)
    }

    /// The chance that the mover gave up, against the best option.
    fn cost(&self) -> f64 {
        self.offer.worth(self.best()) - self.offer.worth(self.choice)
    }
}
