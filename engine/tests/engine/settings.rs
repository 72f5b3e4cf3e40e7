//! What callers read off the settings and their declarations.

use trouble_engine::{Face, Key, Preset, Rules, Scope, Settings, SpaceKind};

use crate::text::rules;

fn stored(text: &str) -> String {
    let settings = rules(text).settings().to_store();
    settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Checksums of stored files cover these bytes.
#[test]
fn rules_store_a_later_setting_only_if_they_change_it() {
    let classic = "track=28 pegs=4 two_player_seats=opposite head_start=false entry_rolls=[6] \
        tries=1 must_clear_start=false must_enter=false must_capture=false safe_spaces=[] \
        double_trouble=[] finish=exact six_pops_again=always max_extra_pops=unlimited \
        one_frees_opponents=false power_die=[] shield=forced backward_past_start=finish";
    assert_eq!(stored("classic"), classic);
    assert_eq!(stored("classic die=6,5,4,3,2,1 seat1.tries=2 seat1.tries=unset"), classic);
    let later = "slides=[2+3] teams=true seat2.finish=exact stuck.entry_rolls=[1,6]";
    let typed = "stuck.entry_rolls=6,1 seat2.finish=exact teams=true slides=2+3";
    assert_eq!(stored(&format!("classic {typed}")), format!("{classic} {later}"));
}

#[test]
fn a_scoped_setting_that_only_the_base_has_is_changed_to_unset() {
    let changes = Settings::default().changes_from(rules("classic seat1.finish=any").settings());
    assert_eq!(Vec::from_iter(changes.iter().map(ToString::to_string)), ["seat1.finish=unset"]);
}

#[test]
fn seats_are_alike_unless_one_has_its_own_setting_or_its_own_pegs() {
    let are_alike = |changes| rules(&format!("classic pegs=2 {changes}")).treats_seats_alike();
    let alike =
        ["teams=true", "stuck.entry_rolls=1", "behind.again_rolls=1", "opening=h,3/h,3/h,3"];
    assert_eq!(alike.map(are_alike), [true; 4]);
    assert_eq!(["seat2.tries=3", "opening=h,3/h,3/h,h"].map(are_alike), [false; 2]);
}

#[test]
fn every_search_value_is_valid_and_new_rules_are_only_beyond_the_box() {
    for key in Key::every() {
        for value in key.search_values(true) {
            let mut settings = Preset::Classic.settings();
            settings.set(key, &value).unwrap();
            Rules::new(settings).unwrap();
        }
        let is_for_a_seat = key.scope().and_then(Scope::seat).is_some();
        if key > Key::Opening {
            assert_eq!(key.search_values(false), [""; 0], "{key}");
            assert_eq!(key.search_values(true).is_empty(), is_for_a_seat, "{key}");
        }
    }
}

#[test]
fn the_rules_say_which_kinds_of_space_a_step_is() {
    let rules = rules("warp safe_spaces=[0,3] slides=[2-4]");
    let kinds = |step| rules.kinds_at(step).map(SpaceKind::symbol).collect::<String>();
    assert_eq!([7, 8, 9, 10, 13].map(kinds), ["#", "", "~", "*#", "@"]);
    assert_eq!([2, 9, 10].map(|step| rules.slide_from(step)), [None, Some(5), None]);
}

#[test]
fn every_face_and_kind_of_space_has_a_symbol_and_a_picture_of_its_own() {
    let faces = Face::ALL.iter().map(|face| (face.symbol(), face.picture()));
    let signs: Vec<_> =
        faces.chain(SpaceKind::ALL.iter().map(|it| (it.symbol(), it.picture()))).collect();
    for (index, (symbol, picture)) in signs.iter().enumerate() {
        assert!(symbol.is_ascii() && symbol.len() <= 2, "{symbol}");
        assert!(signs[..index].iter().all(|other| other.0 != *symbol && other.1 != *picture));
    }
}
