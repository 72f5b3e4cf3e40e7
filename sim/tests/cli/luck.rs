//! `--luck-adjusted`, and a gauntlet on the same dice.

use crate::external::puppet;
use crate::support::{Row, Sandbox, number, parse_csv, unwrapped};

fn width(row: &Row, prefix: &str) -> f64 {
    number(row, &format!("{prefix}_high")) - number(row, &format!("{prefix}_low"))
}

#[test]
fn it_is_worth_many_times_the_games_and_changes_none_of_them() {
    let sandbox = Sandbox::new();
    for (rival, least) in [("greedy", [10.0, 4.0]), ("expectimax:depth=0", [70.0; 2])] {
        let line = format!("--bots expectimax,{rival} --games 3000 --seed 1");
        let (plain, rows) = (sandbox.rows(&line), sandbox.rows(&format!("{line} --luck-adjusted")));
        assert!(
            plain
                .iter()
                .zip(&rows)
                .all(|(plain, row)| plain.iter().all(|(name, it)| row[name] == *it))
        );
        for (row, least) in rows.iter().step_by(2).zip(least) {
            assert!((width(row, "ci") / width(row, "adjusted_rate")).powi(2) > least, "{row:?}");
        }
    }
}

#[test]
fn a_program_gets_the_same_figures_on_any_threads_and_backend() {
    let (sandbox, bot) = puppet("random");
    let line = format!(
        "--bots mine,greedy,random --rules classic --games 200 --by seat --seed 1 --luck-adjusted {bot}"
    );
    let rows = sandbox.rows(&line);
    assert_eq!(rows, sandbox.rows(&format!("{line} --threads 3 --backend scalar")));
    assert!(rows.iter().all(|row| width(row, "adjusted_rate") < width(row, "ci")), "{rows:?}");
}

#[test]
fn a_gauntlet_on_the_same_dice_tells_near_equals_apart_and_can_be_drawn_again() {
    let sandbox = Sandbox::new();
    let gauntlet = "tournament --gauntlet greedy --bots casual:slips=0,casual:slips=0.04";
    let lead = |flags: &str, column: &str| {
        sandbox.stdout(&format!(
            "{gauntlet} --rules classic --no-explain --games 4000 --seed 1 {flags} --out a --overwrite"
        ));
        let rows = parse_csv(&sandbox.read("a/crosstable.csv"));
        let is_between = |row: &&Row| row["bot"] == "casual:slips=0" && row["opponent"] != "greedy";
        width(rows.iter().find(is_between).unwrap(), column)
    };
    assert!(lead("--same-dice", "elo_lead") < 0.7 * lead("", "elo_lead"));
    assert!(lead("--same-dice --luck-adjusted", "adjusted_lead") < 0.006);
    let report = sandbox.read("a/report.html");
    assert!(
        report
            .replace("<wbr>", "")
            .contains("With the luck taken out, casual:slips=0 leads casual:slips=0.04 by")
    );
    sandbox.stdout("report a --out again");
    assert_eq!(sandbox.read("again/report.html"), report);
}

#[test]
fn a_test_that_cannot_tell_suggests_it() {
    let (_, notes) =
        Sandbox::new().ends_with(0, "test greedy thumb --margin 0.001 --games 100 --seed 1");
    assert!(unwrapped(&notes).contains("add --luck-adjusted"), "{notes}");
}

#[test]
fn bad_input_is_refused_with_the_mend() {
    let sandbox = Sandbox::new();
    let line = "--bots greedy,random --games 10";
    sandbox.refuses(&format!("{line} --luck-adjusted --judge greedy"), "`greedy` gives no chances");
    sandbox.refuses(&format!("{line} --judge expectimax"), "--luck-adjusted");
    sandbox.refuses(
        &format!("tournament {line} --gauntlet thumb --same-dice"),
        "at least 1,000 games",
    );
}
