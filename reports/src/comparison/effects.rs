//! The effects of a step, with two styles of play side by side: as figures, and in words.

use trouble_lab::experiment::compare::{Effect, Shift};
use trouble_lab::metric::Metric;

use super::ComparisonView;
use crate::metric::{label, unit};
use crate::people::kind_of_player;

/// The effects of one step on one metric.
pub(super) struct SideBySide<'a> {
    /// Those of the styles that are shown, or of the one bot that measures the metric.
    pub(super) shown: Vec<&'a Effect>,
    /// Whether some other style differs from each of those.
    pub(super) has_dissent: bool,
}

impl ComparisonView<'_> {
    pub(super) fn side_by_side<'e>(&self, effects: &'e [Effect], metric: Metric) -> SideBySide<'e> {
        let styles = self.shown_styles();
        let all = effects.iter().filter(|effect| effect.metric == metric);
        let (shown, others): (Vec<_>, Vec<_>) =
            all.partition(|it| metric.is_of_first_bot() || styles.contains(&&*it.bot));
        let has_dissent = others.iter().any(|other| shown.iter().all(|it| it.differs_from(other)));
        SideBySide { shown, has_dissent }
    }
}

impl SideBySide<'_> {
    pub(super) fn star(&self) -> &'static str {
        if self.has_dissent { "*" } else { "" }
    }

    /// Each change with its sign. One that is not clear is in brackets beside one that is, and
    /// otherwise a dash.
    pub(super) fn figures(&self) -> Vec<String> {
        let has_clear = self.shown.iter().any(|it| it.shift != Shift::Unclear);
        let figure = |effect: &&Effect| {
            let size = size(effect.metric, effect.change.value);
            let sign = if effect.change.value < 0.0 { "-" } else { "+" };
            let figure = if size == "0.0" { size } else { format!("{sign}{size}") };
            match effect.shift {
                Shift::Unclear if has_clear => format!("({figure})"),
                Shift::Unclear => "\u{2013}".to_owned(),
                _ => figure,
            }
        };
        self.shown.iter().map(figure).collect()
    }

    /// As in `games are 110% longer for eager players, and 3.0% longer for good ones`.
    pub(super) fn in_words(&self) -> Option<String> {
        let (clear, unclear): (Vec<&Effect>, Vec<&Effect>) =
            self.shown.iter().partition(|it| it.shift != Shift::Unclear);
        let first = clear.first()?;
        let [subject, amount] = words(first.metric, first.change.value);
        let (kind, other) = (kind_of_player(&first.bot), clear.get(1).or(unclear.first()));
        let Some(other) = other else { return Some(format!("{subject} {amount}")) };
        let ([_, theirs], whose) =
            (words(other.metric, other.change.value), kind_of_player(&other.bot));
        let rest = match other.shift {
            Shift::Unclear => format!("players, with no clear change for {whose} ones"),
            _ if theirs == amount => format!("and {whose} players alike"),
            _ => format!("players, and {theirs} for {whose} ones"),
        };
        Some(format!("{subject} {amount} for {kind} {rest}"))
    }
}

/// What the figure of a metric counts.
pub(super) fn counts(metric: Metric) -> &'static str {
    match metric {
        Metric::MeanMinutes => "per cent",
        Metric::LongestWaitTurns => "turns",
        Metric::RealChoices | Metric::IdlePops => "pops in 100",
        _ => "wins in 100",
    }
}

/// The two halves of a clause, as in `games are` and `12% shorter`.
pub(super) fn words(metric: Metric, change: f64) -> [String; 2] {
    let (subject, fall, rise) = match metric {
        Metric::MeanMinutes => ("games are", "% shorter", "% longer"),
        Metric::LongestWaitTurns => ("the longest wait is", " turns shorter", " turns longer"),
        Metric::RealChoices => {
            ("a real choice comes on", " fewer pops in 100", " more pops in 100")
        }
        Metric::IdlePops => ("nothing moves on", " fewer pops in 100", " more pops in 100"),
        Metric::Skill => {
            ("a good player among beginners wins", " fewer games in 100", " more games in 100")
        }
        Metric::Seat1Wins => ("the first player wins", " fewer games in 100", " more games in 100"),
        _ => (label(metric), " lower", " higher"),
    };
    [subject.to_owned(), size(metric, change) + if change < 0.0 { fall } else { rise }]
}

fn size(metric: Metric, change: f64) -> String {
    let scale = if metric == Metric::MeanMinutes { 100.0 } else { unit(metric).scale().0 };
    let size = scale * change.abs();
    format!("{size:.*}", usize::from(size < 9.95))
}
