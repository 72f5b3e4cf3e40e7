//! Rule sets side by side, each against the first.

mod answer;
mod charts;
mod conclusions;
mod document;
mod effects;
mod sentences;
mod titles;

use std::ops::Deref;

use itertools::Itertools;
use serde_json::{Value, json};
use trouble_bots::roles;
use trouble_engine::{Key, MAX_PLAYERS, Settings};
use trouble_lab::Answer;
use trouble_lab::experiment::compare::{Compare, Comparison, Measurement};
use trouble_lab::metric::Metric;

use crate::metric::label;
use crate::people::kind_of_player;
use crate::text::{counted, listed};
use crate::{Cell, Table};

/// A comparison, with what was asked of the experiment that made it.
pub(crate) struct ComparisonView<'a> {
    pub(crate) comparison: &'a Comparison,
    pub(crate) varied: Vec<Key>,
    /// The bot in each seat, if they keep their seats.
    pub(crate) table: &'a [String],
    pub(crate) seed: u64,
    pub(crate) seconds_per_pop: f64,
}

impl Deref for ComparisonView<'_> {
    type Target = Comparison;

    fn deref(&self) -> &Comparison {
        self.comparison
    }
}

impl<'a> ComparisonView<'a> {
    fn of(Answer { experiment, findings, .. }: &'a Answer<Compare>) -> Self {
        let Compare { ref setup, ref vary, ref table, seconds_per_pop, .. } = *experiment;
        let varied = vary.iter().map(|axis| axis.key).collect();
        Self { comparison: findings, varied, table, seed: setup.seed, seconds_per_pop }
    }

    pub(crate) fn name(&self, variant: usize) -> &str {
        self.variants[variant].rules.name()
    }

    /// At a mixed table, a seat's wins are those of its player.
    pub(crate) fn label(&self, metric: Metric) -> String {
        if let Some((seat, _)) = metric.of_seat() {
            return format!("{}, seat {}", label(metric), seat + 1);
        }
        let mut seats = Metric::SEAT_WINS.iter().zip(self.table);
        let bot = seats.find(|(wins, _)| **wins == metric).map(|(_, bot)| format!(" ({bot})"));
        label(metric).to_owned() + &bot.unwrap_or_default()
    }

    /// Words about captures, which must not say "sent home" where a peg may only be knocked back.
    pub(crate) fn of_captures(&self, words: &str) -> String {
        let all = self.variants.iter().map(|variant| variant.rules.rules().settings());
        let mut changes = all.flat_map(|settings| settings.changes_from(&Settings::default()));
        let is_gentle = changes.any(|change| change.key.unscoped() == Key::KnockBack);
        words.replace("sent home", if is_gentle { "captured" } else { "sent home" })
    }

    /// A metric of the first rule set, at the first number of players, in each style.
    fn first_rows(&self, metric: Metric) -> &[Measurement] {
        self.rows(self.measurements.first().map_or(0, |row| row.players), 0, metric)
    }

    /// The bots that played among themselves.
    fn styles(&self) -> Vec<&str> {
        self.first_rows(Metric::MeanPops).iter().map(|row| row.bot.as_str()).collect()
    }

    /// The styles that are shown side by side: the first, and good play or else the second.
    fn shown_styles(&self) -> Vec<&str> {
        let all = self.styles().into_iter().enumerate();
        let ranked = all.sorted_by_key(|&(place, bot)| (place > 0, bot != roles::STRONG));
        ranked.map(|(_, bot)| bot).take(2).collect()
    }

