//! What a comparison comes to, in a few sentences and one picture.

use itertools::Itertools;
use trouble_lab::experiment::compare::{Comparison, Conclusions, Effect, Shift, Step};
use trouble_lab::metric::Metric;

use super::ComparisonView;
use super::effects::counts;
use crate::charts::{EffectBar, EffectChart};
use crate::document::Medium::Page;
use crate::document::{Columns, Document, Phrase, chart, each, gap, inset, note, paragraph};
use crate::document::{styled, subheading};
use crate::metric::{rounded, short_name};
use crate::people::kind_of_player;
use crate::text::{capitalised, listed, uncapitalised};

type Ranked = (Step, Vec<Effect>);

/// What designers look for.
const AIMS: [(&str, Metric, Shift); 4] = [
    ("For the shortest game", Metric::MeanMinutes, Shift::Lower),
    ("For the least waiting", Metric::LongestWaitTurns, Shift::Lower),
    ("For the most real choices", Metric::RealChoices, Shift::Higher),
    ("For the most skill", Metric::Skill, Shift::Higher),
];

impl ComparisonView<'_> {
    pub(super) fn answer(&self, conclusions: &Conclusions) -> Document {
        let Conclusions { players, ref ranking, ref idle, .. } = *conclusions;
        let lines = match ranking.len() < Comparison::MOST_IN_FULL {
            true => each(ranking, |it| self.finding(players, "", it, &self.largest(&it.1))),
            false => self.best_for_each_aim(players, ranking) + self.widest_split(players, ranking),
        };
        let idle =
            idle.iter().map(|it| format!("\u{201c}{}\u{201d}", self.step_title(players, it)));
        let idle = Some(listed(idle, "and")).filter(|all| !all.is_empty());
        styled("card", each(self.usual_length(players), paragraph) + lines)
            + gap()
            + self.ranking(players, ranking)
            + each(idle, |idle| note(format!("No game was changed by {idle}.")))
            + self.left_unfinished(players)
            + gap()
    }

    fn usual_length(&self, players: usize) -> Option<String> {
        let (styles, rows) = (self.shown_styles(), self.rows(players, 0, Metric::MeanMinutes));
        let lengths = rows.iter().filter(|row| styles.contains(&&*row.bot)).map(|row| {
            let whose =
                (styles.len() > 1).then(|| format!(" for {} players", kind_of_player(&row.bot)));
            let minutes = rounded(row.metric, row.estimate?.value);
            Some(format!("{minutes} minutes{}", whose.unwrap_or_default()))
        });
        let lengths: Vec<_> = lengths.collect::<Option<_>>()?;
        Some(format!("A game of {} takes {}.", self.name(0), listed(lengths, "and")))
    }

    /// The length, and the other metric that a step changes most. At a table, that is who wins.
    fn largest(&self, effects: &[Effect]) -> Vec<Metric> {
        let others = effects.iter().filter(|it| it.metric != Metric::MeanMinutes);
        let others = others.filter(|it| self.table.is_empty() || it.metric == Metric::Seat1Wins);
        let largest = others.max_by(|a, b| a.size().total_cmp(&b.size()));
        [Metric::MeanMinutes].into_iter().chain(largest.map(|it| it.metric)).collect()
    }

    /// A step after its `lead`, with what it does to these `metrics`.
    fn finding(&self, players: usize, lead: &str, ranked: &Ranked, metrics: &[Metric]) -> Document {
        let clauses = metrics.iter().filter_map(|&it| self.side_by_side(&ranked.1, it).in_words());
        let text = clauses.map(|clause| capitalised(&clause)).join(". ");
        let text = if text.is_empty() { "There is no clear change" } else { &text };
        let link = self.link(players, &ranked.0);
        inset(match lead {
            "" => link + format!(": {}.", uncapitalised(text)),
            _ => Phrase::strong(format!("{lead}:")) + " " + link + format!(". {text}."),
        })
    }

    /// A step counts for what it does in the shown style that gains less, and only if its games end.
    fn best_for_each_aim(&self, players: usize, ranking: &[Ranked]) -> Document {
        each(AIMS, |(aim, metric, shift)| {
            let gain = |(_, effects): &Ranked| {
                let shown = self.side_by_side(effects, metric).shown;
                let gain =
                    |it: &&Effect| if it.shift == shift { it.change.value.abs() } else { 0.0 };
                shown.iter().map(gain).reduce(f64::min).unwrap_or(0.0)
            };
            let sound = ranking.iter().filter(|it| !self.leaves_unfinished(players, &it.0));
            let best = sound.filter(|it| gain(it) > 0.0).max_by(|a, b| gain(a).total_cmp(&gain(b)));
            each(best, |best| self.finding(players, aim, best, &[metric]))
        })
    }

    /// The effect on which the two styles that are shown differ most, if they differ on any.
    fn widest_split(&self, players: usize, ranking: &[Ranked]) -> Document {
        let cases = ranking.iter().cartesian_product(metrics_of(ranking));
        let splits = cases.filter_map(|(ranked, metric)| {
            let [one, other] = self.side_by_side(&ranked.1, metric).shown[..] else { return None };
            let gap = (one.change.value - other.change.value).abs() / one.level.max(other.level);
            one.differs_from(other).then_some((gap, ranked, metric))
        });
        each(splits.max_by(|a, b| a.0.total_cmp(&b.0)), |(_, ranked, metric)| {
            self.finding(players, "Where it matters most who plays", ranked, &[metric])
        })
    }

    /// Every step with its effects: as a picture on a page, and elsewhere as a table.
    fn ranking(&self, players: usize, ranking: &[Ranked]) -> Document {
        let (metrics, styles) = (metrics_of(ranking), self.shown_styles());
        if metrics.is_empty() {
            return Document::default();
        }
        let bars = |effects: &[Effect], metric| {
            let cell = self.side_by_side(effects, metric);
            let bar = |(place, (effect, figure)): (usize, (&&Effect, String))| EffectBar {
                series: styles.iter().position(|&it| it == effect.bot).unwrap_or(styles.len()),
                change: (effect.shift != Shift::Unclear).then_some(effect.change),
                level: effect.level,
                text: figure + if place == 0 { cell.star() } else { "" },
            };
            cell.shown.iter().zip(cell.figures()).enumerate().map(bar).collect()
        };
        let row = |(step, effects): &Ranked| {
            (self.link(players, step), metrics.iter().map(|&it| bars(effects, it)).collect())
        };
        let picture = EffectChart {
            legend: styles.iter().map(|it| format!("{} players", kind_of_player(it))).collect(),
            columns: metrics.iter().map(|&it| (capitalised(short_name(it)), counts(it))).collect(),
            rows: ranking.iter().map(row).collect(),
        };
        let mut table = Columns::of(ranking);
        table.text("change", |(step, _)| self.link(players, step));
        for &metric in &metrics {
            table.figure(short_name(metric), |(_, effects)| {
                let cell = self.side_by_side(effects, metric);
                cell.figures().join(" / ") + cell.star()
            });
        }
        let order = if ranking.len() > 1 { ", from the one that alters the game most" } else { "" };
        subheading(format!("What each change does{order}"))
            + chart(picture)
            + (table.finish() + note(self.key_to_table())).except(Page)
            + note(self.key_to_ranking(ranking, &metrics))
    }

    fn key_to_table(&self) -> String {
        let units = "Length changes in per cent, the wait in turns, and the rest in points. \
                     The report has their intervals.";
        match self.shown_styles().into_iter().map(kind_of_player).collect_tuple() {
            Some((one, other)) => format!("A pair is for {one} players / {other} ones. {units}"),
            None => units.to_owned(),
        }
    }

    fn key_to_ranking(&self, ranking: &[Ranked], metrics: &[Metric]) -> String {
        let (shown, mut cells) = (self.shown_styles(), ranking.iter().cartesian_product(metrics));
        let others = self.styles().into_iter().filter(|it| !shown.contains(it)).map(kind_of_player);
        let star =
            format!("A * is where {} players get something quite different.", listed(others, "or"));
        let sentences = [
            (
                ranking.len() > 1,
                "The ranking is by the sum of a row's effects, each as a share of what it changes \
                 and as a mean over all styles of play.",
            ),
            (self.varied.len() > 1, "Each effect is a mean over the other settings of the sweep."),
            (true, "A dash, or a figure in brackets, is a change that cannot be told from none."),
            (cells.any(|(it, &metric)| self.side_by_side(&it.1, metric).has_dissent), &star),
        ];
        sentences.iter().filter(|it| it.0).map(|it| it.1).join(" ")
    }

    /// Which rule sets left games unfinished, and how many.
    pub(super) fn left_unfinished(&self, players: usize) -> Document {
        let told = |variant| {
            let share = rounded(Metric::Unfinished, self.unfinished(players, variant)?);
            Some(format!("\u{201c}{}\u{201d} (up to {share})", self.title(players, variant)))
        };
        let mut all = (0..self.variants.len()).filter_map(told).collect_vec();
        if let Some(more @ 2..) = all.len().checked_sub(Comparison::MOST_IN_FULL) {
            all.splice(Comparison::MOST_IN_FULL.., [format!("{more} other rule sets")]);
        }
        each((!all.is_empty()).then(|| listed(all, "and")), |all| {
            let rest = format!(" under {all}. The figures are those of the games that ended.");
            paragraph(Phrase::strong("Some games never ended") + rest)
        })
    }
}

/// The metrics that were measured for any step.
fn metrics_of(ranking: &[Ranked]) -> Vec<Metric> {
    ranking.iter().flat_map(|(_, effects)| effects).map(|it| it.metric).unique().collect()
}
