//! Each metric's words and figures, as people read them.

use trouble_lab::metric::Metric::{self, *};
use trouble_lab::stats::Estimate;

use crate::text::Unit;

/// How sentences speak of a change in a metric.
#[derive(Clone, Copy)]
pub(crate) struct Headline {
    pub(crate) subject: &'static str,
    pub(crate) fall: &'static str,
    pub(crate) rise: &'static str,
    /// What follows a figure of it.
    pub(crate) measure: &'static str,
}

/// The metrics that sentences and charts speak of.
pub(crate) fn headlines() -> impl Iterator<Item = (Metric, Headline)> {
    #[rustfmt::skip]
    let all = [
        (MeanMinutes, "length", "Games are shorter", "Games are longer", "minutes"),
        (SeatGap, "fairness", "Seats are more even", "Seats are less even", "from best to worst"),
        (Skill, "skill", "Skill counts for less", "Skill counts for more", "above a fair share"),
        (RealChoices, "choices", "Real choices are rarer", "Real choices are commoner", "of pops"),
        (IdlePops, "idle pops", "Fewer pops change nothing", "More pops change nothing", "of pops"),
        (LongestWaitTurns, "waiting", "The longest wait is shorter", "The longest wait is longer", "turns"),
        (CapturesSuffered, "captures", "Fewer pegs are sent home", "More pegs are sent home", "a player"),
        (LeadChanges, "lead changes", "The lead changes less", "The lead changes more", "times a game"),
        (Comebacks, "comebacks", "Comebacks are rarer", "Comebacks are commoner", "of games"),
        (Unfinished, "unfinished games", "Fewer games go unfinished", "More games go unfinished", "of games"),
    ];
    all.into_iter()
        .map(|(it, subject, fall, rise, measure)| (it, Headline { subject, fall, rise, measure }))
}

pub(crate) fn label(metric: Metric) -> &'static str {
    match metric {
        MeanPops => "Mean pops",
        MedianPops => "Median pops",
        P90Pops => "90th percentile, pops",
        MeanMinutes => "Mean minutes",
        MedianMinutes => "Median minutes",
        P90Minutes => "90th percentile, minutes",
        P95Minutes => "95th percentile, minutes",
        Seat1Wins => "Seat 1 wins",
        Seat2Wins => "Seat 2 wins",
        Seat3Wins => "Seat 3 wins",
        Seat4Wins => "Seat 4 wins",
        SeatGap => "Gap between seats",
        Skill => "Skill",
        BeginnerWins => "A beginner's wins among good players",
        RealChoices => "Pops with a real choice",
        NoMoves => "Pops with no option but to stay",
        IdlePops => "Pops that change nothing",
        LongestWait => "Longest wait at home, in pops",
        LongestWaitTurns => "Longest wait at home, in turns",
        CapturesMade => "Captures made",
        CapturesSuffered => "Captures suffered",
        ShieldShare => "Time with the shield",
        StuckAtHome => "Pops stuck at home",
        LeadChanges => "Lead changes",
        Comebacks => "Wins from last at half-time",
        Unfinished => "Unfinished games",
        // Whoever shows one of these says whose it is.
        _ => metric.of_seat().map_or(metric.name(), |(_, shared)| label(shared)),
    }
}

/// What a narrow column or a sentence calls it.
pub(crate) fn short_name(metric: Metric) -> &'static str {
    match metric {
        MeanMinutes => "length",
        Seat1Wins => "seat 1 wins",
        Skill => "skill",
        RealChoices => "real choices",
        IdlePops => "idle pops",
        LongestWaitTurns => "longest wait",
        _ => label(metric),
    }
}

pub(crate) fn unit(metric: Metric) -> Unit {
    if metric.is_share() { Unit::Percent } else { Unit::Plain }
}

/// As in `14.93 ±0.02`, with the wider side of a lopsided interval.
pub(crate) fn with_margin(metric: Metric, estimate: Option<Estimate>) -> String {
    let Some(estimate @ Estimate { value, interval, .. }) = estimate else { return "-".to_owned() };
    let figures = unit(metric).precise([estimate]);
    let margin = interval.map(|(low, high)| figures.show((high - value).max(value - low)));
    let margin = margin.map(|margin| format!(" ±{}", margin.trim_end_matches('%')));
    figures.show(value) + &margin.unwrap_or_default()
}

/// For a sentence: one decimal, or more for a figure that would vanish.
pub(crate) fn rounded(metric: Metric, figure: f64) -> String {
    let (scale, sign) = unit(metric).scale();
    let figure = scale * figure;
    let decimals = if figure == 0.0 { 0.0 } else { -figure.abs().log10().floor() };
    format!("{figure:.*}{sign}", decimals.clamp(1.0, 6.0) as usize)
}
