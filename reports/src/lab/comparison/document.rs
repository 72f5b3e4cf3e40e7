//! A comparison for people.

use std::cmp::Ordering;

use itertools::Itertools;

use super::findings::agreement;
use super::{Comparison, Measurement};
use crate::Metric;
use crate::document::Medium::{Page, Terminal};
use crate::document::{
    Columns, Phrase, card, each, folded, gap, heading, list, note, paragraph, remark, subheading,
    title,
};
use crate::report::{IF_ONLY_SLOW, how_to_repeat};
use crate::rulebook::rules_in_full;
use crate::stats::Estimate;
use crate::text::{counted, grouped, listed};
use crate::{Document, Report, Table, describe_changes};

/// Past this many rule sets, each gets a line instead of a table.
const MOST_IN_FULL: usize = 4;

/// What such a line has after the length.
const IN_BRIEF: [(&str, Metric); 4] = [
    ("seat gap", Metric::SeatGap),
    ("skill", Metric::Skill),
    ("real choices", Metric::RealChoices),
    ("wait, turns", Metric::LongestWaitTurns),
];

const METHOD: &str = "\
    Every rule set gets the same numbers from the die, and a change's interval comes from those \
    paired games. A change is called higher or lower only if it stands out after Holm's correction \
    for all the changes here; those are in bold. Metrics cover finished games.";

impl Report for Comparison {
    /// `docs/house-rules.md` describes the columns.
    fn table(&self) -> Table {
        self.every_figure()
    }

    fn document(&self) -> Document {
        let first = &self.setup.variants[0];
        let method = |whose: &str| match self.styles()[..] {
            [shown, _, ..] => note(format!("{} {whose} of {shown}.", self.method())),
            _ => note(self.method()),
        };
        let opening = title("What the rules change")
            + method("Sentences and charts give the figures")
            + each(&self.notes, note);
        let appendix = heading(format!("The rules of {}", first.name))
            + rules_in_full(&first.rules, &Vec::from_iter(self.player_counts()))
            + heading("Method")
            + paragraph(METHOD);
        opening.except(Terminal)
            + each(self.player_counts(), |players| self.with_players(players))
            + method("The figures shown are those").only(Terminal)
            + appendix.except(Terminal)
            + how_to_repeat(self.setup.seed, self.command.as_deref())
    }

    fn warnings(&self) -> Vec<String> {
        let is_jam = |row: &&Measurement| {
            row.metric == Metric::Unfinished && row.estimate.is_some_and(|share| share.value > 0.0)
        };
        let variants =
            self.rows.iter().filter(is_jam).map(|row| row.variant).unique().collect_vec();
        let names = match variants.len() {
            0 => return Vec::new(),
            1..=3 => listed(variants.iter().map(|&variant| self.name(variant)), "and"),
            many => counted(many as u64, "rule set"),
        };
        vec![format!(
            "some games of {names} were unfinished at the cap on pops, and the other metrics leave \
             them out. {IF_ONLY_SLOW}"
        )]
    }
}

impl Comparison {
    fn with_players(&self, players: usize) -> Document {
        let names = self.setup.variants.iter().map(|variant| variant.name.as_str()).collect_vec();
        let (title, charts) = (heading(format!("{players} players")), self.charts(players, &names));
        let against_first = |variant| self.against_first(players, variant);
        let body = if names.len() > MOST_IN_FULL {
            title
                + self.conclusions(players)
                + self.in_brief(players).except(Page)
                + charts
                + subheading(format!("Each rule set against {}", names[0])).except(Terminal)
                + each(1..names.len(), |variant| folded(names[variant], against_first(variant)))
        } else {
            title.except(Terminal)
                + self.conclusions(players)
                + each((names.len() == 1).then_some(players), |n| self.alone(n)).only(Terminal)
                + each(1..names.len(), against_first)
                + charts
                + self.length_and_seat_charts(players)
        };
        body + folded(format!("Every figure of {}", names[0]), self.by_style(players, 0))
    }

    fn alone(&self, players: usize) -> Document {
        let table = Columns::of(self.first_style(players, 0))
            .text("", |row| self.label(row.metric))
            .figure("value", |row| row.metric.with_margin(row.estimate))
            .finish();
        heading(format!("{}, {players} players", self.name(0))) + table + gap()
    }

