//! Where a bot gives its games away, and what some advantages are worth.

mod document;
mod kind;
mod review;

use trouble_engine::{Game, Position, Seat};

use crate::stats::{CONFIDENCE, Estimate, Grouped, Jackknife, Score};
use crate::{Document, Report, Table};
pub(crate) use kind::{ALL_KINDS, Kind};
pub use review::{Losses, Mistakes, Review};

/// The result of `sim explain`.
#[derive(Clone, Debug)]
pub struct Explanation {
    bot: String,
    against: String,
    judge: String,
    seed: u64,
    accounts: Vec<Account>,
    notes: Vec<String>,
}

/// What was found under one rule set.
#[derive(Clone, Debug)]
pub struct Account {
    rules: String,
    game: Game,
    losses: Jackknife<Losses>,
    mistakes: Mistakes,
    worths: Vec<Worth>,
}

/// What an advantage adds to the chance of a good player among equals.
#[derive(Clone, Debug)]
pub struct Worth {
    /// The handicap, and whose it is. With none, it is the worth of going first.
    handicap: Option<(Position, Seat)>,
    points: Option<Estimate>,
    games: u64,
}

impl Worth {
    /// From the `scores` of the first seat.
    pub fn of_going_first(scores: &Grouped<Score>) -> Self {
        let points = scores.jackknife().lead_over(None).estimate(CONFIDENCE);
        Self {
            handicap: None,
            points: points.map(Estimate::in_points),
            games: scores.total().games(),
        }
    }

    /// From the scores of a `seat` with an `opening`, and on the same dice without it.
    pub fn of_handicap(
        opening: Position,
        seat: Seat,
        [with, without]: [&Grouped<Score>; 2],
    ) -> Self {
        let gain = with.jackknife().lead_over(Some(&without.jackknife()));
        let points = gain.estimate(CONFIDENCE).map(Estimate::in_points);
        Self { handicap: Some((opening, seat)), points, games: with.total().games() }
    }
}

impl Account {
    /// The `review` of the bot under the rule set of this name.
    pub fn new(rules: &str, game: &Game, review: Review, worths: Vec<Worth>) -> Self {
        let (losses, mistakes) = (review.losses.jackknife(), review.mistakes);
        Self { rules: rules.to_owned(), game: game.clone(), losses, mistakes, worths }
    }
}

impl Explanation {
    /// The `accounts` of a `bot` that played `against` another, by a `judge`.
    pub fn new([bot, against, judge]: [String; 3], seed: u64, mut accounts: Vec<Account>) -> Self {
        accounts.retain(|account| account.losses.value().games() > 0);
        Self { bot, against, judge, seed, accounts, notes: Vec::new() }
    }

    /// The same with sentences about the bots, such as that one was corrected during the run.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }
}

impl Report for Explanation {
    /// A row for each rule set and kind of decision. `docs/strategy-lab.md` describes the columns.
    fn table(&self) -> Table {
        let rows =
            self.accounts.iter().flat_map(|it| it.losses.kinds().map(move |kind| (it, kind)));
        let rate = |whose: usize| {
            move |(it, kind): (&Account, Option<Kind>)| it.losses.rates(kind?)[whose]
        };
        Table::of(rows)
            .text("rules", |(account, _)| &account.rules)
            .count("players", |(account, _)| account.game.players() as u64)
            .text("bot", |_| &self.bot)
            .text("kind", |(_, kind)| kind.map_or(ALL_KINDS, Kind::name))
            .count("decisions", |(account, kind)| account.losses.value().decisions(kind))
            .estimate(["points_lost", "points_lost_low", "points_lost_high"], |(account, kind)| {
                account.losses.points_lost(kind)
            })
            .estimate(["bot_rate", "bot_rate_low", "bot_rate_high"], rate(0))
            .estimate(["judge_rate", "judge_rate_low", "judge_rate_high"], rate(1))
            .text("against", |_| &self.against)
            .text("judge", |_| &self.judge)
            .count("games", |(account, _)| account.losses.value().games())
            .count("seed", |_| self.seed)
            .finish()
    }

    fn document(&self) -> Document {
        self.in_words()
    }
}
