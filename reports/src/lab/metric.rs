//! The metrics, and their words.

use crate::charts::Unit;
use crate::stats::Estimate;
use crate::text::Figures;

macro_rules! metrics {
    ($($metric:ident = $name:literal, $unit:ident, $label:literal, $meaning:literal;)+) => {
        /// One thing that can be measured of a rule set.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Metric { $(#[doc = $meaning] $metric,)+ }

        impl Metric {
            pub(super) const ALL: &[Self] = &[$(Self::$metric),+];

            /// Its name in CSV and JSON.
            pub fn name(self) -> &'static str {
                match self { $(Self::$metric => $name,)+ }
            }

            pub(super) fn label(self) -> &'static str {
                match self { $(Self::$metric => $label,)+ }
            }

            pub(super) fn meaning(self) -> &'static str {
                match self { $(Self::$metric => $meaning,)+ }
            }

            pub(super) fn unit(self) -> Unit {
                match self { $(Self::$metric => Unit::$unit,)+ }
            }
        }
    };
}

metrics! {
    MeanPops = "mean_pops", Plain, "Mean pops",
        "All players' pops in a game, on average.";
    MedianPops = "median_pops", Plain, "Median pops",
        "Half of the games take fewer pops.";
    P90Pops = "p90_pops", Plain, "90th percentile, pops",
        "Nine games in ten take fewer pops.";
    MeanMinutes = "mean_minutes", Plain, "Mean minutes",
        "The length of a game, on average.";
    MedianMinutes = "median_minutes", Plain, "Median minutes",
        "Half of the games are over sooner.";
    P90Minutes = "p90_minutes", Plain, "90th percentile, minutes",
        "Nine games in ten are over sooner.";
    Seat1Wins = "seat_1_wins", Percent, "Seat 1 wins",
        "The share of games won by the player who pops first.";
    Seat2Wins = "seat_2_wins", Percent, "Seat 2 wins",
        "The share won by the second player.";
    Seat3Wins = "seat_3_wins", Percent, "Seat 3 wins",
        "The share won by the third player.";
    Seat4Wins = "seat_4_wins", Percent, "Seat 4 wins",
        "The share won by the fourth player.";
    SeatGap = "seat_gap", Percent, "Gap between seats",
        "The best seat's share of wins less the worst seat's.";
    Skill = "skill", Percent, "Skill",
        "A strong bot's share of wins against random players, less its fair share.";
    RealChoices = "real_choices", Percent, "Pops with a real choice",
        "The share of pops whose options do not all lead to the same position.";
    NoMoves = "no_moves", Percent, "Pops with no move",
        "The share of pops on which the player can only stay.";
    LongestWait = "longest_wait", Plain, "Longest wait at home",
        "The most pops in a row that one player of a game spends with no peg on the track.";
    CapturesSuffered = "captures_suffered", Plain, "Captures suffered",
        "How often in a game one player's pegs are sent home.";
    LeadChanges = "lead_changes", Plain, "Lead changes",
        "How often in a game the lead passes to another player.";
    Comebacks = "comebacks", Percent, "Wins from last at half-time",
        "How often the player who is last after half of the pops goes on to win.";
    Unfinished = "unfinished", Percent, "Unfinished games",
        "The share of games that reach the cap on pops.";
}

/// A metric that findings speak of.
pub(super) struct Headline {
    pub(super) metric: Metric,
    pub(super) subject: &'static str,
    pub(super) fall: &'static str,
    pub(super) rise: &'static str,
    /// What follows a figure of it in a sentence.
    pub(super) measure: &'static str,
}

macro_rules! headlines {
    ($($metric:ident: $subject:literal, $fall:literal, $rise:literal, $measure:literal;)+) => {
        pub(super) const HEADLINES: &[Headline] = &[$(Headline {
            metric: Metric::$metric, subject: $subject, fall: $fall, rise: $rise, measure: $measure,
        }),+];
    };
}

headlines! {
    MeanMinutes: "length", "Games are shorter", "Games are longer", "minutes";
    SeatGap: "fairness", "Seats are more even", "Seats are less even", "from best to worst";
    Skill: "skill", "Skill counts for less", "Skill counts for more", "above a fair share";
    RealChoices: "choices", "Real choices are rarer", "Real choices are commoner", "of pops";
    NoMoves: "idle pops", "Fewer pops have no move", "More pops have no move", "of pops";
    LongestWait: "waiting", "The longest wait is shorter", "The longest wait is longer", "pops";
    CapturesSuffered: "captures", "Fewer pegs are sent home", "More pegs are sent home", "a player";
    LeadChanges: "lead changes", "The lead changes less", "The lead changes more", "times a game";
    Comebacks: "comebacks", "Comebacks are rarer", "Comebacks are commoner", "of games";
    Unfinished: "unfinished games", "Fewer games go unfinished", "More games go unfinished", "of games";
}

impl Metric {
    pub(super) const SEAT_WINS: [Self; 4] =
        [Self::Seat1Wins, Self::Seat2Wins, Self::Seat3Wins, Self::Seat4Wins];

    /// With the decimals that the intervals of `estimates` call for.
    pub(super) fn figures(self, estimates: impl IntoIterator<Item = Estimate>) -> Figures {
        match self.unit() {
            Unit::Percent => Figures::percent(estimates),
            Unit::Plain => Figures::plain(estimates),
        }
    }

    /// As in `14.93 ±0.02`, with the wider side of a lopsided interval.
    pub(super) fn with_margin(self, estimate: Option<Estimate>) -> String {
        let Some(estimate @ Estimate { value, interval }) = estimate else { return "-".to_owned() };
        let figures = self.figures([estimate]);
        let margin = interval.map(|(low, high)| figures.show((high - value).max(value - low)));
        let margin = margin.map(|margin| format!(" ±{}", margin.trim_end_matches('%')));
        figures.show(value) + &margin.unwrap_or_default()
    }

    /// The same to one decimal, with the margin rounded up: as in `14.9 ±0.1`.
    pub(super) fn roughly(self, estimate: Option<Estimate>) -> String {
        let Some(Estimate { value, interval }) = estimate else { return "-".to_owned() };
        let (scale, sign) = self.unit().scale();
        let tenths = interval.map(|(low, high)| 10.0 * scale * (high - value).max(value - low));
        let margin = tenths.map(|tenths| format!(" ±{:.1}", tenths.ceil() / 10.0));
        format!("{:.1}{sign}{}", scale * value, margin.unwrap_or_default())
    }

    /// For a sentence: one decimal, or more for a figure that would vanish.
    pub(super) fn rounded(self, figure: f64) -> String {
        let (scale, sign) = self.unit().scale();
        let figure = scale * figure;
        let decimals = if figure == 0.0 { 0.0 } else { -figure.abs().log10().floor() };
        format!("{figure:.*}{sign}", decimals.clamp(1.0, 6.0) as usize)
    }
}
