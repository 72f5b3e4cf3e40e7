//! What the review of a bot found.

use serde::{Deserialize, Serialize};
use trouble_engine::Game;

use crate::RuleSet;
use crate::stats::Estimate;
use crate::tally::review::{Kind, Listed, Mistake, Review};

/// Where a bot gives its games away, and what some advantages are worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// The bot that valued the options.
    pub judge: String,
    /// One for each rule set that has had games.
    pub accounts: Vec<Account>,
}

/// What was found under one rule set. A point is a percentage point of a win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub rules: RuleSet,
    pub games: u64,
    /// All kinds of decision together, and then each kind that came up, the costliest first.
    pub losses: Vec<Loss>,
    /// The points that the judge gives for holding the shield, if the rules have one.
    pub shield: Option<Estimate>,
    /// Going first, and then each handicap.
    pub worths: Vec<Worth>,
    /// Every mistake in the order of play, if they were asked for.
    pub mistakes: Vec<Listed>,
}

/// What a bot gave away in one kind of decision, or in all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    /// The kind, unless it is all of them.
    pub kind: Option<Kind>,
    pub decisions: u64,
    /// The points lost in a game.
    pub points: Option<Estimate>,
    /// How often the bot does the deed of this kind, where it has the choice.
    pub bot_rate: Option<Estimate>,
    /// How often the judge would.
    pub judge_rate: Option<Estimate>,
    /// A typical mistake, if it made any.
    pub example: Option<Mistake>,
}

/// What an advantage adds to the chance of a good player among equals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worth {
    /// An opening, and the index of the seat that it favours. With none, it is going first.
    pub handicap: Option<(String, usize)>,
    pub points: Option<Estimate>,
    pub games: u64,
}

impl Account {
    pub(super) fn new(rules: RuleSet, game: &Game, review: Review, worths: Vec<Worth>) -> Self {
        let sums = review.losses.jackknife();
        let loss = |kind: Option<Kind>| {
            let [bot_rate, judge_rate] = kind.map(|kind| sums.rates(kind)).unwrap_or_default();
            let (decisions, points) = (sums.value().decisions(kind), sums.points_lost(kind));
            let example = kind.and_then(|kind| review.mistakes.of(Some(kind)).typical(game));
            Loss { kind, decisions, points, bot_rate, judge_rate, example }
        };
        let (games, losses) = (sums.value().games, sums.kinds().map(loss).collect());
        Self {
            rules,
            games,
            losses,
            shield: sums.worth_of_shield(),
            worths,
            mistakes: review.listed.0,
        }
    }
}
