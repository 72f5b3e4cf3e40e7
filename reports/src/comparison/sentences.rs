//! What a rule set changes, in sentences, and for which styles of play.

use itertools::Itertools;
use trouble_lab::experiment::compare::Measurement;
use trouble_lab::experiment::compare::Shift::{Lower, Unclear};
use trouble_lab::metric::Metric;

use super::ComparisonView;
use crate::metric::{Headline, headlines, rounded};
use crate::people::kind_of_player;
use crate::text::listed;

impl ComparisonView<'_> {
    /// What a rule set changes from the first.
    pub(super) fn sentences(&self, players: usize, variant: usize) -> Vec<String> {
        let rows = |metric| self.rows(players, variant, metric);
        let changes = Metric::ALL.iter().flat_map(|&metric| rows(metric)).map(|row| row.change);
        if changes.flatten().all(|change| change.value == 0.0)
            && rows(Metric::MeanPops).iter().all(|row| row.change.is_some())
        {
            return vec!["No figure differs at all: the change never came into play.".to_owned()];
        }

        let shares = self.table.iter().zip(Metric::SEAT_WINS).enumerate();
        let shares = shares.filter_map(|(seat, (bot, wins))| {
            let row = rows(wins).first().filter(|row| is_visible(row))?;
            let [before, after] = figures(row)?;
            Some(format!("In seat {}, {bot} wins {after} instead of {before}.", seat + 1))
        });
        let (mut sentences, mut slight, mut unclear) = (shares.collect_vec(), vec![], vec![]);
        for (metric, headline) in headlines() {
            let rows = rows(metric);
            match sentence(headline, rows) {
                Some(sentence) => sentences.push(self.of_captures(&sentence)),
                None if rows.iter().any(|row| row.shift != Unclear) => {
                    slight.push(headline.subject)
                }
                None if rows.iter().any(is_worth_a_mention) => unclear.push(headline.subject),
                None => {}
            }
        }
        for (amount, subjects) in [("Hardly any", slight), ("No detectable", unclear)] {
            if !subjects.is_empty() {
                sentences.push(format!("{amount} difference in {}.", listed(subjects, "or")));
            }
        }
        sentences
    }
}

/// That no game jams under either rule set goes without saying.
fn is_worth_a_mention(row: &Measurement) -> bool {
    row.change.is_some_and(|change| row.metric != Metric::Unfinished || change.value != 0.0)
}

/// The figure before and after, as a sentence gives them.
fn figures(row: &Measurement) -> Option<[String; 2]> {
    Some([row.before?, row.estimate?].map(|it| rounded(row.metric, it.value)))
}

/// Whether a change is clear, and large enough to show in those figures.
fn is_visible(row: &Measurement) -> bool {
    row.shift != Unclear && figures(row).is_some_and(|[before, after]| before != after)
}

/// The largest change in any style of play, and then that of each style that differs from it.
fn sentence(headline: Headline, rows: &[Measurement]) -> Option<String> {
    let effects = rows.iter().filter_map(|row| Some((row, row.effect()?))).collect_vec();
    let visible = effects.iter().filter(|(row, _)| is_visible(row));
    let (shown, largest) =
        visible.max_by(|a, b| a.1.change.value.abs().total_cmp(&b.1.change.value.abs()))?;
    let claim = if shown.shift == Lower { headline.fall } else { headline.rise };
    let change = before_and_after(shown, &format!(" {}", headline.measure))?;
    if rows.len() == 1 {
        return Some(format!("{claim}: {change}."));
    }
    let others = effects.iter().filter(|(_, effect)| effect.differs_from(largest));
    let others = others.map(|(row, _)| {
        let change = before_and_after(row, "").unwrap_or("much as before".to_owned());
        format!("{change} for {} ones", kind_of_player(&row.bot))
    });
    let others = Some(listed(others, "and")).filter(|all| !all.is_empty());
    let others = others.map(|all| format!(" But it is {all}.")).unwrap_or_default();
    let has_opposite = rows.iter().any(|row| is_visible(row) && row.shift != shown.shift);
    let most = if has_opposite { "" } else { ", most of all" };
    Some(format!("{claim}{most} for {} players: {change}.{others}", kind_of_player(&shown.bot)))
}

/// As in `4.2 turns instead of 16.8`, unless there is no change to see.
fn before_and_after(row: &Measurement, measure: &str) -> Option<String> {
    let [before, after] = figures(row).filter(|_| is_visible(row))?;
    let relative = match row.metric {
        Metric::MeanMinutes => format!(" ({:+.1}%)", 100.0 * row.effect()?.change.value),
        _ => String::new(),
    };
    Some(format!("{after}{measure} instead of {before}{relative}"))
}
