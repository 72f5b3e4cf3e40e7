//! What a rule set changes, in sentences, and for which styles of play.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use itertools::Itertools;

use super::{Comparison, Measurement};
use crate::Metric;
use crate::metric::Headline;
use crate::text::listed;

impl Comparison {
    /// The findings on a rule set against the first.
    pub(super) fn findings(&self, players: usize, variant: usize) -> Vec<String> {
        let rows = |metric| self.rows(players, variant, metric);
        let changes = Metric::ALL.iter().flat_map(|&metric| rows(metric)).map(|row| row.change);
        if changes.flatten().all(|change| change.value == 0.0)
            && rows(Metric::MeanPops).iter().all(|row| row.change.is_some())
        {
            return vec!["No figure differs at all: the change never came into play.".to_owned()];
        }

        let (mut sentences, mut unclear) = (Vec::new(), Vec::new());
        for (metric, headline) in Metric::headlines() {
            let rows = rows(metric);
            match sentence(headline, rows) {
                Some(sentence) => sentences.push(sentence),
                None if rows.iter().any(is_worth_a_mention) => unclear.push(headline.subject),
                None => {}
            }
        }
        if !unclear.is_empty() {
            sentences.push(format!("No detectable difference in {}.", listed(unclear, "or")));
        }
        sentences
    }
}

/// That no game jams under either rule set goes without saying.
fn is_worth_a_mention(row: &Measurement) -> bool {
    row.change.is_some_and(|change| row.metric != Metric::Unfinished || change.value != 0.0)
}

fn sentence(headline: Headline, rows: &[Measurement]) -> Option<String> {
    let shown = rows.iter().find(|row| row.shift != Equal)?;
    let (before, after, metric) = (shown.before?.value, shown.estimate?.value, shown.metric);
    let relative = match metric {
        Metric::MeanMinutes => format!(" ({:+.1}%)", 100.0 * (after / before - 1.0)),
        _ => String::new(),
    };
    let claim = |shift| if shift == Less { headline.fall } else { headline.rise };
    let figures = format!(
        "{} {} instead of {}{relative}",
        metric.rounded(after),
        headline.measure,
        metric.rounded(before)
    );
    let bots = |shift: Ordering| {
        let bots = rows.iter().filter(|row| row.shift == shift).map(|row| &row.bot).collect_vec();
        (!bots.is_empty()).then(|| listed(bots, "and"))
    };
    let (opening, opposite) = (claim(shown.shift), shown.shift.reverse());
    Some(match (bots(opposite), bots(Equal)) {
        (None, None) if rows.len() == 1 => format!("{opening}: {figures}."),
        (None, None) => format!("{opening} with every style of play: {figures}."),
        (None, Some(others)) => format!(
            "{opening} with {}: {figures}. There is no detectable difference with {others}.",
            bots(shown.shift)?
        ),
        (Some(others), _) => format!(
            "{opening} with {}: {figures}. It depends on the style of play: {} with {others}.",
            bots(shown.shift)?,
            claim(opposite).to_lowercase()
        ),
    })
}

/// How the styles of play agree on a change, in a word or two.
pub(super) fn agreement(rows: &[Measurement]) -> String {
    let count = |shift| rows.iter().filter(|row| row.shift == shift).count();
    let (word, styles) = match (count(Less), count(Greater)) {
        (0, 0) => return "unclear".to_owned(),
        (styles, 0) => ("lower", styles),
        (0, styles) => ("higher", styles),
        _ => return "styles disagree".to_owned(),
    };
    match rows.len() {
        1 => word.to_owned(),
        all if styles == all => format!("{word}, all styles"),
        all => format!("{word}, {styles} of {all} styles"),
    }
}
