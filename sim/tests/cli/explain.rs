//! `sim explain`, and a tournament's "why it wins".

use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

fn lost(row: &Row) -> f64 {
    number(row, "points_lost")
}

#[test]
fn the_kinds_add_up_and_little_is_left_to_the_choice_of_a_peg() {
    let line = "explain greedy --judge expectimax --rules classic,2024 --games 2000 --seed 1";
    let rows = Sandbox::new().rows(line);
    let of = |kind: &str| rows.iter().find(|row| row["kind"] == kind).unwrap();
    assert!((10.5..12.0).contains(&lost(&rows[0])) && lost(of("advance")) < 2.5, "{rows:?}");
    for kind in ["flee", "chase", "clear_start"] {
        assert!(number(of(kind), "bot_rate") < number(of(kind), "judge_rate"), "{kind}");
    }
    assert!(number(of("expose"), "bot_rate") > number(of("expose"), "judge_rate"));
    for rows in rows.chunk_by(|a, b| a["rules"] == b["rules"]) {
        for column in ["points_lost", "decisions"] {
            let parts: f64 = rows[1..].iter().map(|row| number(row, column)).sum();
            assert!((number(&rows[0], column) - parts).abs() < 1e-6, "{column}");
        }
    }
    let captures = rows.iter().find(|row| row["kind"] == "capture").unwrap();
    assert_eq!(number(captures, "bot_rate"), 1.0);
    assert!(rows.iter().any(|row| row["kind"] == "backward"));
}

#[test]
fn by_a_solved_table_the_points_lost_are_the_games_lost_to_perfect_play() {
    let sandbox = Sandbox::new();
    sandbox.stdout("solve --set pegs=2 --out two.table");
    let (rules, perfect) = ("--rules classic --set pegs=2 --seed 1", "perfect:table=two.table");
    let all = &sandbox.rows(&format!(
        "explain random --against {perfect} --table two.table {rules} --games 4000"
    ))[0];
    let line =
        format!("--bots random,{perfect} {rules} --games 4000 --luck-adjusted --judge {perfect}");
    let rate = number(&sandbox.rows(&line)[0], "adjusted_rate");
    assert!((lost(all) - 100.0 * (0.5 - rate)).abs() < 0.01, "{all:?} {rate}");
    let text = sandbox.stdout(&format!("explain {perfect} --table two.table {rules} --games 100"));
    assert!(text.contains("finds no fault"), "{text}");
}

#[test]
fn a_page_has_a_board_for_each_kind_and_the_worth_of_each_advantage_on_any_threads() {
    let sandbox = Sandbox::new();
    let line = "explain random --against expert --players 3 --rules 2024 --games 600 --seed 1";
    let text = unwrapped(&sandbox.stdout(&format!("{line} --out a.html")));
    for words in ["holding the shield", "going first", "player 1 begins with 1 peg on their start"]
    {
        assert!(text.contains(words), "{text}");
    }
    sandbox.stdout(&format!("{line} --threads 3 --backend scalar --out b.html"));
    assert_eq!(sandbox.read("a.html"), sandbox.read("b.html"));
    let page = sandbox.read("a.html");
    for (words, times) in [("aria-label=\"The position", 22), ("Better:", 11), ("Why:", 11)] {
        assert_eq!(page.matches(words).count(), times, "{words}");
    }
    assert!(text.starts_with("A point is") && text.contains("Red pops "), "{text}");
    assert!(!text.contains("h,h") && !text.contains("only after the next pop"), "{text}");
}

