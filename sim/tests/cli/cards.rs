//! The cards of `sim tune`, as a family reads them.

use crate::support::{Sandbox, number, unwrapped};

const QUICK: &str = "--max-changes 0 --games 3000 --seed 1 --out out";

/// The text that a tuning prints, and the first card of its page.
fn card(sandbox: &Sandbox, flags: &str) -> (String, String) {
    let text = unwrapped(&sandbox.stdout(&format!("tune {flags} {QUICK}")));
    let page = sandbox.read("out/report.html").replace("<wbr>", "");
    (text, page.split("class=\"card sheet\"").nth(1).unwrap().to_owned())
}

#[test]
fn each_player_has_a_name_a_place_in_the_picture_and_a_line_of_their_own() {
    let rules = "--set seat1.entry_rolls=1,6 --set opening=h,h,h,0/h,h,h,h";
    let flags = format!("--table random,greedy --names 'Zoë,<Dad>' {rules} --minutes 9");
    let (text, card) = card(&Sandbox::new(), &flags);
    let line = "Zoë (Red), first to pop: Begins with 1 peg on their start. Also comes out on a 1.";
    assert!(
        text.contains(line) && text.contains("<Dad> (Yellow), second to pop: No special"),
        "{text}"
    );
    let picture = card.split_once("</svg>").unwrap().0;
    assert!(
        picture.contains(">Zoë<") && picture.contains(">&lt;Dad&gt;<") && !card.contains("<Dad")
    );
    assert_eq!(picture.matches("class=\"peg\"").count(), 8);
    assert!(picture.contains("class=\"yellow\"") && !card.contains("layer 1 ("), "{card}");
}

#[test]
fn players_with_no_names_go_by_their_roles_and_colours_by_the_seating() {
    let (text, _) = card(&Sandbox::new(), "--table small-child,adult,adult --minutes 18");
    for player in ["Small child (Red)", "Adult 1 (Blue)", "Adult 2 (Yellow)"] {
        assert!(text.contains(player), "{text}");
    }
    let flags = "--table child,adult --set two_player_seats=adjacent --minutes 9";
    assert!(card(&Sandbox::new(), flags).0.contains("Adult (Blue)"));
}

#[test]
fn a_card_says_what_another_reading_of_the_box_would_make_of_it() {
    let (sandbox, flags) = (Sandbox::new(), "--players 4 --no-strong --minutes 11");
    let (text, long) = card(&sandbox, &format!("{flags} --rules 2024"));
    let run = "--bots greedy,greedy,greedy,greedy --rules out/best.toml --games 3000 --seed 2";
    let played = &sandbox.rows(&format!("{run} --set backward_past_start=forbidden"))[0];
    let told = text.split_once("forbids that, a game takes ").expect(&text).1;
    let told: f64 = told.split(' ').next().unwrap().parse().unwrap();
    assert!((told - number(played, "mean_pops") / 10.0).abs() < 1.5, "{told} {played:?}");
    assert!(text.contains("We take the Power Die to have two blanks"), "{text}");

    // What the user has said is no guess of ours, and the classic rules rest on none.
    let said = format!("{flags} --rules 2024 --set backward_past_start=finish");
    assert!(!card(&Sandbox::new(), &said).0.contains("forbids that"));
    let (text, short) = card(&Sandbox::new(), flags);
    assert!(!text.contains("Check your box"), "{text}");

    let size = |card: &str| card.split([':', 'p']).nth(2).unwrap().parse::<f64>().unwrap();
    assert!(size(&long) < size(&short), "a card with more to say has smaller type");
}

#[test]
fn a_log_gets_a_few_lines_of_progress() {
    let line = "tune --table random,greedy --minutes 8 --max-changes 1 --games 2000 --seed 1";
    let (_, log) = Sandbox::new().ends_with(0, line);
    assert!((2..=12).contains(&log.lines().count()), "{log}");
}

#[test]
fn names_that_do_not_fit_the_table_are_refused() {
    let refuses =
        |flags: &str, reason| Sandbox::new().refuses(&format!("tune --minutes 9 {flags}"), reason);
    refuses("--table random,greedy --names Ann", "--names: there are 2 players");
    refuses("--players 2 --names Ann,Ann", "two players are called Ann");
    refuses("--players 2 --names Ann,Maximiliana-Josefine-Zoe", "write 1 to 20 letters");
    refuses("--players 2,3 --names Ann,Bo", "give one number of players");
}
