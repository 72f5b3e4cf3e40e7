//! Every metric, stated once: its name, its meaning, and how it is estimated.
//!
//! A new one needs a row here, a label in the reports, and the engine's scorecard to hold what it
//! counts. Files that were saved before it existed read as not having measured it.

use super::Source::*;
use super::{Length, Source, metrics};

metrics! {
    MeanPops = "mean_pops", "All players' pops in a game, on average.", Pops(Length::Mean);
    MedianPops = "median_pops", "Half of the games take fewer pops.",
        Pops(Length::Percentile(0.5));
    P90Pops = "p90_pops", "Nine games in ten take fewer pops.", Pops(Length::Percentile(0.9));
    MeanMinutes = "mean_minutes", "The length of a game, on average.", Minutes(Length::Mean);
    MedianMinutes = "median_minutes", "Half of the games are over sooner.",
        Minutes(Length::Percentile(0.5));
    P90Minutes = "p90_minutes", "Nine games in ten are over sooner.",
        Minutes(Length::Percentile(0.9));
    P95Minutes = "p95_minutes", "Nineteen games in twenty are over sooner.",
        Minutes(Length::Percentile(0.95));

    Seat1Wins = "seat_1_wins", "The share of games won by the player who pops first.", SeatWins(0);
    Seat2Wins = "seat_2_wins", "The share won by the second player.", SeatWins(1);
    Seat3Wins = "seat_3_wins", "The share won by the third player.", SeatWins(2);
    Seat4Wins = "seat_4_wins", "The share won by the fourth player.", SeatWins(3);
    SeatGap = "seat_gap", "The best seat's share of wins less the worst seat's.", WidestGap;
    Skill = "skill", "A strong bot's share of wins against random players, less its fair share.",
        FirstBotLead;
    BeginnerWins = "beginner_wins", "The share of games that a random player wins among good players.",
        FirstBotWins;

    RealChoices = "real_choices", "The share of pops whose options do not all lead to the same position.",
        Share(|_, _, own| [own.real_choices, own.pops]);
    NoMoves = "no_moves", "The share of pops on which the player can only stay. Taking the shield is a move.",
        Share(|_, _, own| [own.no_moves, own.pops]);
    IdlePops = "idle_pops", "The share of pops that leave the player's pegs, and who holds the shield, as they were.",
        Share(|_, _, own| [own.idle_pops, own.pops]);
    LongestWait = "longest_wait", "The most pops in a row that one player of a game spends with no peg on the track.",
        Mean(|game, _| game.longest_wait);
    LongestWaitTurns = "longest_wait_turns", "The most turns in a row that one player of a game spends with no peg on the track.",
        Mean(|game, _| game.longest_wait_turns);
    CapturesMade = "captures_made", "How often in a game one player sends a peg home.",
        Mean(|_, own| own.captures_made);
    CapturesSuffered = "captures_suffered", "How often in a game one player's pegs are sent home.",
        Mean(|_, own| own.captures_suffered);
    ShieldShare = "shield_share", "The share of a game's pops for which one player holds the shield.",
        Share(|game, _, own| [own.shielded_pops, game.outcome.pops]);
    StuckAtHome = "pops_stuck_at_home", "One player's pops in a game that begin and end with no peg on the track.",
        Mean(|_, own| own.stuck_at_home);
    LeadChanges = "lead_changes", "How often in a game the lead passes to another player.",
        Mean(|game, _| game.lead_changes);
    Comebacks = "comebacks", "How often the player who is last after half of the pops goes on to win.",
        Share(|game, seat, _| {
            let was_last = game.last_at_half_time == Some(seat);
            [was_last && game.outcome.winners.contains(seat), was_last].map(u32::from)
        });
    Unfinished = "unfinished", "The share of games that reach the cap on pops.", Capped;

    Seat1Choices = "seat_1_real_choices", "The share of player 1's pops with a real choice.", OfSeat(0, Metric::RealChoices);
    Seat2Choices = "seat_2_real_choices", "The share of player 2's pops with a real choice.", OfSeat(1, Metric::RealChoices);
    Seat3Choices = "seat_3_real_choices", "The share of player 3's pops with a real choice.", OfSeat(2, Metric::RealChoices);
    Seat4Choices = "seat_4_real_choices", "The share of player 4's pops with a real choice.", OfSeat(3, Metric::RealChoices);
    Seat1Idle = "seat_1_idle_pops", "The share of player 1's pops that change nothing.", OfSeat(0, Metric::IdlePops);
    Seat2Idle = "seat_2_idle_pops", "The share of player 2's pops that change nothing.", OfSeat(1, Metric::IdlePops);
    Seat3Idle = "seat_3_idle_pops", "The share of player 3's pops that change nothing.", OfSeat(2, Metric::IdlePops);
    Seat4Idle = "seat_4_idle_pops", "The share of player 4's pops that change nothing.", OfSeat(3, Metric::IdlePops);
    Seat1Wait = "seat_1_longest_wait_turns", "Player 1's most turns in a row with no peg on the track.", OfSeat(0, Metric::LongestWaitTurns);
    Seat2Wait = "seat_2_longest_wait_turns", "Player 2's most turns in a row with no peg on the track.", OfSeat(1, Metric::LongestWaitTurns);
    Seat3Wait = "seat_3_longest_wait_turns", "Player 3's most turns in a row with no peg on the track.", OfSeat(2, Metric::LongestWaitTurns);
    Seat4Wait = "seat_4_longest_wait_turns", "Player 4's most turns in a row with no peg on the track.", OfSeat(3, Metric::LongestWaitTurns);
    Seat1Captures = "seat_1_captures_suffered", "How often in a game player 1's pegs are sent home.", OfSeat(0, Metric::CapturesSuffered);
    Seat2Captures = "seat_2_captures_suffered", "How often in a game player 2's pegs are sent home.", OfSeat(1, Metric::CapturesSuffered);
    Seat3Captures = "seat_3_captures_suffered", "How often in a game player 3's pegs are sent home.", OfSeat(2, Metric::CapturesSuffered);
    Seat4Captures = "seat_4_captures_suffered", "How often in a game player 4's pegs are sent home.", OfSeat(3, Metric::CapturesSuffered);
}

