//! `sim moves`.

use crate::support::Sandbox;

const SIX: &str = "moves --position h,h,3,f4/h,h,h,0 --pop 6";

#[test]
fn draws_the_board_above_the_options() {
    let text = Sandbox::new().stdout(SIX);
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines[0], "   0    1    2  [P1]   4    5    6    7");
    assert_eq!(lines[7], "  21   20   19   18   17   16   15  [P2]");
    assert!(text.contains("P1      top left      2     . . . o  pops next"), "{text}");
    assert_eq!(lines.last(), Some(&"  2  3 to 9  h,h,9,f4/h,h,h,0"));
}

#[test]
fn csv_has_each_option_and_its_result() {
    let expected = "option,result\nenter,\"h,0,3,f4/h,h,h,0\"\n3 to 9,\"h,h,9,f4/h,h,h,0\"\n";
    assert_eq!(Sandbox::new().stdout(&format!("{SIX} --format csv")), expected);
}

#[test]
fn follows_the_rules_and_their_changes() {
    let sim = Sandbox::new();
    let options = |changes: &str| -> Vec<String> {
        let line =
            format!("moves --rules 2024 --position h,h,h,1/h,h,h,h --pop 4:arrows {changes}");
        sim.rows(&line).iter().map(|row| row["option"].clone()).collect()
    };
    assert_eq!(options(""), ["1 to 5", "1 back to f4"]);
    assert_eq!(options("--set backward_past_start=wrap"), ["1 to 5", "1 back to 25"]);
    assert_eq!(options("--set backward_past_start=forbidden"), ["1 to 5"]);
}

#[test]
fn what_cannot_happen_is_refused_with_the_reason() {
    let sim = Sandbox::new();
    sim.refuses("moves --position h,h,3,3/h,h,h,0 --pop 6", "two pegs on 3");
    sim.refuses("moves --position h,h,h,3/h,h,h,0 --pop 7", "no number from 1 to 6");
    sim.refuses("moves --position h,h,h,3/h,h,h,0 --pop 3:arrows", "no `arrows` face");
    sim.refuses("moves --position 'f1,f2,f3,f4/h,h,h,0 winner=1' --pop 1", "player 1 has won");
}

#[test]
fn the_board_shows_slides_and_teams() {
    let line = "moves --set pegs=1 --set teams=true --set slides=5+3 --pop 2 --position";
    let text = Sandbox::new().stdout(&format!("{line} 3/f1/h/h"));
    for part in [
        " 5~ ",
        "~ is a slide.\n  Their pegs slide from 5 to 8, 12 to 15, 19 to 22.",
        "partner of P4, has finished",
        "3 to 8 by the slide at 5",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    Sandbox::new().refuses(&format!("{line} 'f1/h/f1/h winner=1'"), "players 1 and 3 have won");
}
