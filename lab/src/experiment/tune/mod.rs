//! A search for house rules.
//!
//! Quick bots, the *scouts*, time every rule set, and halve the best of them again and again. The
//! *judges* then try a few in every style of play, and measure the last three once more, on fresh
//! dice. A [`table`] has its handicaps fitted before the judges try it.

mod auditions;
mod evidence;
mod finals;
mod findings;
mod fitting;
mod goal;
mod ladder;
mod measuring;
mod names;
mod objective;
mod parties;
mod racing;
mod readings;
mod requirement;
mod search;
mod sketch;
mod table;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};

use itertools::Itertools;
use trouble_bots::{Cost, roles};
use trouble_engine::{Key, MAX_PLAYERS};

use super::compare::AUTO;
use super::fields::experiment;
use super::handicap;
use super::party::{Playtest, SECONDS_PER_POP, USUAL_PLAYERS, player_counts, settle_table, teams};
use super::setup::{check_games, within};
use super::space::{Proposal, proposals};
use super::{Kind, Plan, as_text};
use crate::metric::Metric;
use crate::runner::Run;
use crate::{Error, ErrorKind, Runner};
pub use findings::{Candidate, Card, Fate, Figures, Ladder, Lapse, Loss, Target, Tuning};
use goal::Goal;
pub use goal::Wish;
use parties::Parties;
pub use readings::Reading;
pub use requirement::Requirement;
use search::{Contender, Search, Stage, dead_ends};

/// The pops of each card, when a simple bot plays. So many tell a seat's wins to a fifth of a point.
const CARD_POPS: u64 = 40_000_000;
/// Any other bot is taken to think this much longer.
const THINKER_COST: u64 = 10;
/// The games of each card at a table, which tell a share to 0.4 points.
const TABLE_GAMES: u64 = 60_000;
/// The starting rules are only a yardstick, and may be far longer than the cards. They play so many
/// games, or a quarter of a card's if those are given and that is more.
const START_GAMES: u64 = 30_000;
/// The most rule sets that go on from screening, where there are no handicaps.
const FIELD: usize = 400;
/// About the room that each takes in a state file.
const BYTES_OF_A_RULE_SET: u64 = 13_000;
const MOST_GAMES: u64 = 1_000_000_000;

experiment! {
    /// Searches for fair house rules that leave no player worse off. It starts from one rule set,
    /// by default `classic`, and holds the setup's changes as they are.
    pub struct Tune {
        /// Players in a game, from 2 to 4. With several numbers, the same rules must suit each.
        pub players: Vec<usize> = vec![USUAL_PLAYERS],
        /// Two to four unequal players in their seats, who get handicaps unless the opening is
        /// held. Under teams, two names are the two teams.
        pub table: Vec<String> = Vec::new(),
        /// What the cards call the players, in the order of their turns, as in Youngest,Dad. By
        /// default those of a table go by their roles.
        pub names: Vec<String> = Vec::new(),
        /// How often each player or team of the table should win, as in 50,25,25. By default they
        /// win equally often.
        pub shares: Vec<f64> = Vec::new(),
        /// The mean length to aim for, within 10%, even if that makes the game longer. By default
        /// any will do, and the nearer to that of the starting rules the better.
        pub minutes: Option<f64> = None,
        /// The time that there is: 19 games in 20 must end within so many minutes.
        pub max_minutes: Option<f64> = None,
        /// A limit on any metric, with >= or <=, as in 'beginner_wins>=18%'.
        #[serde(with = "as_text")]
        pub require: Vec<Requirement> = Vec::new(),
        /// What else would be welcome: more-skill, less-skill, more-choices, less-waiting,
        /// fewer-idle-pops, fewer-captures, more-captures or more-comebacks.
        #[serde(with = "as_text")]
        pub wishes: Vec<Wish> = Vec::new(),
        /// Hold these settings as they are. Those that are set are held too.
        #[serde(with = "as_text")]
        pub fixed: Vec<Key> = Vec::new(),
        /// The most settings that the search may change, besides any handicaps.
        pub max_changes: u64 = 3,
        /// Also propose changes that need another board or die, or a rule that no edition has.
        pub beyond_box: bool = false,
        /// The style of play to tune for: this bot takes every seat.
        pub bot: String = roles::EAGER.to_owned(),
        /// The good player that tries the finalists.
        pub strong_bot: Option<String> = Some(roles::STRONG.to_owned()),
        /// Fresh games for each card, by default as many as make 40M pops with a simple bot. The
        /// search plays about a dozen times as many.
        pub games: Option<u64> = None,
        /// The pace of play, which turns pops into minutes.
        pub seconds_per_pop: f64 = SECONDS_PER_POP,
        /// The strong bot, whose lead over random players is the measure of skill. With `auto` it is
        /// a bot that learns the rules, and skill is left out unless good play tries the finalists
        /// or a wish is about it.
        pub skill_bot: Option<String> = Some(AUTO.to_owned()),
    }
}

