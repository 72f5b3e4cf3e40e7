//! A comparison for people.

use itertools::Itertools;
use trouble_engine::Game;
use trouble_lab::Answer;
use trouble_lab::experiment::compare::{Compare, Comparison, Measurement, Shift, Variant};
use trouble_lab::metric::Metric;
use trouble_lab::stats::Estimate;

use super::titles::anchor;
use super::{ComparisonView, signed, verdict};
use crate::command::repeating;
use crate::document::Medium::{Page, Terminal};
use crate::document::{
    Columns, Phrase, anchored, each, folded, gap, heading, list, note, paragraph, remark, styled,
    subheading, title,
};
use crate::metric::{unit, with_margin};
use crate::people::kind_of_player;
use crate::report::{IF_ONLY_SLOW, how_to_repeat};
use crate::rulebook::rules_in_full;
use crate::text::{counted, grouped, listed};
use crate::{Document, Report, Table, dead_end_notes, describe_changes};

/// The columns after the length, where there are so many rule sets that each gets only a line.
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

const IN_ROUNDS: &str =
    " Games were added, up to a limit, until those were narrow; --games sets a number.";

impl Report for Answer<Compare> {
    fn table(&self) -> Table {
        ComparisonView::of(self).every_figure()
    }

    fn document(&self) -> Document {
        let (view, first) = (ComparisonView::of(self), &self.variants[0].rules);
        let counts = view.player_counts();
        let appendix = heading(format!("The rules of {}", first.name()))
            + rules_in_full(first.rules(), &counts)
            + heading("Method")
            + paragraph(METHOD);
        title("What the rules change").except(Terminal)
            + each(&self.conclusions, |it| {
                heading(format!("With {} players", it.players))
                    + view.answer(it)
                    + view.further_conclusions(it)
            })
            + each(counts, |players| view.details(players))
            + appendix.except(Terminal)
            + paragraph(view.method() + self.experiment.games.map_or(IN_ROUNDS, |_| ""))
            + each(&self.notes, note).except(Terminal)
            + how_to_repeat(view.seed, &repeating(self))
    }

    fn warnings(&self) -> Vec<String> {
        let shares = self.measurements.iter().filter(|row| row.metric == Metric::Unfinished);
        let jams = shares.filter(|row| row.estimate.is_some_and(|share| share.value > 0.0));
        let names = jams.map(|row| self.variants[row.variant].rules.name()).unique().collect_vec();
        let names = match names.len() {
            0 => return Vec::new(),
            1..=3 => listed(names, "and"),
            many => counted(many as u64, "rule set"),
        };
        vec![format!(
            "some games of {names} were unfinished at the cap on pops, and the other metrics leave \
             them out. {IF_ONLY_SLOW}"
        )]
    }
}