    /// How the games were played, in a few sentences.
    fn method(&self) -> String {
        let seats = (1..).zip(self.table).map(|(seat, bot)| format!("{bot} in seat {seat}"));
        let seated = listed(seats, "and");
        let by_games = self.first_rows(Metric::MeanPops).chunk_by(|a, b| a.games == b.games);
        let mut played = by_games.map(|rows| {
            let named = |row: &Measurement| match kind_of_player(&row.bot) {
                kind if kind == row.bot => row.bot.clone(),
                kind => format!("{} ({kind})", row.bot),
            };
            let styles = rows.iter().map(named).join(", then ") + " in every seat";
            let who = if seated.is_empty() { &styles } else { &seated };
            format!("{} with {who}", counted(rows[0].games, "game"))
        });
        let skill = self.first_rows(Metric::Skill).first().map(|row| {
            let games = counted(row.games, "game");
            format!(" Skill is that of {} against random, in {games}.", row.bot)
        });
        let is_large = self.variants.len() * self.player_counts().len() > Comparison::MOST_TO_LEARN;
        let skill = skill.or(is_large.then(|| {
            let strong = roles::STRONG;
            format!(" Skill takes too long to learn for so many rule sets: --skill-bot {strong} adds it.")
        }));
        let is_weak =
            seated.is_empty() && self.styles().iter().all(|it| roles::STYLES.contains(it));
        let caveat = is_weak.then(|| {
            let strong = roles::STRONG;
            format!(" No strong style was measured: play {strong} too to see what holds among good players.")
        });
        format!(
            "On the same dice, each rule set played {}.{}{}{} A pop takes {} s. Intervals are 95%.",
            played.join(", and "),
            caveat.unwrap_or_default(),
            skill.unwrap_or_default(),
            self.on_seats(),
            self.seconds_per_pop,
        )
    }

    /// Sentences on the rule sets that treat seats differently or have teams, if any do.
    pub(crate) fn on_seats(&self) -> String {
        let has_teams = self.variants.iter().any(|it| it.teams(MAX_PLAYERS) < MAX_PLAYERS);
        let teams = " Under teams a win counts for both partners, so a fair share is a half, and one \
                     bot among others has one of them as its partner.";
        let teams = if has_teams { teams } else { "" };
        if self.variants.iter().all(|variant| variant.rules.rules().treats_seats_alike()) {
            return teams.to_owned();
        }
        let whose = match self.table {
            [] => {
                "these figures are for equal players: --table shows how unequal ones share the wins"
            }
            _ => "the table's bots kept their seats",
        };
        let rotated = [(Metric::Skill, "skill"), (Metric::BeginnerWins, "a beginner's wins")];
        let rotated = rotated.into_iter().filter(|it| !self.first_rows(it.0).is_empty());
        let rotated = match listed(rotated.map(|(_, words)| words), "and") {
            none if none.is_empty() => none,
            all => format!(
                " For {all}, one bot took each seat in turn, so no handicap stayed with it."
            ),
        };
        format!(" Some of these rules treat seats differently, and {whose}.{rotated}{teams}")
    }

    /// `docs/house-rules.md` describes the columns.
    pub(crate) fn every_figure(&self) -> Table {
        let variant = |row: &Measurement| &self.variants[row.variant];
        let table = Table::of(&self.measurements)
            .text("rules", |row| self.name(row.variant))
            .count("players", |row| row.players as u64)
            .text("bot", |row| &row.bot)
            .text("metric", |row| row.metric.name())
            .estimate(["value", "ci_low", "ci_high"], |row| row.estimate)
            .estimate(["change", "change_low", "change_high"], |row| row.change)
            .column("verdict", |row| row.change.map_or(Cell::Empty, |_| Cell::text(verdict(row))))
            .count("games", |row| row.games)
            .figure("seconds_per_pop", |_| self.seconds_per_pop)
            .count("seed", |_| self.seed)
            .text("base", |row| &variant(row).base);
        let varied = self.varied.iter();
        varied.fold(table, |all, &key| all.text(key.name(), |row| variant(row).value(key))).finish()
    }
}

fn verdict(row: &Measurement) -> String {
    word(json!(row.shift))
}

/// The word by which results store a value, such as `too_long`.
pub(crate) fn word(stored: Value) -> String {
    stored.as_str().unwrap_or_default().to_owned()
}

/// Puts a plus before the `text` of a `change` that is a rise.
fn signed(change: f64, text: String) -> String {
    if change > 0.0 { format!("+{text}") } else { text }
}
