use trouble_engine::Preset;

use super::*;

fn name(rules: &RuleSet, held: &[Key], handicaps: [Handicap; 2]) -> Option<String> {
    Some(Aids::new(rules, 2, held).unwrap().rules_with(&handicaps)?.name().to_owned())
}

#[test]
fn each_aid_is_a_rule_of_its_seat_or_a_part_of_the_opening() {
    let name = |handicaps| name(&Preset::Classic.into(), &[], handicaps).unwrap();
    assert_eq!(name([[0; AIDS]; 2]), "classic");
    assert_eq!(
        name([[1, 2, 0, 0, 0, 0, 2], [0, 0, 1, 1, 1, 0, 0]]),
        "classic seat1.entry_rolls=[1,6] seat1.again_rolls=[4,5,6] seat2.finish=any \
         seat2.knock_back=3 seat2.pegs_to_win=3 opening=h,h,h,4/h,h,h,h"
    );
}

#[test]
fn pegs_begin_in_the_finish_only_where_the_pegs_to_win_are_held() {
    let classic = Preset::Classic.into();
    let most = |held| Aids::new(&classic, 2, held).unwrap().most;
    assert_eq!(most(&[]), [3, 2, 1, 1, 3, 0, 7]);
    assert_eq!(most(&[Key::PegsToWin]), [3, 2, 1, 1, 0, 3, 7]);
    let rules = RuleSet::from_toml("seat2.pegs_to_win = 1").unwrap();
    let [none, one] = [0, 1].map(|pegs| [0, 0, 0, 0, 0, pegs, 0]);
    assert!(name(&rules, &[Key::PegsToWin], [one, none]).is_some());
    assert_eq!(name(&rules, &[Key::PegsToWin], [none, one]), None);
}
