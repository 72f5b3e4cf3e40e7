use serde_json::{Value, json};
use trouble_engine::{Dice, Preset, Seat};

use super::{Offer, Record, Story};
use crate::RuleSet;

/// A record with these fields, besides the usual ones.
fn read(fields: Value) -> Result<Record, String> {
    let mut record = json!({
        "format": "trouble-game", "version": 2, "rules": "classic", "players": [null, null],
        "pops": [],
    });
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Record::from_json(&record.to_string()).map_err(|error| error.to_string())
}

/// Rules, start, the line of a pop, and the option that it means or a part of the refusal.
const LINES: &str = r#"
    classic | h,h,h,8/h,h,h,0  | [6, "enter"]          | enter
    classic | h,h,h,8/h,h,h,0  | ["6", " Out "]        | enter
    classic | h,h,h,8/h,h,h,0  | [6, "home to 0"]      | enter
    classic | h,h,h,8/h,h,h,0  | [4, "8-12"]           | 8 to 12
    classic | h,h,h,8/h,h,h,0  | [4, "8 → 12"]         | 8 to 12
    classic | h,h,h,8/h,h,h,0  | 4                     | 8 to 12
    classic | h,h,h,8/h,h,h,0  | [6, "8 to 14"]        | 8 to 14 capturing player 2
    classic | h,h,h,8/h,h,h,0  | [6, "8x14"]           | 8 to 14 capturing player 2
    classic | h,h,h,h/h,h,h,0  | [3, "no move"]        | stay
    classic | h,h,h,26/h,h,h,0 | [3, "26->F2"]         | 26 to f2
    warp    | h,h,h,2/h,h,h,h  | [4, "2-6"]            | 2 to 20 by the warp at 6
    warp    | h,h,h,2/h,h,h,h  | [4, "2-20"]           | 2 to 20 by the warp at 6
    2024    | h,h,h,8/h,h,h,h  | ["4 arrows", "8-4"]   | 8 back to 4
    2024    | h,h,h,8/h,h,h,h  | ["4:plus_one", "8-13"]| 8 to 13 with plus one
    2024    | h,h,h,8/h,h,h,h  | ["4:shield", "shield"]| take the shield
    classic slides=[3+2] | h,h,h,1/h,h,h,h | [2, "1-3"] | 1 to 5 by the slide at 3
    classic slides=[3+2] | h,h,h,1/h,h,h,h | [2, "1-5 sliding"] | 1 to 5 by the slide at 3
    classic knock_back=3 | h,h,h,14/h,h,h,4 | [4, "14x18"] | 14 to 18 knocking player 2 back to 15
    classic knock_back=3 | h,h,h,14/h,h,h,4 | [4, "knock back"] | 14 to 18 knocking player 2 back to 15
    classic power_die=swap | h,h,h,8/h,h,h,0 | ["4:swap", "swap"] | 8 to 14 swapping with player 2
    classic power_die=double | h,h,h,8/h,h,h,h | ["4 double", "double"] | 8 to 16 with double
    classic power_die=pop_again | h,h,h,8/h,h,h,h | "4 pop again" | 8 to 12
    classic die=[0,6,12] | h,h,h,8/h,h,h,h | 12 | 8 to 20
    classic die=[0,6,12] | h,h,h,8/h,h,h,h | 0  | stay
    classic die=[0,6,12] | h,h,h,8/h,h,h,h | 4  | ! no number of the die
    classic knock_back=3 | h,h,h,14/h,h,h,4 | [4, "14-15"] | ! 1 ahead, and you popped 4
    classic knock_back=3 | h,h,h,14/h,h,h,4 | [4, "14 back to 18"] | ! does not do all that
    classic power_die=swap | h,h,h,8/h,h,h,0 | ["6:swap", "8-14"] | ! is ambiguous
    2024    | h,h,h,8/h,h,h,h  | ["4:shield", "8-12"]  | ! must take the shield
    classic | h,h,h,8/h,h,h,0  | 6                     | ! write `enter` or `8 to 14 capturing
    2024    | h,h,8,9/h,h,h,h  | ["4:arrows", "back"]  | ! `back` is ambiguous
    classic | h,h,h,8/h,h,h,0  | [6, "14 to 2"]        | ! no peg there
    classic | h,h,h,8/h,h,h,0  | [6, "8 to 13"]        | ! 5 ahead, and you popped 6
    classic | h,h,h,8/h,h,h,0  | [6, "1"]              | ! Write where a peg starts and ends
    classic | h,h,h,8/h,h,h,0  | [4, "8x12"]           | ! does not do all that
    classic | h,h,h,8/h,h,h,0  | [4, "enter"]          | ! comes out on 6
    classic | h,h,h,8/h,h,h,0  | [4, "stay"]           | ! must do so
    maedn   | h,h,h,8/h,h,h,0  | [6, "8-14"]           | ! must bring a peg out
    classic | h,h,h,8/h,h,h,0  | {"pop": 6}            | ! write the pop and the option"#;

#[test]
fn a_typed_pop_means_one_option_or_is_refused_with_the_reason() {
    for case in LINES.trim().lines() {
        let fields: Vec<&str> = case.split('|').map(str::trim).collect();
        let line: Value = fields[2].parse().unwrap();
        let record = read(json!({"rules": fields[0], "start": fields[1], "pops": [line]}));
        match fields[3].strip_prefix("! ") {
            None => assert_eq!(record.unwrap().pops[0].1.to_string(), fields[3], "{case}"),
            Some(reason) => {
                let error = record.unwrap_err();
                assert!(error.starts_with("pop 1: ") && error.contains(reason), "{case}\n{error}");
            }
        }
    }
}

#[test]
fn the_name_of_a_preset_gives_its_rules() {
    let rules = |fields| read(fields).unwrap().game.rules().clone();
    assert_eq!(rules(json!({"rules": "maedn", "settings": {}})), Preset::Maedn.rules());
    assert_eq!(rules(json!({"rules": 2024, "version": 1.0})), Preset::Edition2024.rules());
    assert_eq!(rules(json!({"rules": "Sunday", "settings": {}})), Preset::Classic.rules());
    assert!(read(json!({"rules": "maden", "settings": {}})).unwrap_err().contains("mean `maedn`"));
    let mut short = Preset::Warp.settings();
    short.pegs = 2;
    assert_eq!(*rules(json!({"rules": "Warp", "settings": {"pegs": 2}})).settings(), short);
    assert_eq!(*rules(json!({"rules": "warp pegs=2"})).settings(), short);
}

#[test]
fn a_saved_game_opens_as_it_was_whatever_its_rules_are_called() {
    for (&preset, name) in Preset::ALL.iter().flat_map(|it| [(it, "warp"), (it, "2024 pegs=2")]) {
        let mut record = Record::new(&RuleSet::new(name, preset.rules()), vec![None; 3]).unwrap();
        let played = record.game.clone().play(Dice::new(1, 0), 3000, |decision| {
            let choice = record.pops.len() % decision.options().len();
            record.pops.push((decision.pop(), decision.options()[choice]));
            Ok::<_, crate::Error>(choice)
        });
        played.unwrap();
        let opened = Record::from_json(&record.to_json()).unwrap();
        assert_eq!((opened.game.rules(), &opened.pops), (&preset.rules(), &record.pops));
    }
}

#[test]
fn a_saved_game_keeps_every_new_setting_and_its_check_covers_them() {
    let settings = json!({
        "teams": true, "die": [0, 1, 3, 6, 6], "power_die": ["double", "swap", "pop_again"],
        "slides": ["2+3", "4-1"], "knock_back": 3, "seat2.protected": true, "again_rolls": [],
        "stuck": {"entry_rolls": [1, 6]},
    });
    let mut record = read(json!({"settings": settings, "players": [1, 2, 3, 4]})).unwrap();
    assert_eq!(record.game.rules().settings().scoped_keys().count(), 2);
    let played = record.game.clone().play(Dice::new(1, 0), 3000, |decision| {
        let choice = record.pops.len() % decision.options().len();
        record.pops.push((decision.pop(), decision.options()[choice]));
        Ok::<_, crate::Error>(choice)
    });
    assert_eq!(played.unwrap().winners.len(), 2);
    let (text, opened) = (record.to_json(), Record::from_json(&record.to_json()).unwrap());
    assert_eq!((opened.game.rules(), &opened.pops), (record.game.rules(), &record.pops));
    let edited = text.replace("\"seat2.protected\"", "\"seat3.protected\"");
    assert!(Record::from_json(&edited).unwrap_err().to_string().contains("check does not match"));
}

#[test]
fn a_fault_in_a_field_names_the_field() {
    for (fields, reason) in [
        (json!({"rules": "maden"}), "rules: unknown rule set `maden`; did you mean `maedn`?"),
        (json!({"rules": null}), "`rules` takes"),
        (json!({"setings": {"pegs": 2}}), "`setings` is no field"),
        (json!({"settings": [2]}), "`settings` takes"),
        (json!({"players": "Ann, Bob"}), "`players` takes"),
        (json!({"pops": "6 enter"}), "`pops` takes"),
        (json!({"length": "many"}), "`length` takes"),
    ] {
        let error = read(fields).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    for (text, reason) in [
        ("", "does not begin with {"),
        ("{\"pops\": [", "ends before"),
        ("{\n\"pops\": [6,]}", "out of place near line 2"),
        ("{\"pops\": [], \"pops\": []}", "given twice"),
    ] {
        let error = Record::from_json(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

/// Each pop, with player 1's chance after each of its options, and the choice.
fn story(pops: &[(&str, &[f64], usize)]) -> Story {
    let chances = |&first: &f64| [first, 1.0 - first, 0.0, 0.0];
    let record = read(json!({})).unwrap();
    let mut story = Story { record, opening: Some(chances(&0.5)), chances: Vec::new() };
    for &(pop, values, choice) in pops {
        let (position, pop) = (story.record.position(), pop.parse().unwrap());
        let options = story.record.game.options(&position, pop);
        let chances = values.iter().map(chances).collect();
        story.push(Offer { position, pop, options, chances }, choice);
    }
    story
}

#[test]
fn luck_and_mistakes_are_told_apart() {
    let story = story(&[
        ("6", &[0.6], 0),
        ("2", &[0.6], 0),
        ("6", &[0.5], 0),
        ("2", &[0.5], 0),
        ("6", &[0.7, 0.6], 1),
        ("1", &[0.6], 0),
        ("6", &[0.4, 0.65], 1),
    ]);
    let points = |chance: f64| (chance * 100.0).round() as i32;
    let accounts: Vec<_> = Seat::all(2)
        .map(|seat| story.account(seat.into()))
        .map(|it| [it.start, it.dice, it.own_choices, it.others_choices, it.end].map(points))
        .collect();
    assert_eq!(accounts, [[50, 0, -10, 25, 65], [50, 0, -25, 10, 35]]);
    assert_eq!(points(story.plays().last().unwrap().luck()), 20);
    assert_eq!(Vec::from_iter(story.costliest().iter().map(|play| play.number)), [7, 5]);
    assert_eq!(serde_json::from_value::<Story>(json!(story)).unwrap(), story);
}

#[test]
fn the_mistake_of_a_partner_is_the_teams_own() {
    let start = "h,h,h,h/h,h,h,h/h,h,h,3/h,h,h,h turn=3";
    let fields = json!({"rules": "classic teams=true", "players": [1, 2, 3, 4], "start": start});
    let (record, pop) = (read(fields).unwrap(), "6".parse().unwrap());
    let (position, options) = (record.start, record.game.options(&record.start, pop));
    let mut story = Story { record, opening: Some([0.5; 4]), chances: Vec::new() };
    let chances = vec![[0.75, 0.25, 0.75, 0.25], [0.5; 4]];
    story.push(Offer { position, pop, options, chances }, 1);
    let accounts = story.record.game.teams().map(|team| story.account(team));
    let choices = Vec::from_iter(accounts.map(|it| [it.own_choices, it.others_choices]));
    assert_eq!(choices, [[-0.25, 0.0], [0.0, 0.25]]);
}

#[test]
fn a_choice_between_near_equals_is_no_mistake() {
    let story = story(&[("6", &[0.6], 0), ("6", &[0.7], 0), ("6", &[0.7, 0.699], 1)]);
    assert!(story.costliest().is_empty());
}
