use itertools::Itertools;
use trouble_engine::{Face, Game, Key, Position, Preset, Rules};

use super::briefing::Briefing;
use super::outline::{Line, outline};
use super::sentences::{name_of, sentence};
use super::{describe_changes, describe_rules, rules_in_full};

/// A preset and its changes, as in `classic pegs=2`.
fn rules(text: &str) -> Rules {
    let mut words = text.split(' ');
    let mut settings = words.next().unwrap().parse::<Preset>().unwrap().settings();
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        settings.set(key.parse().unwrap(), value).unwrap();
    }
    Rules::new(settings).unwrap()
}

fn in_words(text: &str, players: usize) -> String {
    let sections = describe_rules(&rules(text), &[players]);
    sections.into_iter().flat_map(|section| section.rules).join(" ")
}

fn lines() -> impl Iterator<Item = Line> {
    let faces = Face::ALL.iter().join(",");
    outline(&Briefing::new(&rules(&format!("classic power_die={faces}")), &[2]))
        .into_iter()
        .flat_map(|section| section.1)
}

/// Rules, words of their rulebook, a position, a pop, and the positions that its options lead to.
fn claims()
-> impl Iterator<Item = (&'static str, &'static str, &'static str, &'static str, &'static str)> {
    let lines = include_str!("claims.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" | ").collect_tuple().unwrap())
}

#[test]
fn the_engine_does_what_the_rulebook_says() {
    for (name, words, position, pop, results) in claims() {
        let position = Position::parse(position, &rules(name)).unwrap();
        let game = Game::new(&rules(name), position.players()).unwrap();
        assert!(in_words(name, game.players()).contains(words), "{name} should say: {words}");
        let options = game.options(&position, game.parse_pop(pop).unwrap());
        assert_eq!(options.iter().map(|option| option.result()).join("; "), results, "{words}");
    }
}

#[test]
fn all_the_fine_print_is_held_to_the_engine() {
    for line in lines() {
        let (Line::Note(_, note) | Line::Rule(note)) = line else { continue };
        let note = note.replace(['{', '}'], "");
        assert!(claims().any(|claim| note.contains(claim.1)), "claims.txt has nothing on: {note}");
    }
}

#[test]
fn every_value_of_every_setting_has_words_of_its_own() {
    let words = "true false opposite adjacent exact bounce any always if_used never unlimited \
                 forced optional finish wrap forbidden [] 0 1 2 3 0,2 28 40 house house,house \
                 capture capture,finish h,h,h,0/h,h,h,h h,h,h,h/h,h,h,0 h,h,1,f4/h,h,h,h";
    let words = format!("{words} 1,6 2,6,8 2+3 2-1 2+2,5-2 home");
    for key in Key::every() {
        let with = |value| {
            let mut settings = rules("2024 finish=exact entry_rolls=2,6").settings().clone();
            settings.set(key, value).and_then(|()| Rules::new(settings)).ok()
        };
        let sets = words.split(' ').filter_map(with).unique().collect_vec();
        let said =
            sets.iter().map(|rules| sentence(key, &Briefing::new(rules, &[2]))).collect_vec();
        assert!(said.len() > 1 && said.iter().all_unique(), "{said:?}");
        assert!(said.iter().all(|sentence| !sentence.contains('`')), "{said:?}");
        assert!(
            sets.iter().map(|rules| rules_in_full(rules, &[2]).to_text()).all_unique(),
            "{key}"
        );
        assert_eq!(
            lines().filter(|line| matches!(line, Line::Tell(it) if *it == key.unscoped())).count(),
            1,
            "{key}"
        );
    }
}

#[test]
fn a_table_hears_only_how_it_sits_itself() {
    let seatings = ["Two players", "Three players", "Four players"];
    let told = |text: String| seatings.map(|seating| text.contains(seating));
    assert_eq!(told(in_words("2024", 2)), [true, false, false]);
    assert_eq!(told(in_words("2024", 3)), [false, true, false]);
    assert_eq!(told(in_words("2024", 4)), [false, false, true]);
    let for_any = |text| told(describe_rules(&rules(text), &[2, 3, 4])[0].rules.join(" "));
    assert_eq!(for_any("2024"), [true; 3]);
    assert_eq!(for_any("2024 pegs=1 opening=0/h/h"), [false, true, false]);
}

#[test]
fn a_rule_that_cannot_come_into_play_goes_unsaid() {
    for (plain, idle) in [
        ("classic", "last_six_lost=true shield=optional shield_wears_off=true power_die=blank"),
        ("classic max_extra_pops=0", "double_trouble=3 pops_again_on=capture six_pops_again=never"),
        ("classic six_pops_again=never", "max_extra_pops=2 last_six_lost=true"),
        ("classic opening=h,h,h,3/h,h,h,h", "head_start=true"),
        ("warp", "jump_in_finish=false backward_past_start=wrap"),
    ] {
        assert_eq!(in_words(&format!("{plain} {idle}"), 2), in_words(plain, 2));
    }
}

#[test]
fn a_change_is_told_with_all_that_it_brings() {
    let changed = rules("classic safe_spaces=0 power_die=arrows last_six_lost=true");
    let changes = describe_changes(&rules("classic"), &changed, &[4]);
    let [safe, die, six] = &changes[..] else { panic!("{changes:?}") };
    assert!(safe.contains("stops you from coming out"), "{safe}");
    assert!(die.contains("Arrows: ") && die.contains("backs past its start"), "{die}");
    assert!(six.contains("makes no difference"), "{six}");
    assert_eq!(
        describe_changes(&rules("warp"), &rules("warp warp_spaces=[]"), &[2]),
        ["No space is a warp."]
    );
}

#[test]
fn no_sentence_assumes_a_rule_that_was_changed() {
    let all = "2024 power_die=plus_one,house,shield,arrows,swap,pop_again,blank must_capture=true \
               must_enter=true must_clear_start=true warp_spaces=1 pops_again_on=capture,finish \
               max_extra_pops=2 last_six_lost=true";
    for (changes, words) in [
        ("die=1,2,3,4 entry_rolls=4 again_rolls=3", "6"),
        ("die=1,2,3,4 entry_rolls=4", "6"),
        ("seat1.knock_back=2", "it home"),
        ("knock_back=2", "peg home"),
        ("pegs_to_win=2", "every peg"),
    ] {
        assert!(in_words(all, 2).contains(words), "{words}");
        let told = in_words(&format!("{all} {changes}"), 2);
        assert!(!told.contains(words) && !told.contains('{'), "{words} is in: {told}");
    }
}

#[test]
fn every_face_is_told() {
    for &face in Face::ALL {
        let told = in_words(&format!("classic power_die={face},house,swap"), 2).to_lowercase();
        assert!(told.contains(&format!("{}: ", name_of(face))), "{told}");
    }
}

#[test]
fn a_scoped_change_is_told_and_so_is_its_end() {
    let (plain, child) = (rules("classic"), rules("classic seat1.entry_rolls=1,6"));
    assert_eq!(describe_changes(&plain, &child, &[2]), ["Player 1 (Red) also comes out on a 1."]);
    assert_eq!(describe_changes(&child, &plain, &[2]), ["Player 1 (Red) comes out on a 6."]);
}
