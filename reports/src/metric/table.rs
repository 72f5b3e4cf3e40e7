//! Every metric, stated once: its name, its words, and how it is estimated.
//!
//! A new one needs only a row here, and the engine's [`Scorecard`](trouble_engine::Scorecard) to
//! hold what it counts. Files that were saved before it existed read as not having measured it.

use super::Source::*;
use super::{Facts, Length, metrics};

metrics! {
    MeanPops, "All players' pops in a game, on average." =>
        Facts::new("mean_pops", "Mean pops", Pops(Length::Mean));
    MedianPops, "Half of the games take fewer pops." =>
        Facts::new("median_pops", "Median pops", Pops(Length::Percentile(0.5)));
    P90Pops, "Nine games in ten take fewer pops." =>
        Facts::new("p90_pops", "90th percentile, pops", Pops(Length::Percentile(0.9)));
    MeanMinutes, "The length of a game, on average." =>
        Facts::new("mean_minutes", "Mean minutes", Minutes(Length::Mean))
            .headline("length", "Games are shorter", "Games are longer", "minutes");
    MedianMinutes, "Half of the games are over sooner." =>
        Facts::new("median_minutes", "Median minutes", Minutes(Length::Percentile(0.5)));
    P90Minutes, "Nine games in ten are over sooner." =>
        Facts::new("p90_minutes", "90th percentile, minutes", Minutes(Length::Percentile(0.9)));

    Seat1Wins, "The share of games won by the player who pops first." =>
        Facts::new("seat_1_wins", "Seat 1 wins", SeatWins(0));
    Seat2Wins, "The share won by the second player." =>
        Facts::new("seat_2_wins", "Seat 2 wins", SeatWins(1));
    Seat3Wins, "The share won by the third player." =>
        Facts::new("seat_3_wins", "Seat 3 wins", SeatWins(2));
    Seat4Wins, "The share won by the fourth player." =>
        Facts::new("seat_4_wins", "Seat 4 wins", SeatWins(3));
    SeatGap, "The best seat's share of wins less the worst seat's." =>
        Facts::new("seat_gap", "Gap between seats", WidestGap)
            .headline("fairness", "Seats are more even", "Seats are less even", "from best to worst");
    Skill, "A strong bot's share of wins against random players, less its fair share." =>
        Facts::new("skill", "Skill", FirstBotLead)
            .headline("skill", "Skill counts for less", "Skill counts for more", "above a fair share");
    BeginnerWins, "The share of games that a random player wins among good players." =>
        Facts::new("beginner_wins", "A beginner's wins among good players", FirstBotWins);

    RealChoices, "The share of pops whose options do not all lead to the same position." =>
        Facts::new("real_choices", "Pops with a real choice", Share(|_, _, own| [own.real_choices, own.pops]))
            .headline("choices", "Real choices are rarer", "Real choices are commoner", "of pops");
    NoMoves, "The share of pops on which the player can only stay. Taking the shield is a move." =>
        Facts::new("no_moves", "Pops with no option but to stay", Share(|_, _, own| [own.no_moves, own.pops]));
    IdlePops, "The share of pops that leave the player's pegs, and who holds the shield, as they were." =>
        Facts::new("idle_pops", "Pops that change nothing", Share(|_, _, own| [own.idle_pops, own.pops]))
            .headline("idle pops", "Fewer pops change nothing", "More pops change nothing", "of pops");
    LongestWait, "The most pops in a row that one player of a game spends with no peg on the track." =>
        Facts::new("longest_wait", "Longest wait at home, in pops", Mean(|game, _| game.longest_wait));
    LongestWaitTurns, "The most turns in a row that one player of a game spends with no peg on the track." =>
        Facts::new("longest_wait_turns", "Longest wait at home, in turns", Mean(|game, _| game.longest_wait_turns))
            .headline("waiting", "The longest wait is shorter", "The longest wait is longer", "turns");
    CapturesMade, "How often in a game one player sends a peg home." =>
        Facts::new("captures_made", "Captures made", Mean(|_, own| own.captures_made))
            .of_bots_only();
    CapturesSuffered, "How often in a game one player's pegs are sent home." =>
        Facts::new("captures_suffered", "Captures suffered", Mean(|_, own| own.captures_suffered))
            .headline("captures", "Fewer pegs are sent home", "More pegs are sent home", "a player");
    ShieldShare, "The share of a game's pops for which one player holds the shield." =>
        Facts::new("shield_share", "Time with the shield", Share(|game, _, own| [own.shielded_pops, game.outcome.pops]))
            .of_bots_only();
    StuckAtHome, "One player's pops in a game that begin and end with no peg on the track." =>
        Facts::new("pops_stuck_at_home", "Pops stuck at home", Mean(|_, own| own.stuck_at_home))
            .of_bots_only();
    LeadChanges, "How often in a game the lead passes to another player." =>
        Facts::new("lead_changes", "Lead changes", Mean(|game, _| game.lead_changes))
            .headline("lead changes", "The lead changes less", "The lead changes more", "times a game");
    Comebacks, "How often the player who is last after half of the pops goes on to win." =>
        Facts::new("comebacks", "Wins from last at half-time", Share(|game, seat, _| {
            let was_last = game.last_at_half_time == Some(seat);
            [was_last && game.outcome.winner == Some(seat), was_last].map(u32::from)
        }))
        .headline("comebacks", "Comebacks are rarer", "Comebacks are commoner", "of games");
    Unfinished, "The share of games that reach the cap on pops." =>
        Facts::new("unfinished", "Unfinished games", Capped)
            .headline("unfinished games", "Fewer games go unfinished", "More games go unfinished", "of games");
}

impl Metric {
    /// Those that a tournament gives of each bot, in the order of its file. Its scorecards are
    /// [brief](trouble_engine::Detail::Brief).
    pub(crate) const OF_BOTS: &[Self] = &[
        Self::MeanPops,
        Self::MedianPops,
        Self::P90Pops,
        Self::CapturesMade,
        Self::CapturesSuffered,
        Self::ShieldShare,
        Self::StuckAtHome,
        Self::SeatGap,
    ];

    pub(crate) const SEAT_WINS: [Self; 4] =
        [Self::Seat1Wins, Self::Seat2Wins, Self::Seat3Wins, Self::Seat4Wins];
}