impl Tune {
    fn held(&self) -> impl Iterator<Item = Key> {
        self.setup.changes.iter().map(|change| change.key).chain(self.fixed.iter().copied())
    }

    fn gives_handicaps(&self) -> bool {
        !self.table.is_empty() && !self.held().contains(&Key::Opening)
    }

    /// Whether a wish or a requirement is about this metric.
    fn asks_about(&self, metric: Metric) -> bool {
        let wished = self.wishes.iter().map(|wish| wish.metric);
        wished.chain(self.require.iter().map(|it| it.metric)).contains(&metric)
    }

    fn requirements(&self, fewest_players: usize) -> Result<Vec<Requirement>, Error> {
        for (minutes, field) in [(self.minutes, &["minutes"]), (self.max_minutes, &["max_minutes"])]
        {
            minutes.map(|minutes| within(minutes, 0.01..=10_000.0, field)).transpose()?;
        }
        if self.minutes.zip(self.max_minutes).is_some_and(|(mean, most)| mean > most) {
            let message = "the mean length cannot be over the most; keep one";
            return Err(Error::input(message).with_fields(&["minutes", "max_minutes"]));
        }
        for Requirement { metric, is_floor, bound } in self.require.iter().copied() {
            let is_of_seat = |seat| {
                metric == Metric::SEAT_WINS[seat] || metric.of_seat().is_some_and(|it| it.0 == seat)
            };
            let is_opposed =
                |it: &Requirement| it.metric == metric && !it.is_floor && it.bound < bound;
            let fault = match metric {
                Metric::Skill if self.skill_bot.is_none() => {
                    "is left out; drop the limit, or measure skill"
                }
                Metric::BeginnerWins if self.strong_bot.is_none() => {
                    "needs strong play; drop the limit, or try that"
                }
                _ if (fewest_players..MAX_PLAYERS).any(is_of_seat) => {
                    "is of an empty seat; name another"
                }
                _ if is_floor && self.require.iter().any(is_opposed) => {
                    "cannot meet both its limits; keep one"
                }
                _ => continue,
            };
            return Err(
                Error::input(format!("{} {fault}", metric.name())).with_fields(&["require"])
            );
        }
        let in_time = |bound| Requirement { metric: Metric::P95Minutes, is_floor: false, bound };
        Ok(self.max_minutes.map(in_time).into_iter().chain(self.require.iter().copied()).collect())
    }

    fn goal(&self, fewest_players: usize) -> Result<Goal, Error> {
        let requirements = self.requirements(fewest_players)?;
        let mut pairs = self.wishes.iter().tuple_combinations();
        if let Some((one, other)) = pairs.find(|(one, other)| one.metric == other.metric) {
            let message = format!("{one} and {other} are opposites; keep one");
            return Err(Error::input(message).with_fields(&["wishes"]));
        }
        let skill = self.wishes.iter().find(|wish| wish.metric == Metric::Skill);
        if let Some(wish) = skill.filter(|_| self.skill_bot.is_none()) {
            let message = format!(
                "{wish} cannot be tried while skill is left out; drop it, or measure skill"
            );
            return Err(Error::input(message).with_fields(&["wishes"]));
        }
        let shares = self.asked_shares().map_err(|error| error.with_fields(&["shares"]))?;
        let (wishes, weakest) = (self.wishes.clone(), (0..MAX_PLAYERS).collect());
        Ok(Goal { minutes: self.minutes, requirements, wishes, shares, needs: Vec::new(), weakest })
    }

    fn asked_shares(&self) -> Result<Vec<f64>, Error> {
        let (seats, given) = (self.table.len(), self.shares.len());
        let players = teams(&self.setup.rule_set()?, seats).min(seats);
        let all: f64 = self.shares.iter().sum();
        // Thirds are written as 33,33,33.
        let is_whole = [1.0, 100.0].iter().any(|whole| (all / whole - 1.0).abs() < 0.015);
        if given == 0 {
            Ok(vec![1.0 / players as f64; players])
        } else if players == 0 {
            Err(Error::input("shares are those of a table's players; name a table too"))
        } else if given != players {
            let who = if players < seats { "teams" } else { "bots" };
            let message =
                format!("the table has {players} {who} and {given} shares; give one each");
            Err(Error::input(message))
        } else if !is_whole || self.shares.iter().any(|share| share / all < 0.01) {
            Err(Error::input("give each at least 1%, and 100% in all, as in 50,25,25"))
        } else {
            Ok(self.shares.iter().map(|share| share / all).collect())
        }
    }