#[test]
fn every_mistake_is_a_row_that_a_replay_shows_and_they_add_up_to_their_kinds() {
    let sandbox = Sandbox::new();
    let line = "explain greedy --against random --judge expectimax --games 301 --seed 1";
    let mistakes = sandbox.rows(&format!("{line} --mistakes"));
    for kind in sandbox.rows(line) {
        let rows = mistakes.iter().filter(|it| kind["kind"] == "all" || it["kind"] == kind["kind"]);
        assert!((rows.map(lost).sum::<f64>() / 301.0 - lost(&kind)).abs() < 1e-6, "{kind:?}");
    }
    assert!(mistakes.is_sorted_by_key(|row| [number(row, "game"), number(row, "number")]));
    let last = mistakes.last().unwrap();
    let pops =
        sandbox.rows(&format!("replay --bots greedy,random --seed 1 --game {}", last["game"]));
    let at = number(last, "number") as usize - 1;
    assert_eq!(
        [&pops[at - 1]["result"], &pops[at]["option"]],
        [&last["position"], &last["option"]]
    );

    for shard in [1, 2] {
        sandbox.stdout(&format!("{line} --mistakes --shard {shard}/2 --state {shard}.state"));
    }
    assert_eq!(sandbox.rows("merge 1.state 2.state"), mistakes);
    sandbox.refuses("explain greedy --mistakes --games 1M", "300,000");
}

#[test]
fn a_tournament_says_why_its_best_bot_wins() {
    let sandbox = Sandbox::new();
    let line = "tournament --bots expectimax,greedy --rules classic --games 4000 --seed 1";
    let text = unwrapped(&sandbox.stdout(&format!("{line} --out a")));
    for words in ["Why expectimax wins: it gives away", "It clears the start more often", " Elo ("]
    {
        assert!(text.contains(words), "{text}");
    }
    assert!(text.starts_with("A point is") && !text.contains("Elo points"), "{text}");
    sandbox.stdout(&format!("{line} --why-judge expectimax --out c"));
    let rows = parse_csv(&sandbox.read("c/why.csv"));
    let all = rows.iter().find(|row| row["bot"] == "greedy").unwrap();
    let explain = format!("explain greedy --judge expectimax --games {} --seed 1", all["games"]);
    assert_eq!(all["points_lost"], sandbox.rows(&explain)[0]["points_lost"]);
    sandbox.stdout(&format!("{line} --no-explain --out b"));
    assert!(!sandbox.read("b/report.html").contains("Why it wins"));
}

fn is_true(total: f64, gap: f64) -> bool {
    (total - gap).abs() <= (gap / 5.0).max(0.5)
}

/// The wins in 100 of the first of some `bots`, in games that no review has seen.
fn wins(sandbox: &Sandbox, bots: &[&str], flags: &str) -> f64 {
    let line = format!("--bots {} {flags} --games 240k --seed 2", bots.join(","));
    100.0 * number(&sandbox.rows(&line)[0], "win_rate")
}

#[test]
fn the_total_is_what_the_exact_reply_wins_more_in_an_explanation_and_in_a_tournament() {
    let (sandbox, rules) = (Sandbox::new(), "--rules 2024 --set pegs=1");
    sandbox.stdout(&format!("solve {rules} --against random --out reply.table"));
    let [reply, greedy] =
        ["perfect:table=reply.table", "greedy"].map(|bot| wins(&sandbox, &[bot, "random"], rules));
    let line = format!("explain greedy --against random {rules} --games 4000 --seed 1");
    let all = &sandbox.rows(&line)[0];
    assert_eq!(all["judge"], "the best reply to random");
    for column in ["points_lost", "gap"] {
        assert!(is_true(number(all, column), reply - greedy), "{all:?} {reply} {greedy}");
    }
    sandbox
        .stdout(&format!("tournament --bots greedy,random {rules} --games 20k --seed 1 --out t"));
    let all = &parse_csv(&sandbox.read("t/why.csv"))[0];
    assert!(is_true(lost(all), reply - greedy), "{all:?} {reply} {greedy}");
}

