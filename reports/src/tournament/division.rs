//! The rows of one rule set with one number of players.

use itertools::Itertools;
use trouble_engine::{Face, Game};

use super::fields::Bot;
use super::rows::{
    Captures, FileRow, Lengths, Loss, MatchRate, Measure, NotableGame, NotablePop, Pair, Rating,
    SeatRate, WinRate,
};
use crate::Metric;
use crate::stats::{CONFIDENCE, Estimate};

/// Once it is [tidy](Self::tidy), each list is in the order of its rows' keys.
#[derive(Clone, Debug)]
pub(super) struct Division {
    pub(super) rules: String,
    pub(super) game: Game,
    pub(super) win_rates: Vec<WinRate>,
    pub(super) ratings: Vec<Rating>,
    pub(super) pairs: Vec<Pair>,
    pub(super) seats: Vec<SeatRate>,
    pub(super) matchups: Vec<MatchRate>,
    pub(super) measures: Vec<Measure>,
    pub(super) lengths: Vec<Lengths>,
    pub(super) captures: Vec<Captures>,
    pub(super) notable: Vec<NotableGame>,
    pub(super) notable_pops: Vec<NotablePop>,
    pub(super) losses: Vec<Loss>,
}

/// An array of what the macro `$action` gives for the list of each file.
macro_rules! for_each_file {
    ($action:ident) => {
        [
            $action!(win_rates),
            $action!(ratings),
            $action!(pairs),
            $action!(seats),
            $action!(matchups),
            $action!(measures),
            $action!(lengths),
            $action!(captures),
            $action!(notable),
            $action!(notable_pops),
            $action!(losses),
        ]
    };
}
pub(super) use for_each_file;

impl Division {
    pub(super) fn new(rules: &str, game: Game) -> Self {
        Self {
            rules: rules.to_owned(),
            game,
            win_rates: Vec::new(),
            ratings: Vec::new(),
            pairs: Vec::new(),
            seats: Vec::new(),
            matchups: Vec::new(),
            measures: Vec::new(),
            lengths: Vec::new(),
            captures: Vec::new(),
            notable: Vec::new(),
            notable_pops: Vec::new(),
            losses: Vec::new(),
        }
    }

    /// Sorts the rows, and rounds them as saving would.
    pub(super) fn tidy(&mut self) {
        macro_rules! tidy {
            ($list:ident) => {{
                self.$list.sort_by_key(FileRow::key);
                self.$list.iter_mut().for_each(FileRow::round)
            }};
        }
        for_each_file!(tidy);
        let place = |metric| Metric::OF_BOTS.iter().position(|&listed| listed == metric);
        self.measures.sort_by_key(|row| (row.bot, place(row.metric)));
    }

    pub(super) fn title(&self) -> String {
        format!("{}, {} players", self.rules, self.game.players())
    }

    pub(super) fn matchup_count(&self) -> u64 {
        (self.matchups.len() / self.game.players()) as u64
    }

    pub(super) fn games(&self) -> u64 {
        self.seats_of(None).next().map_or(0, |seat| seat.games)
    }

    pub(super) fn unfinished(&self) -> u64 {
        self.games().saturating_sub(self.seats_of(None).map(|seat| seat.wins).sum())
    }

    /// The share of games that each seat would win if they were all alike.
    pub(super) fn fair_seat_share(&self) -> f64 {
        (1.0 - self.unfinished() as f64 / self.games().max(1) as f64) / self.game.players() as f64
    }

    pub(super) fn has_shield(&self) -> bool {
        self.game.rules().faces().contains(&Face::Shield)
    }

    /// The bots, with the highest rating first.
    pub(super) fn ranking(&self) -> Vec<Bot> {
        let elo = |rating: &Rating| rating.elo.map_or(0.0, |elo| elo.value);
        let ranked = self.ratings.iter().sorted_by(|a, b| elo(b).total_cmp(&elo(a)));
        ranked.map(|rating| rating.bot).collect()
    }

    pub(super) fn pair(&self, bot: Bot, opponent: Bot) -> Option<&Pair> {
        let at = self.pairs.binary_search_by_key(&(bot, opponent), |p| (p.bot, p.opponent));
        at.ok().map(|at| &self.pairs[at])
    }

    /// Whether `bot` rates above `other` by more than chance would explain.
    pub(super) fn is_stronger(&self, bot: Bot, other: Bot) -> bool {
        self.pair(bot, other).is_some_and(|pair| {
            pair.p_value < 1.0 - CONFIDENCE && pair.lead.is_some_and(|lead| lead.value > 0.0)
        })
    }

    /// The bot that is stronger than every other.
    pub(super) fn champion(&self) -> Option<Bot> {
        let ranking = self.ranking();
        let (&first, others) = ranking.split_first()?;
        others.iter().all(|&other| self.is_stronger(first, other)).then_some(first)
    }

    pub(super) fn seats_of(&self, bot: Option<Bot>) -> impl Iterator<Item = &SeatRate> + Clone {
        self.seats.iter().filter(move |seat| seat.bot == bot)
    }

    pub(super) fn measure(&self, bot: Option<Bot>, metric: Metric) -> Option<Estimate> {
        self.measures.iter().find(|row| (row.bot, row.metric) == (bot, metric))?.value
    }
}
