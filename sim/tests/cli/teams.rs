//! Partners, and rules for one seat, in every command that takes a list of players.

use itertools::Itertools;

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

const TEAMS: &str = "--rules classic --set teams=true --set pegs=2 --seed 5";

fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

fn wins(rows: &[Row]) -> Vec<f64> {
    rows.iter().map(|row| number(row, "wins")).collect()
}

#[test]
fn two_bots_are_two_teams_and_a_win_counts_for_both_partners() {
    let sandbox = Sandbox::new();
    let job = |bots: &str| format!("--bots {bots} {TEAMS} --games 4001");
    let rows = sandbox.rows(&job("greedy,random"));
    assert_eq!(rows, sandbox.rows(&job("greedy,random,greedy,random")));
    let won = wins(&rows)[0];
    assert_eq!(wins(&rows), [won, 4001.0 - won, won, 4001.0 - won]);
    let text = sandbox.stdout(&job("greedy,random"));
    assert!(text.contains("greedy + greedy (#1 and #3) beats random + random (#2"), "{text}");
    sandbox.refuses(&job("greedy,random,random"), "`teams` needs four players");
}

#[test]
fn unequal_partners_stay_partners_in_every_seat() {
    let sandbox = Sandbox::new();
    let job = format!("--bots greedy,random,random,random {TEAMS} --games 8000");
    let (all, seats) = (sandbox.rows(&job), sandbox.rows(&format!("{job} --by seat")));
    assert!(column(&seats, "games").iter().all(|&games| games == "2000"), "{seats:?}");
    let by_seat = wins(&seats);
    assert_eq!(by_seat.chunks(4).map(|it| it.iter().sum::<f64>()).collect_vec(), wins(&all));
    for seat in 0..4 {
        assert_eq!(by_seat[seat], by_seat[8 + (seat + 2) % 4]);
    }
    assert!(number(&all[2], "ci_low") > 0.5, "{all:?}");
}

#[test]
fn equal_teams_split_every_block_of_dice() {
    let job = format!("--bots greedy,greedy,random,random {TEAMS} --games 4000");
    let text = Sandbox::new().stdout(&job);
    assert!(text.contains("No detectable difference between the teams."), "{text}");
}

#[test]
fn a_test_is_between_teams_and_takes_four_players_unless_told_otherwise() {
    let sandbox = Sandbox::new();
    let row = &sandbox.rows(&format!("test greedy random {TEAMS}"))[0];
    assert_eq!((&row["verdict"][..], &row["players"][..]), ("stronger", "4"));
    let same = format!("--bots greedy,random {TEAMS} --games {}", row["games"]);
    assert_eq!(sandbox.rows(&same)[0]["wins"], row["wins"]);

    let text = unwrapped(&sandbox.stdout(&format!("test greedy greedy {TEAMS}")));
    assert!(text.contains("is not stronger") && text.contains("fair share is 50.0"), "{text}");
    sandbox.refuses(&format!("test greedy random {TEAMS} --players 2"), "needs four players");
    let row = &sandbox.rows("test greedy random --set seat3.tries=3")[0];
    assert_eq!(row["players"], "3");
}

#[test]
fn a_tournament_has_each_bot_play_as_a_team() {
    let sandbox = Sandbox::new();
    let bots = "greedy,random,random";
    let text = sandbox.stdout(&format!(
        "tournament --bots {bots} {TEAMS} --games 4000 --why-judge expert --out t"
    ));
    assert!(
        text.contains("greedy is the strongest bot.") && text.contains("team of two"),
        "{text}"
    );
    let file = |name: &str| parse_csv(&sandbox.read(&format!("t/{name}.csv")));
    assert_eq!(column(&file("win-rates"), "fair_share"), ["0.5"; 3]);
    assert_eq!(column(&file("win-rates"), "games"), ["8000"; 3]);
    assert_eq!(column(&file("win-rates"), "unfinished"), ["0"; 3]);

    let alone = sandbox.rows(&format!("--bots greedy,random {TEAMS} --games 4000"));
    assert_eq!(wins(&file("matchups")[..4]), wins(&alone));
    let pair = &file("crosstable")[0];
    assert_eq!((&pair["wins"], &pair["losses"]), (&alone[0]["wins"], &alone[1]["wins"]));
    let share = number(pair, "share");
    let elo = 400.0 * (share / (1.0 - share)).log10();
    assert!((number(pair, "elo_lead") - elo).abs() < 15.0, "{pair:?}");

    let first = wins(&file("seats"))[0];
    assert_eq!(wins(&file("seats")[..4]), [first, 12_000.0 - first, first, 12_000.0 - first]);
    let longest = &file("notable-games")[0];
    let replayed = sandbox.rows(longest["command"].strip_prefix("sim ").unwrap());
    assert_eq!(replayed.len().to_string(), longest["count"]);
}

#[test]
fn an_export_has_both_partners_win_the_games_of_the_main_job() {
    let sandbox = Sandbox::new();
    let job = format!("--bots greedy,random,shield-hoarder,random {TEAMS} --games 40");
    let rows = parse_csv(&sandbox.stdout(&format!("export {job} --forced --out -")));
    let won = |bot: &str| {
        let rows = rows.iter().filter(|row| row["bot"] == bot && row["won"] == "1");
        rows.map(|row| &row["game"]).dedup().collect_vec()
    };
    assert_eq!(won("greedy"), won("shield-hoarder"));
    assert_eq!(won("greedy").len() as f64, wins(&sandbox.rows(&job))[0]);
}

#[test]
fn a_rule_for_one_seat_keeps_the_bots_in_their_seats() {
    let sandbox = Sandbox::new();
    let job = "--bots random,greedy --rules classic --set seat1.pegs_to_win=1 --games 500 --seed 1";
    assert_eq!(sandbox.rows(job), sandbox.rows(&format!("{job} --fixed-seats")));
    assert_ne!(sandbox.rows(job), sandbox.rows(&format!("{job} --rotate-seats")));
    assert!(sandbox.stdout(job).contains("random in seat 1 beats greedy in seat 2."));
}
