use trouble_engine::Preset;

use super::*;

#[test]
fn no_two_proposals_have_the_same_rules() {
    for (preset, beyond_box) in [(Preset::Classic, false), (Preset::Edition2024, true)] {
        let all = proposals(&preset.into(), 2, &[], beyond_box, 2).unwrap();
        assert!(all.iter().map(|proposal| proposal.rules.rules()).all_unique());
    }
}

#[test]
fn every_value_on_offer_is_one_that_its_setting_takes() {
    for key in Key::every() {
        for value in key.search_values(true) {
            RuleSet::from(Preset::Classic).with(&[(key, value)]).unwrap();
        }
    }
}

#[test]
fn open_rules_come_beyond_the_box_with_one_other_change_and_teams_with_four_players() {
    let names = |players, fixed: &[Key], beyond_box| {
        let all = proposals(&Preset::Classic.into(), players, fixed, beyond_box, 3).unwrap();
        let open = all.iter().filter(|it| it.changes.iter().any(is_open));
        open.inspect(|it| assert!(it.changes.len() <= 2))
            .map(|it| it.rules.name().to_owned())
            .join("\n")
    };
    assert_eq!(names(4, &[], false), "");
    let (all, held) = (names(4, &[], true), names(3, &[Key::EntryRolls], true));
    assert!(all.contains("teams=true") && all.contains("stuck.entry_rolls=[1,6]"));
    assert!(!all.contains("stuck.entry_rolls=[6]") && !all.contains("seat1"));
    assert!(held.contains("slides=") && !held.contains("teams") && !held.contains("entry"));
}
