//! What a rule set changes, in sentences, and for which styles of play.

use itertools::Itertools;
use trouble_lab::experiment::compare::Measurement;
use trouble_lab::experiment::compare::Shift::{self, Lower, Unclear};
use trouble_lab::metric::Metric;

use super::{ComparisonView, verdict};
use crate::metric::{Headline, headlines, rounded};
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
            let row = rows(wins).first().filter(|row| row.shift != Unclear)?;
            let [before, after] = [row.before?, row.estimate?].map(|it| rounded(wins, it.value));
            Some(format!("In seat {}, {bot} wins {after} instead of {before}.", seat + 1))
        });
        let (mut sentences, mut unclear) = (shares.collect_vec(), Vec::new());
        for (metric, headline) in headlines() {
            let rows = rows(metric);
            match sentence(headline, rows) {
                Some(sentence) => sentences.push(self.of_captures(&sentence)),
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
    let shown = rows.iter().find(|row| row.shift != Unclear)?;
    let claim = |shift| if shift == Lower { headline.fall } else { headline.rise };
    let figures = before_and_after(headline, shown)?;
    let of_row =
        |row: &Measurement| Some(format!("{} with {}", before_and_after(headline, row)?, row.bot));
    let sizes =
        rows.iter().filter(|row| row.differs_in_size(shown)).filter_map(of_row).collect_vec();
    let (alike, but) = match sizes.is_empty() {
        true => (" alike", String::new()),
        false => ("", format!(", but {}", listed(sizes, "and"))),
    };
    let bots = |shift: Shift| {
        let bots = rows.iter().filter(|row| row.shift == shift).map(|row| &row.bot).collect_vec();
        (!bots.is_empty()).then(|| listed(bots, "and"))
    };
    let (opening, opposite) = (claim(shown.shift), shown.shift.opposite());
    let is_alone = rows.iter().filter(|row| row.shift == shown.shift).count() == 1;
    let whose = if is_alone { String::new() } else { format!(" with {}{but}", shown.bot) };
    let (alike, rest) = match (bots(opposite), bots(Unclear)) {
        (None, None) if rows.len() == 1 => return Some(format!("{opening}: {figures}.")),
        (None, None) => (alike, String::new()),
        (None, Some(others)) => ("", format!(" There is no detectable difference with {others}.")),
        (Some(others), _) => {
            let claim = claim(opposite).to_lowercase();
            ("", format!(" It depends on the style of play: {claim} with {others}."))
        }
    };
    Some(format!("{opening} with {}{alike}: {figures}{whose}.{rest}", bots(shown.shift)?))
}

fn before_and_after(headline: Headline, row: &Measurement) -> Option<String> {
    let (before, after, metric) = (row.before?.value, row.estimate?.value, row.metric);
    let relative = match metric {
        Metric::MeanMinutes => format!(" ({:+.1}%)", 100.0 * (after / before - 1.0)),
        _ => String::new(),
    };
    let [before, after] = [before, after].map(|it| rounded(metric, it));
    Some(format!("{after} {} instead of {before}{relative}", headline.measure))
}

/// What the other styles of play make of the first one's verdict.
pub(super) fn agreement(rows: &[Measurement]) -> String {
    let size = |row: &Measurement| row.change.map(|change| change.value.abs());
    let dissent = rows.iter().filter_map(|row| {
        let word = match row.shift == rows[0].shift {
            false => verdict(row),
            true if !row.differs_in_size(&rows[0]) => return None,
            true if size(row) < size(&rows[0]) => "weaker".to_owned(),
            true => "stronger".to_owned(),
        };
        Some(format!("{word} with {}", row.bot))
    });
    match dissent.collect_vec() {
        _ if rows.len() == 1 => String::new(),
        dissent if dissent.is_empty() => "the same".to_owned(),
        dissent if dissent.len() > 1 => format!("{} of {} differ", dissent.len(), rows.len() - 1),
        dissent => dissent.concat(),
    }
}
