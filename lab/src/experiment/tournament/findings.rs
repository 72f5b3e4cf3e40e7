//! What a tournament found, as rows. `docs/tournaments.md` describes each figure.
//!
//! A `bot` is a place in the list of [`Standings::bots`], from 0. Where it is optional, `None`
//! stands for all the players together. Each list is sorted by the first fields of its rows.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trouble_engine::Face;

use crate::game::Record;
use crate::journal::Transcript;
use crate::metric::Metric;
use crate::stats::{CONFIDENCE, Estimate};
use crate::tally::review::Kind;
use crate::{Error, RuleSet};

macro_rules! values {
    ($($value:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $value
    )+};
}

values! {
    pub struct Standings {
        /// The names of the bots, which all differ.
        pub bots: Vec<String>,
        pub divisions: Vec<Division>,
    }

    /// The games of one rule set with one number of players.
    pub struct Division {
        /// The place of its rule set in the experiment's list.
        pub rule_set: usize,
        /// That rule set, with the experiment's changes made.
        pub rules: RuleSet,
        pub players: usize,
        pub rows: Rows,
    }

    #[derive(Default)]
    pub struct Rows {
        /// This and `ratings` have one row for each bot.
        pub win_rates: Vec<WinRate>,
        pub ratings: Vec<Rating>,
        pub pairs: Vec<Pair>,
        pub seats: Vec<SeatRate>,
        pub matchups: Vec<MatchRate>,
        pub measures: Vec<Measure>,
        pub lengths: Vec<Lengths>,
        pub captures: Vec<Captures>,
        pub notable: Vec<NotableGame>,
        pub losses: Vec<Loss>,
    }

    /// A bot's wins, from any of its seats, in the games that it sat in.
    pub struct WinRate {
        pub bot: usize,
        pub games: u64,
        pub wins: u64,
        pub win_rate: Option<Estimate>,
        /// The rate that it would have if all bots were equal.
        pub fair_share: f64,
        pub unfinished: u64,
        pub mean_pops: Option<Estimate>,
        pub adjusted_rate: Option<Estimate>,
    }

    pub struct Rating {
        pub bot: usize,
        pub elo: Option<Estimate>,
    }

    /// The games that two bots both sat in and one of them won.
    pub struct Pair {
        pub bot: usize,
        pub opponent: usize,
        pub wins: u64,
        pub losses: u64,
        pub share: Option<Estimate>,
        pub fair_share: f64,
        /// Whether `share` is above `fair_share`, allowing for the number of pairs.
        pub beats: bool,
        pub elo_lead: Option<Estimate>,
        /// Of `elo_lead`, allowing for the number of pairs.
        pub p_value: f64,
        /// The bot's adjusted rate over its fair share, less that of the opponent.
        pub adjusted_lead: Option<Estimate>,
        pub adjusted_p_value: Option<f64>,
    }

    /// The wins from one seat, counted from 1.
    pub struct SeatRate {
        pub bot: Option<usize>,
        pub seat: u64,
        pub games: u64,
        pub wins: u64,
        pub win_rate: Option<Estimate>,
        /// The seat's term in the ratings, where no bot is named.
        pub seat_elo: Option<Estimate>,
    }

    /// An entrant of one match-up, as a match would give it. Both count from 1.
    pub struct MatchRate {
        pub matchup: u64,
        pub entrant: u64,
        pub bot: usize,
        pub games: u64,
        pub wins: u64,
        pub win_rate: Option<Estimate>,
        pub seed: u64,
        pub adjusted_rate: Option<Estimate>,
    }

    pub struct Measure {
        pub bot: Option<usize>,
        pub metric: Metric,
        pub value: Option<Estimate>,
    }

    /// The finished games of some lengths that a bot sat in.
    pub struct Lengths {
        pub bot: usize,
        pub pops_from: u32,
        pub pops_to: u32,
        pub games: u64,
    }

    pub struct Captures {
        pub space: u64,
        pub captures_per_game: Option<Estimate>,
    }

    pub struct NotableGame {
        pub reason: NotableFor,
        /// Its pops, captures or changes of lead.
        pub count: u64,
        /// The bots of its match-up, as a replay names them.
        pub bots: Vec<String>,
        /// The seed of its match-up.
        pub seed: u64,
        /// Its number in that match-up, from 1.
        pub number: u64,
        /// Its first pops, if they were kept.
        pub pops: Transcript,
    }

    /// What a bot's choices of one kind, or of all, gave away in the games that were reviewed.
    pub struct Loss {
        pub bot: usize,
        pub kind: Option<Kind>,
        pub decisions: u64,
        pub points_lost: Option<Estimate>,
        pub games: u64,
        /// How often it does the deed of this kind, where it has the choice.
        pub bot_rate: Option<Estimate>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum NotableFor {
        Longest,
        Shortest,
        MostCaptures,
        MostLeadChanges,
        Unfinished,
    }
}

impl NotableFor {
    pub const ALL: [Self; 5] = [
        Self::Longest,
        Self::Shortest,
        Self::MostCaptures,
        Self::MostLeadChanges,
        Self::Unfinished,
    ];
}

impl std::ops::Deref for Division {
    type Target = Rows;

    fn deref(&self) -> &Rows {
        &self.rows
    }
}

impl Division {
    /// The number who compete: the two teams, or else the players.
    pub fn teams(&self) -> usize {
        if self.rules.rules().settings().teams { 2 } else { self.players }
    }

    pub fn matchup_count(&self) -> u64 {
        (self.matchups.len() / self.players) as u64
    }

    pub fn games(&self) -> u64 {
        self.seats_of(None).next().map_or(0, |seat| seat.games)
    }

    pub fn unfinished(&self) -> u64 {
        self.games().saturating_sub(self.seats_of(None).map(|seat| seat.wins).sum())
    }

    /// The share of games that each seat would win if they were all alike.
    pub fn fair_seat_share(&self) -> f64 {
        (1.0 - self.unfinished() as f64 / self.games().max(1) as f64) / self.teams() as f64
    }

    pub fn has_shield(&self) -> bool {
        self.rules.rules().faces().contains(&Face::Shield)
    }

    /// The bots, with the highest rating first.
    pub fn ranking(&self) -> Vec<usize> {
        let elo = |rating: &Rating| rating.elo.map_or(0.0, |elo| elo.value);
        let ranked = self.ratings.iter().sorted_by(|a, b| elo(b).total_cmp(&elo(a)));
        ranked.map(|rating| rating.bot).collect()
    }

    pub fn pair(&self, bot: usize, opponent: usize) -> Option<&Pair> {
        let at = self.pairs.binary_search_by_key(&(bot, opponent), |p| (p.bot, p.opponent));
        at.ok().map(|at| &self.pairs[at])
    }

    /// Whether `bot` rates above `other` by more than chance would explain.
    pub fn is_stronger(&self, bot: usize, other: usize) -> bool {
        self.pair(bot, other).is_some_and(|pair| {
            pair.p_value < 1.0 - CONFIDENCE && pair.elo_lead.is_some_and(|lead| lead.value > 0.0)
        })
    }

    /// The bot that is stronger than every other.
    pub fn champion(&self) -> Option<usize> {
        let ranking = self.ranking();
        let (&first, others) = ranking.split_first()?;
        others.iter().all(|&other| self.is_stronger(first, other)).then_some(first)
    }

    /// The rows of a bot's seats, with only the lower seat of a team.
    pub fn seats_of(&self, bot: Option<usize>) -> impl Iterator<Item = &SeatRate> + Clone {
        self.seats.iter().filter(move |seat| seat.bot == bot).take(self.teams())
    }

    pub fn measure(&self, bot: Option<usize>, metric: Metric) -> Option<Estimate> {
        self.measures.iter().find(|row| (row.bot, row.metric) == (bot, metric))?.value
    }

    /// The pops of a notable game, played out.
    pub fn record(&self, game: &NotableGame) -> Result<Record, Error> {
        let mut record = Record::new(&self.rules, vec![Some(String::new()); self.players])?;
        for [bot, pop, option] in &game.pops {
            let mover = record.position().turn();
            record.bots[mover.index()] = Some(bot.clone());
            record.play(pop, option)?;
        }
        Ok(record)
    }

    pub fn loss(&self, bot: usize, kind: Option<Kind>) -> Option<&Loss> {
        self.losses.iter().find(|row| (row.bot, row.kind) == (bot, kind))
    }

    /// How many more points the runner-up gives away than the champion, if the judge can see that
    /// it does. The kinds of decision follow in which it does, with the widest gap first.
    pub fn champions_edge(&self) -> Option<(Estimate, Vec<Kind>)> {
        let (best, next) = (self.champion()?, *self.ranking().get(1)?);
        let gain = |kind| {
            let [mine, theirs] = [best, next].map(|bot| self.loss(bot, kind)?.points_lost);
            let gain =
                mine.filter(|it| it.value > 0.0).map_or(theirs, |it| Some(theirs?.minus(it)));
            gain.filter(|gain| gain.value > 0.0 && !gain.allows(0.0))
        };
        let kinds = Kind::all().filter_map(|kind| Some((kind, gain(Some(kind))?.value)));
        Some((gain(None)?, kinds.sorted_by(|a, b| b.1.total_cmp(&a.1)).map(|it| it.0).collect()))
    }
}
