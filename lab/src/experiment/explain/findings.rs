//! What the review of a bot found.

use serde::{Deserialize, Serialize};
use trouble_engine::Game;

use crate::stats::Estimate;
use crate::tally::review::{Kind, Listed, MOST_LISTED, Mistake, Review, Trial, gain};
use crate::words::grouped;
use crate::{Error, RuleSet};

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
    /// The points that a better player really gained in the bot's place, if one played.
    pub gap: Option<Estimate>,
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
    pub(super) fn new(
        (rules, game): (RuleSet, &Game),
        review: Review,
        trial: &Trial,
        worths: Vec<Worth>,
    ) -> Result<Self, Error> {
        if let Some(([game, _], ..)) = review.listed.0.get(MOST_LISTED) {
            let [most, games] = [MOST_LISTED as u64, game - 1].map(grouped);
            let message = format!("a table takes {most} mistakes, or {games} games; play fewer");
            return Err(Error::input(message).with_fields(&["games"]));
        }
        let sums = review.losses.jackknife();
        let scale = sums.scale(trial, true);
        let scaled = |it: Mistake| Some(it.scaled(*scale.value())).filter(|it| it.points() > 0.0);
        let loss = |kind: Option<Kind>| {
            let [bot_rate, judge_rate] = kind.map(|kind| sums.rates(kind)).unwrap_or_default();
            let (decisions, points) =
                (sums.value().decisions(kind), sums.points_lost(kind, &scale));
            let example = kind.and_then(|_| scaled(review.mistakes.of(kind).typical(game)?));
            Loss { kind, decisions, points, bot_rate, judge_rate, example }
        };
        let (games, losses) = (sums.value().games, sums.kinds().map(loss).collect());
        let mistakes = review.listed.0.into_iter();
        let mistakes =
            mistakes.filter_map(|(at, kind, it)| Some((at, kind, scaled(it)?))).collect();
        let gap = gain(trial);
        Ok(Self { rules, games, losses, gap, shield: sums.worth_of_shield(), worths, mistakes })
    }
}
