//! Rule sets side by side, each against the first.

mod charts;
mod conclusions;
mod document;
mod effects;
mod findings;

use std::cmp::Ordering;

use itertools::Itertools;
use trouble_engine::{Key, Rules};

use super::Profile;
use crate::Metric;
use crate::stats::{CONFIDENCE, Estimate, holm};
use crate::text::{counted, listed};
use crate::{Cell, Report, Table};

/// Two trainings for all but equal rules gave figures up to half a percent apart. A change for a
/// bot that learns must be clear of this share of the figure.
const TRAINING_GAP: f64 = 0.02;

const SIMPLE_BOTS: [&str; 3] = ["greedy", "random", "shield-hoarder"];
const NO_STRONG_STYLE: &str =
    " No strong style was measured: play expectimax too to see what holds among good players.";

/// A rule set of a comparison.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(super) name: String,
    /// The name of the rule set that was varied to make it.
    base: String,
    pub(super) rules: Rules,
}

impl Variant {
    /// Rules that a sweep made from the rule set called `base`, or else that rule set itself.
    pub fn new(name: &str, base: &str, rules: &Rules) -> Self {
        Self { name: name.to_owned(), base: base.to_owned(), rules: rules.clone() }
    }

    fn value(&self, key: Key) -> String {
        self.rules.settings().value(key).compact()
    }
}

/// What was compared, and how.
#[derive(Clone, Debug)]
pub struct ComparisonSetup {
    pub(super) variants: Vec<Variant>,
    varied: Vec<Key>,
    is_of_single_changes: bool,
    /// The bot in each seat, if they are not all alike.
    pub(super) table: Vec<String>,
    pub(super) seed: u64,
    pub(super) seconds_per_pop: f64,
}

impl ComparisonSetup {
    /// The first of `variants` is the one that the others are compared with. They are the grid of
    /// a sweep over the `varied` settings, if there are any.
    pub fn new(variants: Vec<Variant>, varied: Vec<Key>, seed: u64, seconds_per_pop: f64) -> Self {
        let (is_of_single_changes, table) = (false, Vec::new());
        Self { variants, varied, is_of_single_changes, table, seed, seconds_per_pop }
    }

    /// The same, saying whether every variant is the first with one setting changed.
    pub fn with_single_changes(self, is_of_single_changes: bool) -> Self {
        Self { is_of_single_changes, ..self }
    }

    /// The same, for games with these bots in these seats.
    pub fn with_table(self, table: Vec<String>) -> Self {
        Self { table, ..self }
    }
}

/// What one bot showed of every rule set, at one number of players.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(super) players: usize,
    pub(super) bot: String,
    pub(super) profiles: Vec<Profile>,
    /// The share of a figure by which it may differ between rule sets for no reason of theirs.
    allowance: f64,
}

impl Trial {
    /// There is a profile for each variant, in their order.
    pub fn new(players: usize, bot: impl ToString, profiles: Vec<Profile>) -> Self {
        Self { players, bot: bot.to_string(), profiles, allowance: 0.0 }
    }

    /// The same, saying whether a bot of it has to learn each rule set.
    pub fn with_learner(self, learns: bool) -> Self {
        Self { allowance: if learns { TRAINING_GAP } else { 0.0 }, ..self }
    }
}

/// One metric of one rule set in one trial.
#[derive(Clone, Debug)]
pub(super) struct Measurement {
    players: usize,
    variant: usize,
    pub(super) bot: String,
    metric: Metric,
    pub(super) games: u64,
    pub(super) estimate: Option<Estimate>,
    /// The same metric of the first rule set.
    pub(super) before: Option<Estimate>,
    change: Option<Estimate>,
    /// The direction of the change, or `Equal` unless it stands out among all the run's changes.
    pub(super) shift: Ordering,
}

/// The result of `sim compare`.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(super) setup: ComparisonSetup,
    pub(super) trials: Vec<Trial>,
    /// In order of players, variant, metric and trial.
    rows: Vec<Measurement>,
    command: Option<String>,
    notes: Vec<String>,
}

impl Comparison {
    /// The names of its files, besides the manifest: its table, and its page.
    pub const FILES: [&str; 2] = ["compare.csv", "report.html"];

    /// Works out every change. The first trial's bot is the one whose figures are shown first.
    ///
    /// # Panics
    ///
    /// Unless there is a variant and a trial, and each trial has a profile for each variant.
    pub fn new(setup: ComparisonSetup, trials: Vec<Trial>) -> Self {
        let profiles = trials.iter().map(|trial| trial.profiles.len()).all_equal_value();
        assert!(profiles == Ok(setup.variants.len().max(1)), "each variant needs its profiles");
        let (mut rows, p_values): (Vec<Measurement>, Vec<_>) =
            trials.iter().flat_map(rows_of).unzip();
        let corrected = holm(&p_values.iter().copied().flatten().collect_vec());
        for (row, p_value) in rows.iter_mut().filter(|row| row.change.is_some()).zip(corrected) {
            if let Some(change) = row.change.filter(|_| p_value < 1.0 - CONFIDENCE) {
                row.shift = change.value.total_cmp(&0.0);
            }
        }
        rows.sort_by_key(Measurement::key);
        Self { setup, trials, rows, command: None, notes: Vec::new() }
    }

    /// The same with the command that repeats the run.
    pub fn with_command(self, command: String) -> Self {
        Self { command: Some(command), ..self }
    }

