//! What rule changes do.

mod conclusions;
mod effects;
mod findings;
mod grid;
mod trial;

use itertools::Itertools;
use trouble_bots::roles;
use trouble_engine::Preset;

use super::fields::experiment;
use super::party::{Party, Playtest, SECONDS_PER_POP, USUAL_PLAYERS, player_counts, settle_table};
use super::rounds::in_rounds;
use super::setup::{MAX_GAMES, check_games};
use super::space::proposals;
use super::{Kind, Plan, as_text};
use crate::metric::{Metric, Scores};
use crate::runner::Run;
use crate::stats::{Grouped, Sums};
use crate::tally::Tally;
use crate::{Error, Runner};
pub use findings::{
    Comparison, Conclusions, Effect, Interaction, Lengths, Measurement, Shift, Step, TradeOff,
    Variant,
};
pub use grid::Axis;
pub(super) use trial::Trial;

/// The strong style plays one game for so many of each other style's.
const STRONG_ONE_IN: u64 = 10;
const FEWEST_STRONG_GAMES: u64 = 2000;

/// The games that a party plays at first and at most, and the margin at which it has played enough.
type Effort = ([u64; 2], f64);

/// Unless the games are given: for a style or a table, for skill, and for a table of good players.
/// The slower the games, the wider the margin that will do.
const EFFORTS: [Effort; 3] =
    [([12_000, 96_000], 0.005), ([12_000, 96_000], 0.0075), ([2400, 9600], 0.02)];
/// Doubling from the first to the most, they take no more rounds.
const MOST_ROUNDS: u64 = 4;

/// The `skill_bot` that leaves the choice to the experiment.
pub const AUTO: &str = "auto";

/// The bot that measures skill, where this one was `asked` for. A bot that follows a formula suits
/// some rules better than others, so where none `can_learn` the rules, `auto` gives none.
pub(super) fn skill_bot(asked: &Option<String>, can_learn: bool) -> Option<&str> {
    match asked.as_deref()? {
        AUTO => can_learn.then_some(roles::STRONG),
        named => Some(named),
    }
}

experiment! {
    /// Plays the same dice under each rule set, and compares each with the first. The rule sets
    /// are by default `classic` and `2024`, or `classic` alone where settings are varied.
    pub struct Compare {
        /// Try each value of a setting, as in pegs=2,3,4 or 'finish=exact|any'. Several settings
        /// make a grid, of up to 500 rule sets.
        #[serde(with = "as_text")]
        pub vary: Vec<Axis> = Vec::new(),
        /// Try every single change that a tuning could make, and rank them.
        pub each: bool = false,
        /// Among those, also try changes that need another board or die, or a rule that no edition
        /// has.
        pub beyond_box: bool = false,
        /// The numbers of players, from 2 to 4. Each is compared in turn. By default it is 4, or as
        /// many as the rules need.
        pub players: Vec<usize> = Vec::new(),
        /// The styles of play: each bot in turn takes every seat. By default they are eager,
        /// careless and cautious play and, on fewer games and for up to 40 rule sets, good play.
        pub bots: Vec<String> = Vec::new(),
        /// A mixed table: two to four bots that keep these seats. Under teams, two names are the
        /// two teams.
        pub table: Vec<String> = Vec::new(),
        /// Games for each rule set and bot. By default they play until the shares of wins are known
        /// to about half a point, or for 96,000.
        pub games: Option<u64> = None,
        /// The pace of play, which turns pops into minutes.
        pub seconds_per_pop: f64 = SECONDS_PER_POP,
        /// The strong bot, whose lead over random players is the measure of skill. With `auto` it is
        /// a bot that learns the rules, and skill is left out of a run of over 40 rule sets.
        pub skill_bot: Option<String> = Some(AUTO.to_owned()),
    }
}

impl Compare {
    /// Who plays each of so many rule sets, and for how long.
    fn parties(&self, rule_sets: usize, runner: &Runner) -> Result<Vec<(Party, Effort)>, Error> {
        let counts = player_counts(&self.players, &self.table)?;
        let can_learn = rule_sets * counts.len() <= Comparison::MOST_TO_LEARN;
        let [usual, for_skill, strong] = self.games.map_or(EFFORTS, |games| {
            let strong = (games / STRONG_ONE_IN).max(games.min(FEWEST_STRONG_GAMES));
            [games, games, strong].map(|games| ([games; 2], 0.0))
        });
        let mut styles = self.bots.iter().unique().map(|bot| (bot.as_str(), usual)).collect_vec();
        if styles.is_empty() {
            styles.extend(roles::STYLES.map(|bot| (bot, usual)));
            styles.extend(can_learn.then_some((roles::STRONG, strong)));
        }
        let mut parties = Vec::new();
        for players in counts {
            for &(bot, effort) in styles.iter().filter(|_| self.table.is_empty()) {
                parties.push((Party::style(&runner.bot(bot)?, players), effort));
            }
            if !self.table.is_empty() {
                parties.push((Party::table(runner.bots(&self.table)?), usual));
            }
            if let Some(bot) = skill_bot(&self.skill_bot, can_learn) {
                let pair = [&runner.bot(bot)?, &runner.bot(roles::BEGINNER)?];
                parties.push((Party::one_among(Metric::Skill, pair, players), for_skill));
            }
            // The bot that has learned the rules for skill is there to play a beginner too.
            if can_learn && self.skill_bot.as_deref() == Some(AUTO) {
                let pair = [&runner.bot(roles::BEGINNER)?, &runner.bot(roles::STRONG)?];
                parties.push((Party::one_among(Metric::BeginnerWins, pair, players), strong));
            }
        }
        Ok(parties)
    }

