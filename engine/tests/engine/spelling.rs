//! Text is read as people type it, and a slip gets a suggestion.

use trouble_engine::{Backend, Face, Key, Pop, Position, Preset, Rules, Scope};

use crate::refusals::assert_refused;
use crate::text::{rules, try_rules};

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    assert_refused("clasic".parse::<Preset>(), "did you mean `classic`?");
    assert_refused("must_captrue".parse::<Key>(), "did you mean `must_capture`?");
    assert_refused("4:arrow".parse::<Pop>(), "did you mean `arrows`?");
    assert_refused("scaler".parse::<Backend>(), "did you mean `scalar`?");
    assert_refused(try_rules("classic finish=bonce"), "did you mean `bounce`?");
    assert_refused(try_rules("classic power_die=[house,sheild]"), "did you mean `shield`?");
    assert_refused(Position::parse("h/h trun=2", &rules("classic pegs=1")), "did you mean `turn`?");
}

#[test]
fn part_of_a_name_gets_the_whole_as_a_suggestion() {
    assert_refused("seats".parse::<Key>(), "did you mean `two_player_seats`?");
}

#[test]
fn a_name_like_none_gets_only_the_choices() {
    let error = "backgammon".parse::<Preset>().unwrap_err().to_string();
    assert_eq!(error, "unknown rule set `backgammon`; the choices are: classic, 2024, maedn, warp");
}

#[test]
fn names_ignore_case_hyphens_and_surrounding_spaces() {
    assert_eq!(" Classic ".parse(), Ok(Preset::Classic));
    assert_eq!("Must-Clear-Start".parse(), Ok(Key::MustClearStart));
    assert_eq!(" 4 : Plus-One ".parse(), Pop::new(4, Face::PlusOne));
    assert_eq!("AUTO".parse::<Backend>().map(Backend::name), Ok(Backend::best().name()));
}

#[test]
fn values_may_be_written_in_several_ways() {
    let cases: [(Key, &str, &[&str]); 9] = [
        (Key::Slides, "[\"2+2\", \"5-2\"]", &["[5-2,2+2]", "'2 + 2', \"5-2\""]),
        (Key::Die, "[1, 6, 6]", &["6,1,6"]),
        (Key::KnockBack, "\"home\"", &["Home"]),
        (Key::Pegs, "2", &[" 2 ", "\"2\""]),
        (Key::HeadStart, "true", &["True", "'true'"]),
        (Key::SixPopsAgain, "\"never\"", &["never", "'never'", " NEVER "]),
        (Key::MaxExtraPops, "\"unlimited\"", &["unlimited", "Unlimited"]),
        (Key::EntryRolls, "[1, 6]", &["[1,6]", "1,6", "[ 1 , 6 , ]", "[6, 1, 6]"]),
        (Key::PowerDie, "[\"plus_one\", \"house\"]", &["house,plus-one", "['House', plus_one]"]),
    ];
    for (key, standard, forms) in cases {
        for form in forms {
            let mut settings = Preset::Edition2024.settings();
            settings.set(key, form).unwrap();
            assert_eq!(Rules::new(settings).unwrap().settings().get(key), standard, "{form}");
        }
    }
}

#[test]
fn positions_may_be_written_in_several_ways() {
    let rules = rules("2024");
    for form in [
        "f4,h,3,h/0,h,h,h shield=1 turn=2",
        "H,H,3,F4/H,H,H,0 Turn=2 SHIELD=1",
        "  h, h, 3, f4 / h ,h ,h ,0 \t turn = 2  shield= 1\n",
        "h,h,3,f4/h,h,h,0 turn=2 shield=1 extra=0 tries=0",
    ] {
        let position = Position::parse(form, &rules).unwrap();
        assert_eq!(position.to_string(), "h,h,3,f4/h,h,h,0 turn=2 shield=1");
    }
}

#[test]
fn a_scoped_key_is_read_like_any_name() {
    assert_eq!(" Seat1.Pegs-To-Win".parse(), Ok(Key::PegsToWin.in_scope(Scope::Seat1).unwrap()));
    assert_refused(
        "stuk.entry_rolls".parse::<Key>(),
        "unknown scope `stuk`; did you mean `stuck`?",
    );
    assert_refused(
        "stuck.tries".parse::<Key>(),
        "unknown `stuck` setting `tries`; the choices are: entry_rolls, again_rolls",
    );
    assert!(Key::every().all(|key| key.name().parse() == Ok(key)));
}
