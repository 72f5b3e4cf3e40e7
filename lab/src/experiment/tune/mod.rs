//! A search for house rules.
//!
//! Quick bots, the *scouts*, time every rule set, and halve those of about the right length again
//! and again. The *judges* then try the best of them in every style of play, and measure the last
//! three once more, on fresh dice. A [`table`] has its handicaps fitted before the judges try it.

mod auditions;
mod evidence;
mod finals;
mod findings;
mod fitting;
mod forecast;
mod goal;
mod halving;
mod judging;
mod ladder;
mod names;
mod objective;
mod parties;
mod readings;
mod requirement;
mod scouting;
mod screening;
mod search;
mod sketch;
mod table;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use itertools::Itertools;
use trouble_bots::{Cost, roles};
use trouble_engine::{Key, MAX_PLAYERS};

use super::compare::AUTO;
use super::fields::experiment;
use super::handicap;
use super::party::{Playtest, SECONDS_PER_POP, USUAL_PLAYERS, player_counts, settle_table, teams};
use super::setup::{check_games, within};
use super::space::Space;
use super::{Kind, Plan, as_text};
use crate::metric::Metric;
use crate::runner::Run;
use crate::tally::{Glance, Tally};
use crate::{Error, ErrorKind, Runner};
use evidence::Lens;
pub use findings::{Candidate, Card, Fate, Figures, Ladder, Lapse, Loss, Target, Tuning};
use goal::Goal;
pub use goal::Wish;
use objective::Objective;
use parties::Parties;
pub use readings::Reading;
pub use requirement::Requirement;
use search::{Contender, Search, Stage, dead_ends};

/// The pops of each card, when a simple bot plays. So many tell the seats apart to a fifth of a point.
const CARD_POPS: u64 = 150_000_000;
/// Any other bot is taken to think this much longer.
const THINKER_COST: u64 = 20;
/// The games of each card at a table, which tell a share to 0.4 points.
const TABLE_GAMES: u64 = 60_000;
/// The games of the starting rules, which tell a player's idle pops to a fifth of a point.
const START_GAMES: u64 = 24_000;
/// The most rule sets that go on from screening, where there are no handicaps.
const FIELD: usize = 400;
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
        /// Fresh games for each card, by default as many as make 150M pops with a simple bot. The
        /// search plays about ten times as many.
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

    fn tries_finalists(&self) -> bool {
        !self.table.is_empty() || self.strong_bot.is_some()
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
            let seat = metric
                .of_seat()
                .map(|it| it.0)
                .or(Metric::SEAT_WINS.iter().position(|&it| it == metric));
            let is_opposed =
                |it: &Requirement| it.metric == metric && !it.is_floor && it.bound < bound;
            let fault = match metric {
                Metric::Skill if self.skill_bot.is_none() => {
                    "is left out; drop the limit, or measure skill"
                }
                Metric::BeginnerWins if self.strong_bot.is_none() => {
                    "needs strong play; drop the limit, or try that"
                }
                _ if seat.is_some_and(|seat| seat >= fewest_players) => {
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
        let in_time = self.max_minutes.map(|most| Requirement::at_most(Metric::P95Minutes, most));
        Ok(in_time.into_iter().chain(self.require.iter().copied()).collect())
    }

    fn goal(&self, fewest_players: usize) -> Result<Goal, Error> {
        let requirements = self.requirements(fewest_players)?;
        let mut pairs = self.wishes.iter().tuple_combinations();
        if let Some((one, other)) = pairs.find(|(one, other)| one.metric == other.metric) {
            let message = format!("{one} and {other} are opposites; keep one");
            return Err(Error::input(message).with_fields(&["wishes"]));
        }
        let skill = self.wishes.iter().find(|wish| wish.is_of_skill());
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

    fn space(&self, fewest_players: usize) -> Result<Space, Error> {
        within(self.max_changes as f64, 0.0..=Key::ALL.len() as f64, &["max_changes"])?;
        let (mut start, mut held) = (self.setup.rule_set()?, self.held().collect_vec());
        // A table has said who plays against whom.
        held.extend((!self.table.is_empty()).then_some(Key::Teams));
        if self.gives_handicaps() {
            start = start.with(&handicap::taking_away(&held))?;
            held.push(Key::HeadStart);
        }
        Space::new(start, fewest_players, &held, self.beyond_box, self.max_changes as usize)
    }

    /// The games of each card. Unless they are given, long games take no longer to tune than short.
    fn card_games(&self, field: &[Contender], runner: &Runner) -> Result<u64, Error> {
        const ROUND: u64 = 10_000;
        let pops = match self.games {
            Some(games) => return Ok(games),
            None if !self.table.is_empty() => return Ok(TABLE_GAMES),
            None if runner.bot(&self.bot)?.cost() == Cost::Quick => CARD_POPS,
            None => CARD_POPS / THINKER_COST,
        };
        let sketches = field.iter().flat_map(|contender| contender.evidence.mains());
        let lengths = sketches.filter_map(|sketch| sketch.estimate(Metric::MeanPops));
        let length = lengths.map(|length| length.value).sum::<f64>() / field.len() as f64;
        Ok(((pops as f64 / length) as u64).clamp(ROUND, 200 * ROUND).next_multiple_of(ROUND))
    }

    fn go_through(&self, search: &mut Search, space: &Space, run: &Run) -> Result<Tuning, Error> {
        let games = self.games.unwrap_or(START_GAMES).min(START_GAMES);
        if !self.table.is_empty() {
            (search.goal.needs, search.goal.weakest) = search.size_up(games.div_ceil(2))?;
        }
        let (search, mut dropped) = (&*search, Vec::new());
        let start = search.judge(&[&search.start], Stage::Start, games)?.remove(0);
        let lens = Lens { after: start.clone(), before: search.scout_once(&search.start, games)? };
        let scouting = Objective {
            goal: &search.goal,
            start: &start,
            lens: Some(lens),
            weighs_seats: true,
            awaits_handicaps: false,
        };
        let (ranking, games) = if self.gives_handicaps() {
            let games = self.card_games(&[], run.runner)?;
            (search.even_out(&scouting, space, games, &mut dropped)?, games)
        } else {
            let field = search.screen(&scouting, space, FIELD, &mut dropped)?;
            let games = self.card_games(&field, run.runner)?;
            let mut ranking = search.halve(&scouting, field, games, &mut dropped)?;
            if self.tries_finalists() {
                ranking = search.audition(&scouting, ranking, games, &mut dropped)?;
            }
            (ranking, games)
        };
        let tuning = search.finals(ranking, games, dropped)?;
        Ok(Tuning { readings: search.readings(&tuning, games)?, ..tuning })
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
            start,
            tune: self,
            leaders: Cell::default(),
        };
        let judges = search.parties.iter().flat_map(|parties| &parties.judges);
        let first = judges.map(|it| search.playtest.matchup(&search.start, it)).try_collect()?;
        // Every rule set is timed, and those that go on take up to half as much room again.
        run.begin(first, 3 * counts.len() as u64 * space.size() * Glance::BYTES / 2)?;

        match self.go_through(&mut search, &space, run) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                let (target, candidates) = (search.goal.target(), search.leaders.take());
                Ok(Some(Tuning { target, candidates, ..Tuning::default() }))
            }
            tuning => tuning.map(Some),
        }
    }
}