impl ComparisonView<'_> {
    fn details(&self, players: usize) -> Document {
        let titles =
            (0..self.variants.len()).map(|it| self.marked_title(players, it)).collect_vec();
        let charts = self.charts(players, &titles.iter().map(String::as_str).collect_vec());
        let charts_title = format!("Each figure in a chart{}", self.whose_figures());
        let against_first = |variant| self.against_first(players, variant);
        let body = if titles.len() > Comparison::MOST_IN_FULL {
            self.in_brief(players).except(Page)
                + each(1..titles.len(), |it| folded(&titles[it], against_first(it)))
                + folded(charts_title, charts).only(Page)
        } else {
            let alone = || self.alone(players).only(Terminal) + self.left_unfinished(players);
            each((titles.len() == 1).then(alone), |alone| alone)
                + each(1..titles.len(), against_first)
                + subheading(charts_title).only(Page)
                + charts
                + self.length_and_seat_charts(players)
        };
        let first = anchored(anchor(players, 0), self.by_style(players, 0));
        heading(format!("Each rule set in detail, with {players} players")).except(Terminal)
            + body
            + folded(format!("Every figure of {}", titles[0]), first)
            + self.dead_ends(players)
    }

    /// Which rule sets can jam or freeze a player, with an example for each of the first few.
    fn dead_ends(&self, players: usize) -> Document {
        let of_variant = |(variant, Variant { rules, .. }): (usize, &Variant)| {
            let notes = dead_end_notes(&Game::new(rules.rules(), players).ok()?);
            (!notes.is_empty()).then(|| (self.title(players, variant), notes.join(" ")))
        };
        let mut found = self.variants.iter().enumerate().filter_map(of_variant);
        let first = found.by_ref().take(Comparison::MOST_IN_FULL);
        let mut lines = first.map(|(name, notes)| format!("{name}: {notes}")).collect_vec();
        let others = listed(found.map(|(name, _)| name), "and");
        lines.extend((!others.is_empty()).then(|| format!("It can also happen in {others}.")));
        let title = subheading(format!("Where {players} players can get stuck"));
        each((!lines.is_empty()).then_some(lines), |lines| title.clone() + list(lines) + gap())
    }

    fn alone(&self, players: usize) -> Document {
        let table = Columns::of(self.first_style(players, 0))
            .text("", |row| self.label(row.metric))
            .figure("value", |row| with_margin(row.metric, row.estimate))
            .finish();
        heading(format!("{}, {players} players", self.name(0))) + table + gap()
    }

    fn against_first(&self, players: usize, variant: usize) -> Document {
        let [first, this] = [0, variant].map(|index| &self.variants[index].rules);
        let title = format!("{} against {}", this.name(), first.name());
        let mut table = Columns::of(self.first_style(players, variant));
        table
            .text("", |row| self.label(row.metric))
            .figure(short(first.name(), "before"), |row| with_margin(row.metric, row.before))
            .figure(short(this.name(), "after"), |row| with_margin(row.metric, row.estimate))
            .figure("change", change)
            .figure("verdict", verdict);
        if let [_, second] = self.shown_styles()[..] {
            table.figure(&format!("change for {} players", kind_of_player(second)), |first| {
                let mut rows = self.rows(players, variant, first.metric).iter();
                rows.find(|row| row.bot == second).map(change).unwrap_or_default()
            });
        }
        let whose = self.whose_figures();
        let table = subheading(format!("Every figure{whose}")) + table.finish();
        let changes = list(describe_changes(first.rules(), this.rules(), &[players]));
        let details = self.by_style(players, variant);
        let sentences = list(self.sentences(players, variant));
        let card = heading(format!("{title}, {players} players")).only(Terminal)
            + subheading(title).except(Terminal)
            + sentences
            + (gap() + table).only(Terminal)
            + folded("How its rules differ", changes)
            + folded("Every figure and its change, by style of play", details);
        anchored(anchor(players, variant), styled("card", card)) + gap()
    }

    fn in_brief(&self, players: usize) -> Document {
        let figure =
            |metric: Metric| move |v| with_margin(metric, self.estimate(players, v, metric));
        let minutes = |&variant: &usize| {
            self.estimate(players, variant, Metric::MeanMinutes)
                .map_or(f64::INFINITY, |it| it.value)
        };
        let variants = (0..self.variants.len()).sorted_by(|a, b| minutes(a).total_cmp(&minutes(b)));
        let mut table = Columns::of(variants);
        table
            .text("rules", |variant| self.name(variant))
            .figure("minutes", figure(Metric::MeanMinutes))
            .figure("against the first", |variant| {
                let row = self.rows(players, variant, Metric::MeanMinutes).first();
                row.filter(|_| variant > 0).map(verdict).unwrap_or_default()
            });
        for (name, metric) in IN_BRIEF {
            if !self.rows(players, 0, metric).is_empty() {
                table.figure(name, figure(metric));
            }
        }
        let more = remark("The CSV and the report have every metric, with its change.");
        subheading(format!(
            "Every rule set of {players} players, the shortest first{}",
            self.whose_figures()
        )) + table.finish()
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
                0 => Phrase::term(&self.label(metric), &self.of_captures(metric.meaning())),
                _ => "".into(),
            })
            .text("bot", |(_, row)| &row.bot)
            .figure("games", |(_, row)| grouped(row.games))
            .figure("value", |(_, row)| with_interval(row.metric, row.estimate, false));
        if variant > 0 {
            table.figure("change", |(_, row)| {
                with_interval(row.metric, row.change, row.shift != Shift::Unclear)
            });
        }
        table.finish()
    }
}

fn change(row: &Measurement) -> String {
    signed(row.change.map_or(0.0, |it| it.value), with_margin(row.metric, row.change))
}

/// A name, unless it is too wide to head a column.
fn short<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    if name.chars().count() <= 16 { name } else { otherwise }
}

fn with_interval(metric: Metric, estimate: Option<Estimate>, is_bold: bool) -> Phrase {
    let figures = unit(metric).precise(estimate);
    let value = figures.value(estimate);
    let value = if is_bold { Phrase::strong(value) } else { value.into() };
    value.aside(estimate.and_then(|estimate| figures.interval(estimate)))
}