#[test]
fn in_a_tournament_the_totals_differ_as_the_wins_against_a_weak_bot_do() {
    let sandbox = Sandbox::new();
    let line = "tournament --bots expectimax,random --rules classic --games 1000 --seed 1 --out t";
    sandbox.stdout(line);
    let rows = parse_csv(&sandbox.read("t/why.csv"));
    let total = |bot| rows.iter().find(|row| row["bot"] == bot).unwrap();
    assert_eq!(total("expectimax")["points_lost"].parse().unwrap_or(0.0), 0.0);
    let gap = wins(&sandbox, &["expectimax", "random"], "--rules classic") - 50.0;
    assert!(is_true(lost(total("random")), gap), "{rows:?} {gap}");
}

#[test]
fn shards_learn_the_same_judge_and_their_scaled_mistakes_add_up() {
    let sandbox = Sandbox::new();
    let line = "explain random --against greedy --set pegs=2 --set track=12 --games 300 --seed 1";
    for shard in [1, 2] {
        sandbox.stdout(&format!("{line} --mistakes --shard {shard}/2 --state {shard}.state"));
    }
    let listed: f64 = sandbox.rows("merge 1.state 2.state").iter().map(lost).sum();
    assert!((listed / 300.0 - lost(&sandbox.rows(line)[0])).abs() < 1e-3, "{listed}");
}

#[test]
fn among_four_good_players_the_total_is_what_the_bot_falls_short_of_a_fair_share() {
    let sandbox = Sandbox::new();
    let line = "--bots greedy,expectimax,expectimax,expectimax --rules classic --luck-adjusted";
    let played = &sandbox.rows(&format!("{line} --games 8000 --seed 2"))[0];
    let gap = 25.0 - 100.0 * number(played, "adjusted_rate");
    let all = &sandbox.rows("explain greedy --players 4 --games 4000 --seed 1")[0];
    assert!(is_true(lost(all), gap), "{all:?} {gap}");
}

/// The gap is measured apart from the command, with a reply from another seed.
#[test]
#[ignore = "a survey, which takes three minutes"]
fn the_total_is_the_real_gap_against_weak_and_strong_opponents() {
    let (sandbox, mut misses) = (Sandbox::new(), 0);
    for (rules, players, against, bots) in [
        ("2024", 2, "random", &["greedy", "expectimax"][..]),
        ("classic", 2, "greedy", &["adult", "expectimax"]),
        ("2024", 2, "expectimax", &["greedy"]),
        ("classic", 4, "random", &["greedy"]),
        ("2024", 4, "greedy", &["adult"]),
        ("classic", 4, "expectimax", &["greedy"]),
    ] {
        let game = format!("--rules {rules} --players {players} --against {against}");
        let wins = |bot| {
            let bots = [vec![bot], vec![against; players - 1]].concat();
            wins(&sandbox, &bots, &format!("--rules {rules}"))
        };
        let best = if against == "expectimax" {
            100.0 / players as f64
        } else {
            sandbox.stdout(&format!("train {game} --pops 3M --seed 3 --out reply.weights"));
            wins("expectimax:depth=0:eval=reply.weights")
        };
        for bot in bots {
            let total = lost(&sandbox.rows(&format!("explain {bot} {game} --seed 1"))[0]);
            let gap = best - wins(bot);
            println!("{bot} {game}: {total:.2} for {gap:.2}");
            misses += usize::from(!is_true(total, gap));
        }
    }
    assert_eq!(misses, 0);
}

#[test]
fn under_a_handicap_it_says_that_the_bot_took_every_seat() {
    let line = "explain greedy --games 40 --seed 1";
    let says = |line: &str| unwrapped(&Sandbox::new().stdout(line)).contains("every seat in turn");
    assert!(says(&format!("{line} --set opening=h,h,0,f4/h,h,h,h")) && !says(line));
}

#[test]
fn a_bot_with_no_choices_and_a_judge_with_no_chances_are_told_of() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.stdout("explain greedy --set pegs=1 --games 10").contains("never had a choice")
    );
    sandbox.refuses("explain greedy --judge thumb", "--judge: `thumb` gives no chances");
}