    /// The same with sentences about the bots, which a terminal leaves out.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// What there was to say of the bots.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The name and the contents of each of [`FILES`](Self::FILES).
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let contents = [self.table().to_csv(), self.document().to_html()];
        Self::FILES.into_iter().zip(contents).collect()
    }

    /// A metric of a rule set, by each bot that measured it.
    pub(super) fn rows(&self, players: usize, variant: usize, metric: Metric) -> &[Measurement] {
        let key = (players, variant, metric);
        let rest = &self.rows[self.rows.partition_point(|row| row.key() < key)..];
        &rest[..rest.partition_point(|row| row.key() == key)]
    }

    /// A metric of a rule set, by the first bot that measured it.
    pub(super) fn estimate(
        &self,
        players: usize,
        variant: usize,
        metric: Metric,
    ) -> Option<Estimate> {
        self.rows(players, variant, metric).first()?.estimate
    }

    pub(super) fn player_counts(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.players).dedup()
    }

    /// The bots that played among themselves.
    fn styles(&self) -> Vec<&str> {
        let rows = self.rows(self.trials[0].players, 0, Metric::MeanPops);
        rows.iter().map(|row| row.bot.as_str()).collect()
    }

    /// How the games were played, in a few sentences.
    fn method(&self) -> String {
        let rows = |metric| self.rows(self.trials[0].players, 0, metric);
        let seats = (1..).zip(&self.setup.table).map(|(seat, bot)| format!("{bot} in seat {seat}"));
        let seated = listed(seats, "and");
        let by_games = rows(Metric::MeanPops).iter().chunk_by(|row| row.games);
        let played = by_games.into_iter().map(|(games, rows)| {
            let styles = rows.map(|row| &row.bot).join(", then ") + " in every seat";
            format!(
                "{} with {}",
                counted(games, "game"),
                if seated.is_empty() { &styles } else { &seated }
            )
        });
        let skill = rows(Metric::Skill).first().map(|row| {
            format!(
                " Skill is that of {} against random, in {}.",
                row.bot,
                counted(row.games, "game")
            )
        });
        let is_weak = seated.is_empty() && self.styles().iter().all(|it| SIMPLE_BOTS.contains(it));
        let caveat = if is_weak { NO_STRONG_STYLE } else { "" };
        format!(
            "On the same dice, each rule set played {}.{caveat}{} A pop takes {} s. Intervals are 95%.",
            played.collect_vec().join(", and "),
            skill.unwrap_or_default(),
            self.setup.seconds_per_pop,
        )
    }

    fn every_figure(&self) -> Table {
        let variant = |row: &Measurement| &self.setup.variants[row.variant];
        let table = Table::of(&self.rows)
            .text("rules", |row| &variant(row).name)
            .count("players", |row| row.players as u64)
            .text("bot", |row| &row.bot)
            .text("metric", |row| row.metric.name())
            .estimate(["value", "ci_low", "ci_high"], |row| row.estimate)
            .estimate(["change", "change_low", "change_high"], |row| row.change)
            .column("verdict", |row| row.change.map_or(Cell::Empty, |_| Cell::text(row.verdict())))
            .count("games", |row| row.games)
            .figure("seconds_per_pop", |_| self.setup.seconds_per_pop)
            .count("seed", |_| self.setup.seed)
            .text("base", |row| &variant(row).base);
        let table = self
            .setup
            .varied
            .iter()
            .fold(table, |table, &key| table.text(key.name(), |row| variant(row).value(key)));
        table.finish()
    }
}

impl Measurement {
    fn key(&self) -> (usize, usize, Metric) {
        (self.players, self.variant, self.metric)
    }

    /// Whether the two changes go one way, but [by very different amounts](differ_in_size).
    fn differs_in_size(&self, other: &Self) -> bool {
        let changes = self.change.zip(other.change).filter(|_| self.shift == other.shift);
        self.shift != Ordering::Equal && changes.is_some_and(|(a, b)| differ_in_size(a, b))
    }

    fn verdict(&self) -> &'static str {
        match self.shift {
            Ordering::Less => "lower",
            Ordering::Equal => "unclear",
            Ordering::Greater => "higher",
        }
    }
}

/// Whether one of two changes is clearly over twice the other. Styles of play that differ so much
/// do not agree, even on one direction.
fn differ_in_size(one: Estimate, other: Estimate) -> bool {
    let dwarfs = |large: Estimate, small: Estimate| {
        let least = large.extent().map(f64::abs).into_iter().fold(f64::INFINITY, f64::min);
        small.extent().iter().all(|it| 2.0 * it.abs() < least)
    };
    dwarfs(one, other) || dwarfs(other, one)
}

/// The rows of a trial, each with the p-value of its change.
fn rows_of(trial: &Trial) -> impl Iterator<Item = (Measurement, Option<f64>)> {
    trial.profiles.iter().enumerate().flat_map(move |(variant, profile)| {
        profile.metrics().map(move |(metric, games)| {
            let first = &trial.profiles[0];
            let change = profile.change(first, metric).filter(|_| variant > 0);
            let slack = first.estimate(metric).map_or(0.0, |it| trial.allowance * it.value.abs());
            let change = change.map(|change| change.widened(slack));
            let row = Measurement {
                players: trial.players,
                variant,
                bot: trial.bot.clone(),
                metric,
                games,
                estimate: profile.estimate(metric),
                before: first.estimate(metric),
                change: change.map(|change| change.estimate),
                shift: Ordering::Equal,
            };
            (row, change.map(|change| change.p_value))
        })
    })
}
