//! `sim rules`, and rule files wherever a preset goes.

use std::fs;

use crate::support::{Sandbox, unwrapped};

const CLEAN: &str = "name = \"Ärger\"\nbase = \"2024\"\nhead_start = true\nentry_rolls = [1, 6]\n\
                     six_pops_again = \"never\"\n";

fn with_file(contents: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("ours.toml"), contents).unwrap();
    sandbox
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn printed_rules_load_again_unchanged() {
    for rules in ["classic", "2024", "maedn", "2024 --set entry_rolls=[6,1] --set safe_spaces=0"] {
        let printed = Sandbox::new().stdout(&format!("rules {rules}"));
        assert_eq!(with_file(&printed).stdout("rules ours.toml"), printed);
    }
    let awkward = with_file(r#"name = 'a "b" \ #c'"#).stdout("rules ours.toml");
    assert!(awkward.contains(r#"name = "a \"b\" \\ #c""#), "{awkward}");
    assert_eq!(with_file(&awkward).stdout("rules ours.toml"), awkward);
}

#[test]
fn the_command_in_a_printed_file_plays_it() {
    let printed = Sandbox::new().stdout("rules --set opening=h,h,h,0/h,h,h,h/h,h,h,h");
    let (_, command) = printed.lines().next().unwrap().split_once("with: sim ").unwrap();
    let line = format!("{} --games 10", command.replace("FILE", "ours.toml"));
    assert_eq!(with_file(&printed).rows(&line).len(), 3);
}

#[test]
fn the_sample_of_version_1_is_read() {
    let sandbox = with_file(include_str!("../samples/rules-v1.toml"));
    assert_eq!(sandbox.rows("rules ours.toml"), sandbox.rows("rules 2024 --set pegs=3"));
}

#[test]
fn set_with_no_rule_set_changes_classic() {
    let printed = Sandbox::new().stdout("rules --set entry_rolls=[6,1]");
    assert!(printed.contains("\nentry_rolls = [1, 6]\n") && printed.contains("\ntrack = 28\n"));
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_typed() {
    let expected = with_file(CLEAN).stdout("rules ours.toml");
    assert!(expected.contains("name = \"Ärger\"") && expected.contains("finish = \"any\""));
    let typed = "Six-Pops-Again = NEVER # no quotes\n\n\t\"entry_rolls\"=[\n  6, # six\n  1,\n]\n\
                 HEAD_START = True\nname = Ärger\nversion = 1\nBase = 2024";
    let files = [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace(' ', "\u{a0}").into_bytes(),
        utf16(&CLEAN.replace('\n', "\r\n"), u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        [b"# caf\xe9 in Latin-1\n", CLEAN.as_bytes()].concat(),
        typed.into(),
    ];
    for file in files {
        assert_eq!(with_file(file).stdout("rules ours.toml"), expected);
    }
}

#[test]
fn a_mistake_gets_the_file_the_line_and_the_mend() {
    let mistakes = [
        ("pgs = 3", "line 3: unknown setting `pgs`; did you mean `pegs`?"),
        ("pegs = 3\nPegs = 2", "line 4: `pegs` is already set on line 3"),
        ("finish = “any”", "line 3: these quotes are curly"),
        ("finish = \"any”", "line 3: these quotes are curly"),
        ("finish = \"any", "line 3: invalid basic string; end text with the quote"),
        ("finish = \"exakt\"", "line 3: `finish` has an unknown value `exakt`; did you mean"),
        ("entry_rolls = [\n1,\n6]\npegs = 5", "line 6: `pegs` cannot be 5: it takes 1 to 4"),
        ("base = 2024\ntrack = 12", "line 4: `double_trouble` has the offset 3"),
        ("base = clasic", "line 3: `base` has an unknown preset `clasic`; did you mean"),
        ("entry_rolls = [1, 6\npegs = 2", "line 3: end each list with `]`"),
        ("pegs: 3", "line 3: write `key = value`"),
        ("[rules]", "line 3: unknown scope `rules`"),
        ("[seat1]\npegs = 3", "line 4: `pegs` cannot be set for `seat1`"),
        (
            "stuck.finish = any",
            "line 3: `finish` cannot be set for `stuck`, which takes entry_rolls",
        ),
        ("[seat1]\nfinsh = any", "line 4: unknown `seat1` setting `finsh`; did you mean `finish`?"),
        ("seat1.tries = 2\n[seat1]\ntries = 3", "line 5: `seat1.tries` is already set on line 3"),
        ("[behind]\nentry_rolls = [9]", "line 4: no pop gives a number in `behind.entry_rolls`"),
        ("pegs = 2\ndie = [1, 2]", "line 4: no pop gives a number in `entry_rolls`"),
        ("seat1 = { tries = 2", "a `{` has no `}`"),
        ("name = \"\"", "line 3: `name` takes 1 to"),
        ("teams = true\nversion = 2", "line 4: this rule file has version 2"),
    ];
    for (text, message) in mistakes {
        with_file(format!("# Ours\r\n\r\n{text}\n"))
            .refuses("rules ours.toml", &format!("ours.toml: {message}"));
    }
}

#[test]
fn what_is_no_rule_file_is_refused() {
    with_file("#".repeat(70_000)).refuses("rules ours.toml", "up to 64 KiB");
    with_file(b"PK\x03\x04\0\0").refuses("rules ours.toml", "not plain text");
    with_file("[".repeat(60_000)).refuses("rules ours.toml", "line 1");
    let sandbox = with_file("");
    sandbox.refuses("rules ours", "did you mean ours.toml?");
    sandbox.refuses("rules theirs.toml", "there is no rule file theirs.toml");
    sandbox.refuses("rules clasic", "did you mean `classic`?");
    sandbox.refuses("rules .", "cannot read the rule file .");
}

#[test]
fn a_file_with_no_setting_is_refused() {
    for empty in ["", "\u{feff}", " \r\n\t\u{a0}\n", "# Ours\n\n# pegs = 2"] {
        with_file(empty).refuses("rules ours.toml", "ours.toml: this rule file is empty");
    }
}

#[test]
fn a_name_that_could_be_a_preset_or_a_file_is_refused_where_they_differ() {
    let sandbox = Sandbox::new();
    let (preset, file) = (sandbox.stdout("rules warp"), sandbox.path("warp"));
    for no_rival in [&preset, ""] {
        fs::write(&file, no_rival).unwrap();
        assert_eq!(sandbox.stdout("rules warp"), preset);
    }
    for rival in ["pgs = 2", "pegs = 2"] {
        fs::write(&file, rival).unwrap();
        for line in ["rules warp", "--bots greedy,random --rules classic,warp"] {
            sandbox.refuses(line, "write ./warp for the file, or preset:warp for the preset");
        }
    }
    assert_eq!(sandbox.stdout("rules preset:warp"), preset);
    assert_eq!(sandbox.rows("rules ./warp"), sandbox.rows("rules classic --set pegs=2"));
    let rows = sandbox.rows("--bots greedy,random --games 10 --rules preset:warp,./warp");
    assert_eq!([&rows[0]["rules"], &rows[2]["rules"]], ["warp", "./warp"]);

    // Rules that nobody typed are always the presets.
    fs::rename(file, sandbox.path("classic")).unwrap();
    for line in ["--bots greedy,random --games 10", "moves --position h,h,h,h/h,h,h,h --pop 6"] {
        sandbox.stdout(line);
    }
}

#[test]
fn an_edited_preset_plays_under_the_name_of_its_file() {
    let sandbox = with_file(Sandbox::new().stdout("rules classic").replace("pegs = 4", "pegs = 2"));
    let job = "--bots greedy,random --games 500 --seed 1";
    let rows = sandbox.rows(&format!("{job} --rules classic,ours.toml"));
    let by_flag = sandbox.rows(&format!("{job} --rules classic --set pegs=2"));
    assert_eq!([&rows[0]["rules"], &rows[2]["rules"]], ["classic", "ours"]);
    assert_eq!(rows[2]["mean_pops"], by_flag[0]["mean_pops"]);
}

#[test]
fn every_example_loads_and_differs_from_the_presets() {
    let sandbox = Sandbox::new();
    let mut seen = vec![sandbox.rows("rules classic"), sandbox.rows("rules 2024")];
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../house-rules")).unwrap() {
        let settings = with_file(fs::read(file.unwrap().path()).unwrap()).rows("rules ours.toml");
        assert!(!seen.contains(&settings));
        seen.push(settings);
    }
    assert!(seen.len() > 5);
}

#[test]
fn plain_words_tell_only_the_rules_in_play() {
    let sandbox = Sandbox::new();
    let classic = sandbox.stdout("rules classic --describe");
    assert!(classic.contains("A 6 brings a peg out") && !classic.contains("Power Die"));
    let changed = sandbox.stdout("rules 2024 --describe --set entry_rolls=1,5,6");
    assert!(changed.contains("A 1, 5 or 6 brings a peg out") && changed.contains("Shield: "));
}

#[test]
fn scoped_settings_mean_the_same_in_every_form_of_toml() {
    let sets = "--set slides=[2+4,5-2] --set seat1.finish=any --set seat1.entry_rolls=1,6 \
                --set stuck.again_rolls=[]";
    let (printed, rows) = (
        Sandbox::new().stdout(&format!("rules {sets}")),
        Sandbox::new().rows(&format!("rules {sets}")),
    );
    assert!(printed.contains("\nseat1.finish = \"any\"\n"), "{printed}");
    assert!(rows.iter().any(|row| row["key"] == "seat1.entry_rolls" && row["value"] == "[1, 6]"));
    for file in [
        &printed,
        "slides = ['2+4', '5-2']\n[seat1] # Ann\nfinish = 'any'\nentry_rolls = [\n1, 6]\n[ Stuck ]\nagain_rolls = []",
        "seat1 = { entry_rolls = [1, 6], finish = 'any' }\nstuck = {again_rolls = []}\nslides = [5-2, 2+4]",
        "'seat1.finish' = any\nSeat1 . entry-rolls = 1,6\nstuck.'again_rolls' = []\nslides = 2+4, 5-2",
    ] {
        assert_eq!(with_file(file).rows("rules ours.toml"), rows, "{file}");
    }
}

#[test]
fn rules_that_need_more_players_are_told_and_played_for_them() {
    let sandbox = with_file("teams = true");
    assert!(sandbox.stdout("rules ours.toml").contains("--bots greedy,random,random,random "));
    assert!(!sandbox.stdout("rules ours.toml --describe").contains("Two players"));
    sandbox.refuses("rules ours.toml --describe --players 2", "`teams` needs four players");
    sandbox.refuses("solve --rules ours.toml", "`teams` needs four players");
    sandbox.refuses("solve --set pegs=1 --set seat2.protected=true", "`seat2.protected`");
}

#[test]
fn a_jam_and_a_frozen_player_are_told_with_an_example() {
    for how in ["", "--describe"] {
        let told = |rules| unwrapped(&Sandbox::new().stdout(&format!("rules {rules} {how}")));
        let stuck = told("--set one_frees_opponents=true");
        assert!(stuck.contains("can jam: in 27,f2,f3,f4/27,f2,f3,f4 "), "{stuck}");
        assert!(stuck.contains("can be frozen: in 27,f2,f3,f4/h,h,h,h player 1"), "{stuck}");
        assert!(!told("classic").contains("jam") && !told("2024").contains("frozen"));
    }
}