impl Metric {
    /// Those that a tournament gives of each bot, in the order of its file. Its scorecards are
    /// [brief](trouble_engine::Detail::Brief).
    pub const OF_BOTS: &[Self] = &[
        Self::MeanPops,
        Self::MedianPops,
        Self::P90Pops,
        Self::CapturesMade,
        Self::CapturesSuffered,
        Self::ShieldShare,
        Self::StuckAtHome,
        Self::SeatGap,
    ];

    /// Each seat's wins, in the order of play.
    pub const SEAT_WINS: [Self; 4] =
        [Self::Seat1Wins, Self::Seat2Wins, Self::Seat3Wins, Self::Seat4Wins];

    /// The metrics of a table that are also given for each seat, with the first seat's. The other
    /// seats' follow that one.
    pub(super) const BY_SEAT: [(Self, Self); 4] = [
        (Self::RealChoices, Self::Seat1Choices),
        (Self::IdlePops, Self::Seat1Idle),
        (Self::LongestWaitTurns, Self::Seat1Wait),
        (Self::CapturesSuffered, Self::Seat1Captures),
    ];

    /// Those that comparisons and tunings give.
    pub fn of_rules() -> impl Iterator<Item = Self> + Clone {
        const OF_BOTS_ONLY: [Metric; 3] =
            [Metric::CapturesMade, Metric::ShieldShare, Metric::StuckAtHome];
        Self::ALL.iter().copied().filter(|metric| !OF_BOTS_ONLY.contains(metric))
    }
}