    fn against_first(&self, players: usize, variant: usize) -> Document {
        let [first, this] = [0, variant].map(|index| &self.setup.variants[index]);
        let title = format!("{} against {}", this.name, first.name);
        let mut table = Columns::of(self.first_style(players, variant));
        table
            .text("", |row| self.label(row.metric))
            .figure(short(&first.name, "before"), |row| row.metric.with_margin(row.before))
            .figure(short(&this.name, "after"), |row| row.metric.with_margin(row.estimate))
            .figure("change", |row| {
                let sign =
                    if row.change.is_some_and(|change| change.value > 0.0) { "+" } else { "" };
                format!("{sign}{}", row.metric.with_margin(row.change))
            })
            .figure("verdict", Measurement::verdict);
        if self.styles().len() > 1 {
            table.figure("other styles", |row| agreement(self.rows(players, variant, row.metric)));
        }
        let table = table.finish();
        let changes = note(describe_changes(&first.rules, &this.rules, &[players]).join(" "));
        let details = self.by_style(players, variant);
        card(
            (heading(format!("{title}, {players} players")) + table + gap()).only(Terminal)
                + (subheading(title) + changes).except(Terminal)
                + list(self.findings(players, variant))
                + folded("Every figure and its change, by style of play", details),
        ) + gap()
    }

    fn in_brief(&self, players: usize) -> Document {
        let figure =
            |metric: Metric| move |v| metric.with_margin(self.estimate(players, v, metric));
        let minutes = |&variant: &usize| {
            self.estimate(players, variant, Metric::MeanMinutes)
                .map_or(f64::INFINITY, |it| it.value)
        };
        let variants =
            (0..self.setup.variants.len()).sorted_by(|a, b| minutes(a).total_cmp(&minutes(b)));
        let mut table = Columns::of(variants);
        table
            .text("rules", |variant| self.name(variant))
            .figure("minutes", figure(Metric::MeanMinutes))
            .figure("against the first", |variant| match variant {
                0 => "",
                _ => self.rows(players, variant, Metric::MeanMinutes)[0].verdict(),
            });
        for (name, metric) in IN_BRIEF {
            if !self.rows(players, 0, metric).is_empty() {
                table.figure(name, figure(metric));
            }
        }
        let more = remark("The CSV and the report have every metric, with its change.");
        subheading("Every rule set, the shortest first")
            + table.finish()
            + more.only(Terminal)
            + gap()
    }

    /// Each metric of a rule set, by the first bot that measured it.
    fn first_style(&self, players: usize, variant: usize) -> impl Iterator<Item = &Measurement> {
        Metric::ALL.iter().filter_map(move |&metric| self.rows(players, variant, metric).first())
    }

    /// Each metric of a rule set, by every bot that measured it.
    fn by_style(&self, players: usize, variant: usize) -> Document {
        let rows = |metric| self.rows(players, variant, metric);
        let mut table = Columns::of(Metric::ALL.iter().flat_map(|&m| rows(m).iter().enumerate()));
        table
            .text("metric", |(style, &Measurement { metric, .. })| match style {
                0 => Phrase::term(&self.label(metric), metric.meaning()),
                _ => "".into(),
            })
            .text("bot", |(_, row)| &row.bot)
            .figure("games", |(_, row)| grouped(row.games))
            .figure("value", |(_, row)| with_interval(row.metric, row.estimate, false));
        if variant > 0 {
            table.figure("change", |(_, row)| {
                with_interval(row.metric, row.change, row.shift != Ordering::Equal)
            });
        }
        table.finish()
    }

    /// At a mixed table, a seat's wins are those of its player.
    pub(in crate::lab) fn label(&self, metric: Metric) -> String {
        let mut seats = Metric::SEAT_WINS.iter().zip(&self.setup.table);
        let bot = seats.find(|(wins, _)| **wins == metric).map(|(_, bot)| format!(" ({bot})"));
        metric.label().to_owned() + &bot.unwrap_or_default()
    }

    fn name(&self, variant: usize) -> &str {
        &self.setup.variants[variant].name
    }
}

/// A name, unless it is too wide to head a column.
fn short<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    if name.chars().count() <= 16 { name } else { otherwise }
}

fn with_interval(metric: Metric, estimate: Option<Estimate>, is_bold: bool) -> Phrase {
    let figures = metric.figures(estimate);
    let value = figures.value(estimate);
    let value = if is_bold { Phrase::strong(value) } else { value.into() };
    value.aside(estimate.and_then(|estimate| figures.interval(estimate)))
}
