//! The files of a tournament: one statement gives each its rows, its columns and their order.
//!
//! Every row also begins with `rules` and `players`, which name its division.

use super::NotableFor;
use super::fields::{Bot, Context, Luckless, Seed, Share, Stored};
use crate::Cell;
use crate::Metric;
use crate::explanation::Kind;
use crate::sheet::Line;
use crate::stats::Estimate;

pub(super) trait FileRow: Sized {
    const FILE: &str;
    const COLUMNS: &[&[&str]];

    /// What sorts the rows of a division. No two have the same.
    fn key(&self) -> impl Ord + use<Self>;

    fn cells(&self, context: &Context) -> Vec<Cell>;

    fn read(line: Line, context: &Context) -> Result<Self, String>;

    /// Drops the digits that saving would.
    fn round(&mut self);
}

macro_rules! rows {
    ($(
        $(#[$doc:meta])*
        $name:ident in $file:literal by ($($key:ident),+) {
            $($(#[$field_doc:meta])* $field:ident: $kind:ty = $($column:literal)+,)+
        }
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub(super) struct $name { $($(#[$field_doc])* pub(super) $field: $kind,)+ }

        impl FileRow for $name {
            const FILE: &str = $file;
            const COLUMNS: &[&[&str]] = &[$(&[$($column),+]),+];

            fn key(&self) -> impl Ord + use<> {
                ($(self.$key,)+)
            }

            fn cells(&self, context: &Context) -> Vec<Cell> {
                [$(self.$field.cells(context)),+].concat()
            }

            fn read(line: Line, context: &Context) -> Result<Self, String> {
                Ok(Self { $($field: Stored::read(line, &[$($column),+], context)?,)+ })
            }

            fn round(&mut self) {
                $(Stored::round(&mut self.$field);)+
            }
        }
    )+};
}

rows! {
    /// A bot's wins, from any of its seats, in the games that it sat in.
    WinRate in "win-rates.csv" by (bot) {
        bot: Bot = "bot",
        games: u64 = "games",
        wins: u64 = "wins",
        rate: Share = "win_rate" "ci_low" "ci_high",
        /// The rate that it would have if all bots were equal.
        fair_share: f64 = "fair_share",
        unfinished: u64 = "unfinished",
        mean_pops: Option<Estimate> = "mean_pops" "mean_pops_low" "mean_pops_high",
        seed: Seed = "seed",
        adjusted: Luckless<Share> = "adjusted_rate" "adjusted_rate_low" "adjusted_rate_high",
    }

    Rating in "ratings.csv" by (bot) {
        bot: Bot = "bot",
        elo: Option<Estimate> = "elo" "ci_low" "ci_high",
    }

    /// The games that two bots both sat in and one of them won.
    Pair in "crosstable.csv" by (bot, opponent) {
        bot: Bot = "bot",
        opponent: Bot = "opponent",
        wins: u64 = "wins",
        losses: u64 = "losses",
        share: Share = "share" "ci_low" "ci_high",
        fair_share: f64 = "fair_share",
        /// Whether `share` is above `fair_share`, allowing for the number of pairs.
        beats: bool = "beats",
        lead: Option<Estimate> = "elo_lead" "elo_lead_low" "elo_lead_high",
        /// Of `lead`.
        p_value: f64 = "p_value",
        /// The bot's adjusted rate over its fair share, less the same for the opponent.
        adjusted_lead: Luckless<Option<Estimate>> = "adjusted_lead" "adjusted_lead_low" "adjusted_lead_high",
        adjusted_p_value: Luckless<f64> = "adjusted_p_value",
    }

    /// The wins from one seat, of a bot or of whoever sat there.
    SeatRate in "seats.csv" by (bot, seat) {
        bot: Option<Bot> = "bot",
        seat: u64 = "seat",
        games: u64 = "games",
        wins: u64 = "wins",
        rate: Share = "win_rate" "ci_low" "ci_high",
        /// The seat's term in the ratings, where no bot is named.
        elo: Option<Estimate> = "seat_elo" "seat_elo_low" "seat_elo_high",
    }

    /// An entrant of one match-up, as the main job would give it.
    MatchRate in "matchups.csv" by (matchup, entrant) {
        matchup: u64 = "matchup",
        entrant: u64 = "entrant",
        bot: Bot = "bot",
        games: u64 = "games",
        wins: u64 = "wins",
        rate: Share = "win_rate" "ci_low" "ci_high",
        /// Kept as text, since a spreadsheet may have rounded it.
        seed: String = "seed",
        adjusted: Luckless<Share> = "adjusted_rate" "adjusted_rate_low" "adjusted_rate_high",
    }

    Measure in "metrics.csv" by (bot, metric) {
        bot: Option<Bot> = "bot",
        metric: Metric = "metric",
        value: Option<Estimate> = "value" "ci_low" "ci_high",
    }

    /// The finished games of some lengths that a bot sat in.
    Lengths in "lengths.csv" by (bot, from) {
        bot: Bot = "bot",
        from: u64 = "pops_from",
        to: u64 = "pops_to",
        games: u64 = "games",
    }

    Captures in "captures.csv" by (space) {
        space: u64 = "space",
        rate: Option<Estimate> = "captures_per_game" "ci_low" "ci_high",
    }

    NotableGame in "notable-games.csv" by (reason) {
        reason: NotableFor = "reason",
        /// Its pops, captures or changes of lead.
        count: u64 = "count",
        command: String = "command",
    }

    /// A pop of a notable game, in notation.
    NotablePop in "notable-pops.csv" by (reason, number) {
        reason: NotableFor = "reason",
        number: u64 = "number",
        bot: String = "bot",
        pop: String = "pop",
        option: String = "option",
    }

    /// What a bot's choices gave away, in the games that were reviewed.
    Loss in "why.csv" by (bot, kind) {
        bot: Bot = "bot",
        kind: Option<Kind> = "kind",
        decisions: u64 = "decisions",
        points: Option<Estimate> = "points_lost" "points_lost_low" "points_lost_high",
        games: u64 = "games",
    }
}

impl Pair {
    /// The fair share in words, unless it is a half. It is not where one bot has more seats.
    pub(super) fn uneven_share(&self) -> Option<String> {
        Some(format!("fair {:.1}%", 100.0 * self.fair_share)).filter(|it| it != "fair 50.0%")
    }
}
