//! Rule sets side by side, each against the first.

mod charts;
mod findings;
mod html;
mod text;

use std::cmp::Ordering;

use itertools::Itertools;
use trouble_engine::{Key, Rules};

use super::{Metric, Profile};
use crate::stats::{CONFIDENCE, Estimate, holm};
use crate::text::{counted, listed};
use crate::{Cell, Table};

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
}

/// What was compared, and how.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) variants: Vec<Variant>,
    varied: Vec<Key>,
    pub(super) seed: u64,
    pub(super) seconds_per_pop: f64,
}

impl Setup {
    /// The first of `variants` is the one that the others are compared with. They are the grid of
    /// a sweep over the `varied` settings, if there are any.
    pub fn new(variants: Vec<Variant>, varied: Vec<Key>, seed: u64, seconds_per_pop: f64) -> Self {
        Self { variants, varied, seed, seconds_per_pop }
    }
}

/// What one bot showed of every rule set, at one number of players.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(super) players: usize,
    pub(super) bot: String,
    pub(super) profiles: Vec<Profile>,
}

impl Trial {
    /// There is a profile for each variant, in their order.
    pub fn new(players: usize, bot: impl ToString, profiles: Vec<Profile>) -> Self {
        Self { players, bot: bot.to_string(), profiles }
    }
}

/// One metric of one rule set in one trial.
#[derive(Clone, Debug)]
pub(super) struct Row {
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
    pub(super) setup: Setup,
    pub(super) trials: Vec<Trial>,
    /// In order of players, variant, metric and trial.
    rows: Vec<Row>,
}

impl Comparison {
    /// Works out every change. The first trial's bot is the one whose figures are shown first.
    ///
    /// # Panics
    ///
    /// Unless there is a variant and a trial, and each trial has a profile for each variant.
    pub fn new(setup: Setup, trials: Vec<Trial>) -> Self {
        let profiles = trials.iter().map(|trial| trial.profiles.len()).all_equal_value();
        assert!(profiles == Ok(setup.variants.len().max(1)), "each variant needs its profiles");
        let (mut rows, p_values): (Vec<Row>, Vec<_>) = trials.iter().flat_map(rows_of).unzip();
        let corrected = holm(&p_values.iter().copied().flatten().collect_vec());
        for (row, p_value) in rows.iter_mut().filter(|row| row.change.is_some()).zip(corrected) {
            if let Some(change) = row.change.filter(|_| p_value < 1.0 - CONFIDENCE) {
                row.shift = change.value.total_cmp(&0.0);
            }
        }
        rows.sort_by_key(Row::key);
        Self { setup, trials, rows }
    }

    /// A metric of a rule set, by each bot that measured it.
    pub(super) fn rows(&self, players: usize, variant: usize, metric: Metric) -> &[Row] {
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

    fn player_counts(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.players).dedup()
    }

    /// The bots that played among themselves.
    fn styles(&self) -> Vec<&str> {
        let rows = self.rows(self.trials[0].players, 0, Metric::MeanPops);
        rows.iter().map(|row| row.bot.as_str()).collect()
    }

    /// How the games were played, in a few sentences.
    fn method(&self) -> String {
        let skill = self.rows(self.trials[0].players, 0, Metric::Skill).first();
        let skill = skill.map(|row| format!(" Skill is that of {} against random.", row.bot));
        let games = self.rows.iter().map(|row| row.games);
        let up_to = if games.clone().all_equal() { "" } else { "up to " };
        format!(
            "Each rule set played {up_to}{} on the same dice with {} in every seat.{} \
             A pop takes {} s. Intervals are 95%.",
            counted(games.max().unwrap_or_default(), "game"),
            self.styles().join(", then "),
            skill.unwrap_or_default(),
            self.setup.seconds_per_pop,
        )
    }

    /// A warning, if any game reached the cap on pops.
    pub fn unfinished_warning(&self) -> Option<String> {
        let is_jam = |row: &&Row| {
            row.metric == Metric::Unfinished && row.estimate.is_some_and(|share| share.value > 0.0)
        };
        let variants =
            self.rows.iter().filter(is_jam).map(|row| row.variant).unique().collect_vec();
        let names = match variants.len() {
            0 => return None,
            1..=3 => listed(variants.iter().map(|&index| &self.setup.variants[index].name), "and"),
            many => counted(many as u64, "rule set"),
        };
        Some(format!(
            "some games of {names} were unfinished at the cap on pops, and the other metrics leave \
             them out. Some rules can jam; if these are only slow, raise --max-pops."
        ))
    }

    /// The rows for programs. `docs/house-rules.md` describes the columns.
    pub fn to_table(&self) -> Table {
        let figure = ["rules", "players", "bot", "metric", "value", "ci_low", "ci_high"];
        let change = ["change", "change_low", "change_high", "verdict"];
        let run = ["games", "seconds_per_pop", "seed", "base"];
        let varied = self.setup.varied.iter().map(|key| key.name());
        let mut table = Table::new(figure.into_iter().chain(change).chain(run).chain(varied));
        for row in &self.rows {
            let Variant { name, base, rules } = &self.setup.variants[row.variant];
            let mut cells = vec![Cell::text(name), Cell::Count(row.players as u64)];
            cells.extend([&row.bot, row.metric.name()].map(Cell::text));
            cells.extend([row.estimate, row.change].into_iter().flat_map(Cell::estimate));
            cells.extend([
                row.change.map_or(Cell::Empty, |_| Cell::text(row.verdict())),
                Cell::Count(row.games),
                Cell::Figure(self.setup.seconds_per_pop),
                Cell::Count(self.setup.seed),
                Cell::text(base),
            ]);
            cells.extend(
                self.setup
                    .varied
                    .iter()
                    .map(|&key| Cell::Text(rules.settings().value(key).compact())),
            );
            table.push(cells);
        }
        table
    }
}

impl Row {
    fn key(&self) -> (usize, usize, Metric) {
        (self.players, self.variant, self.metric)
    }

    fn verdict(&self) -> &'static str {
        match self.shift {
            Ordering::Less => "lower",
            Ordering::Equal => "unclear",
            Ordering::Greater => "higher",
        }
    }
}

/// The rows of a trial, each with the p-value of its change.
fn rows_of(trial: &Trial) -> impl Iterator<Item = (Row, Option<f64>)> {
    trial.profiles.iter().enumerate().flat_map(move |(variant, profile)| {
        profile.metrics().map(move |(metric, games)| {
            let first = &trial.profiles[0];
            let change = profile.change(first, metric).filter(|_| variant > 0);
            let row = Row {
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