    fn variants(&self) -> Result<Vec<Variant>, Error> {
        let held = self.setup.changes.iter().map(|change| change.key).collect_vec();
        if self.each {
            let fewest = player_counts(&self.players, &self.table)?[0];
            let base = self.setup.rule_set()?;
            let all = proposals(&base, fewest, &held, self.beyond_box, 1)?.into_iter();
            return Ok(all.map(|it| Variant::new(it.rules, base.name())).collect());
        }
        if let Some(key) = held.iter().find(|&&key| self.vary.iter().any(|axis| axis.key == key)) {
            let message = format!("`{key}` is both set and varied; keep one");
            return Err(Error::input(message).with_fields(&["changes", "vary"]));
        }
        let bases = self.setup.changed_rules()?;
        grid::across(&bases, &self.vary).map_err(|error| error.with_fields(&["vary"]))
    }
}

impl Kind for Compare {
    type Findings = Comparison;
}

impl Plan for Compare {
    fn usual_rules(&self) -> &'static [Preset] {
        let is_sweep = self.each || !self.vary.is_empty();
        if is_sweep { &[Preset::Classic] } else { &[Preset::Classic, Preset::Edition2024] }
    }

    fn bots(&mut self) -> Vec<&mut String> {
        let named = self.skill_bot.iter_mut().filter(|bot| *bot != AUTO);
        self.bots.iter_mut().chain(&mut self.table).chain(named).collect()
    }

    fn normalise(&mut self, _: &Runner) -> Result<(), Error> {
        self.games.map_or(Ok(()), |games| check_games(games, MAX_GAMES))?;
        if self.each && !self.vary.is_empty() {
            let message = "try each change or a grid; keep one";
            return Err(Error::input(message).with_fields(&["each", "vary"]));
        } else if self.beyond_box && !self.each {
            let message = "this adds to the single changes; try each change too, or leave it out";
            return Err(Error::input(message).with_fields(&["beyond_box", "each"]));
        } else if !self.table.is_empty() && !self.bots.is_empty() {
            let message = "a table takes the place of the styles of play; keep one";
            return Err(Error::input(message).with_fields(&["table", "bots"]));
        }
        if self.players.is_empty() && self.table.is_empty() {
            self.players.push(self.setup.usual_players(USUAL_PLAYERS)?);
        }
        let variants = self.variants()?.into_iter().map(|variant| variant.rules);
        settle_table(&mut self.players, &mut self.table, variants)
    }

    fn play(&self, run: &Run) -> Result<Option<Comparison>, Error> {
        let variants = self.variants()?;
        let rule_sets = variants.iter().map(|variant| &variant.rules).collect_vec();
        let playtest = Playtest::new(run, &self.setup, self.seconds_per_pop)?;
        let parties = self.parties(rule_sets.len(), run.runner)?;
        let all = parties.iter().cartesian_product(&rule_sets);
        let matchups: Vec<_> =
            all.map(|((party, _), rules)| playtest.matchup(rules, party)).try_collect()?;
        let tallies = matchups.len() as u64 * self.games.map_or(MOST_ROUNDS, |_| 1);
        run.begin(matchups, tallies * Grouped::<Scores>::BYTES)?;

        let mut trials = Vec::new();
        for (at, &(ref party, (games, margin))) in parties.iter().enumerate() {
            let left: u64 = parties[at..].iter().map(|(_, ([_, most], _))| most).sum();
            run.expect(left.saturating_mul(rule_sets.len() as u64));
            let (mut played, mut profiles) = (Vec::new(), Vec::new());
            // All rule sets play every round, so that any two of them have had the very same dice.
            in_rounds(run, games, &mut |games| {
                played.merge(&playtest.play(&rule_sets, party, games.clone(), games.end)?);
                let all = played.iter().zip(&rule_sets);
                profiles = all.map(|(it, rules)| playtest.profile(it, rules, party)).collect();
                Ok(conclusions::are_sure(&profiles, margin))
            })?;
            // A shard, or a run that is stopped, may have no game of a trial.
            if played.iter().any(|it| it.outcomes.total().games > 0) {
                trials.push(Trial { party, profiles });
            }
        }
        let steps = effects::steps(&variants, &self.vary.iter().map(|it| it.key).collect_vec());
        let mut comparison = Trial::compare(variants, &trials);
        for trials in trials.chunk_by(|a, b| a.party.players() == b.party.players()) {
            comparison.lengths.extend(trials[0].lengths());
            let conclusions = conclusions::draw(&comparison, trials, &steps, self.vary.len() > 1);
            comparison.conclusions.extend(conclusions);
        }
        Ok((!trials.is_empty()).then_some(comparison))
    }
}