    fn space(&self, fewest_players: usize) -> Result<Vec<Proposal>, Error> {
        within(self.max_changes as f64, 0.0..=Key::ALL.len() as f64, &["max_changes"])?;
        let (mut start, mut held) = (self.setup.rule_set()?, self.held().collect_vec());
        // A table has said who plays against whom.
        held.extend((!self.table.is_empty()).then_some(Key::Teams));
        if self.gives_handicaps() {
            start = start.with(&handicap::taking_away(&held))?;
            held.push(Key::HeadStart);
        }
        proposals(&start, fewest_players, &held, self.beyond_box, self.max_changes as usize)
    }

    /// The games of each card, where those are not given. They take no longer for long games than for
    /// short, if a card is about as long as the `leader`.
    fn card_games(&self, leader: &Contender, bot: Cost) -> u64 {
        const ROUND: u64 = 10_000;
        let pops = if bot == Cost::Quick { CARD_POPS } else { CARD_POPS / THINKER_COST };
        let minutes = leader.evidence.minutes().map_or(f64::INFINITY, |it| it.value);
        let games = pops as f64 * self.seconds_per_pop / (60.0 * minutes);
        (games as u64).clamp(ROUND, 200 * ROUND).next_multiple_of(ROUND)
    }

    fn go_through(&self, search: &mut Search, space: Vec<Proposal>) -> Result<Tuning, Error> {
        let games = self.games.map_or(START_GAMES, |it| it.min(START_GAMES).max(it / 4));
        if !self.table.is_empty() {
            (search.goal.needs, search.goal.weakest) = search.size_up(games.div_ceil(3))?;
        }
        for stage in [Stage::Yardstick, Stage::Start] {
            let start = std::slice::from_ref(&search.start);
            search.start = search.try_afresh(start, stage, games)?.remove(0);
        }
        if self.gives_handicaps() {
            return search.finals(&search.even_out(space)?);
        }
        let field = search.screen(search.objective(), space, FIELD)?;
        if self.games.is_none() && self.table.is_empty() {
            search.games = self.card_games(&field[0], search.parties[0].judges[0].cost());
        }
        search.finals(&search.audition(search.halve(search.objective(), field, search.games)?)?)
    }
}

impl Kind for Tune {
    type Findings = Tuning;
}

impl Plan for Tune {
    fn bots(&mut self) -> Vec<&mut String> {
        let named = self.skill_bot.iter_mut().filter(|bot| *bot != AUTO);
        let others = self.strong_bot.iter_mut().chain(named).chain(&mut self.table);
        [&mut self.bot].into_iter().chain(others).collect()
    }

    fn normalise(&mut self, _: &Runner) -> Result<(), Error> {
        self.games.map_or(Ok(()), |games| check_games(games, MOST_GAMES))?;
        settle_table(&mut self.players, &mut self.table, self.setup.changed_rules()?.into_iter())?;
        names::settle(&mut self.names, &player_counts(&self.players, &self.table)?)?;
        self.wishes = self.wishes.iter().copied().unique().collect();
        let has_styles =
            self.bot != roles::EAGER || self.strong_bot.as_deref() != Some(roles::STRONG);
        if has_styles && !self.table.is_empty() {
            let message =
                "a table is tried with its own bots; keep the table or the styles of play";
            return Err(Error::input(message).with_fields(&["table", "bot", "strong_bot"]));
        }
        Ok(())
    }

    fn play(&self, run: &Run) -> Result<Option<Tuning>, Error> {
        let counts = player_counts(&self.players, &self.table)?;
        let parties = counts.iter().map(|&players| Parties::new(self, players, run.runner));
        let (goal, space) = (self.goal(counts[0])?, self.space(counts[0])?);
        let mut playtest = Playtest::new(run, &self.setup, self.seconds_per_pop)?;
        playtest.is_by_seat = true;
        let start = self.setup.rule_set()?;
        let mut search = Search {
            playtest,
            parties: parties.collect::<Result<_, _>>()?,
            goal,
            known_traps: counts.iter().map(|&players| dead_ends(&start, players).1).collect(),
            start: Contender::new(Proposal { rules: start.clone(), changes: vec![] }, self),
            games: self.games.unwrap_or(TABLE_GAMES),
            tune: self,
            leaders: Cell::default(),
            dismissed: RefCell::default(),
            draws: Cell::default(),
        };
        let judges = search.parties.iter().flat_map(|parties| &parties.judges);
        let first = judges.map(|it| search.playtest.matchup(&start, it)).try_collect()?;
        run.begin(first, (counts.len() * space.len()) as u64 * BYTES_OF_A_RULE_SET)?;

        match self.go_through(&mut search, space) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                let (target, candidates) = (search.goal.target(), search.leaders.take());
                Ok(Some(Tuning { target, candidates, ..Tuning::default() }))
            }
            tuning => tuning.map(Some),
        }
    }
}
