use super::*;

/// Ten games, of which each bot won four and two did not finish.
fn ten_games() -> WinRates {
    let (mut wins, mut pops) = (BlockSums::default(), BlockSums::default());
    wins.add_block(4, 10);
    pops.add_block(400, 8);
    let entrants = ["a", "b"].map(|bot| Entrant::new(bot, wins, Vec::new()));
    WinRates::new(7, vec![MatchResult::new("ours", entrants.into(), pops, 2, 60)])
}

#[test]
fn a_note_adds_its_paragraph_and_nothing_else() {
    let [plain, noted] = [vec![], vec!["a was corrected.".to_owned()]]
        .map(|notes| ten_games().with_notes(notes).document());
    assert_eq!(noted.to_text(), plain.to_text().replace("Seed 7:", "a was corrected.\nSeed 7:"));
    assert!(noted.to_html().contains("<p class=\"note\">a was corrected.</p>"));
}

#[test]
fn it_warns_of_unfinished_games_and_of_a_precision_that_was_missed() {
    let warnings = |precision| ten_games().with_precision(precision).warnings();
    let [unfinished, missed] = &warnings(Some(0.01))[..] else { panic!("there should be two") };
    assert!(unfinished.starts_with("ours: 2 of 10 games were unfinished at the cap of 60 pops"));
    assert!(missed.starts_with("ours: the cap of 10 games gave a precision of"), "{missed}");
    assert_eq!([None, Some(0.5)].map(|precision| warnings(precision).len()), [1, 1]);
}
