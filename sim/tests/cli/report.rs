//! `sim report`, and the folders of each format.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};
use trouble_sim::lab::{Ending, Experiment, Results, Runner};
use trouble_sim::save::{open_folder, save_folder};

use crate::support::{Sandbox, number, parse_csv};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/tournament-1");

/// A copy of the sample called `saved`, in which `change` is given each file's name and text.
fn saved(change: impl Fn(&str, String) -> Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("saved")).unwrap();
    for file in fs::read_dir(SAMPLE).unwrap().map(Result::unwrap) {
        let (name, text) = (file.file_name(), fs::read_to_string(file.path()).unwrap());
        let changed = change(name.to_str().unwrap(), text);
        fs::write(sandbox.path("saved").join(name), changed).unwrap();
    }
    sandbox
}

fn documents(sandbox: &Sandbox) -> [String; 2] {
    sandbox.stdout("report saved");
    ["saved/report.html", "saved/summary.md"].map(|file| sandbox.read(file))
}

/// With semicolons, decimal commas and Windows line ends, and sorted the other way.
fn as_a_spreadsheet_saves(text: &str) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(b';').from_writer(Vec::new());
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut rows = reader.into_records().map(Result::unwrap).collect_vec();
    rows[1..].reverse();
    for row in &rows {
        let local = |field: &str| match field.parse::<f64>() {
            Ok(_) => field.replace('.', ","),
            Err(_) => field.to_owned(),
        };
        writer.write_record(row.iter().map(local)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap().replace('\n', "\r\n")
}

#[test]
fn the_report_is_drawn_from_the_saved_figures() {
    let [_, summary] = documents(&saved(|_, text| text.into()));
    let ratings = parse_csv(&fs::read_to_string(format!("{SAMPLE}/ratings.csv")).unwrap());
    let [elo, low, high] = ["elo", "ci_low", "ci_high"].map(|name| number(&ratings[1], name));
    assert!(summary.contains(&format!("{elo:.1} ({low:.1} to {high:.1})")), "{summary}");
}

#[test]
fn results_that_a_spreadsheet_saved_again_give_the_same_report() {
    let clean = documents(&saved(|_, text| text.into()));
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let resaved = saved(|name, text| {
            encode(if name.ends_with(".csv") { as_a_spreadsheet_saves(&text) } else { text })
        });
        assert_eq!(documents(&resaved), clean);
    }
}

#[test]
fn damage_is_named_and_nothing_is_written() {
    let cases = [
        ("ratings.csv", "elo", "rating", "ratings.csv: it should have one column `elo`"),
        ("ratings.csv", "greedy,", "greedy,x", "ratings.csv: line 3: `elo` is `x"),
        ("ratings.csv", "greedy,", "greedy,99", "line 3: `elo` should lie from `ci_low` to"),
        ("ratings.csv", "greedy", "random", "line 3 is about the same thing as line 2"),
        ("ratings.csv", ".", ",", "line 2 has 9 fields, but the header has 6"),
        (
            "seats.csv",
            "greedy",
            "gredy",
            "`bot` is `gredy`, but should be one of `random`, `greedy`",
        ),
        ("seats.csv", "Mühle,2", "Mühle,3", "`players` is 3, which this tournament did not have"),
        ("win-rates.csv", "greedy,400", "greedy,800", "a `win_rate` is not wins / games"),
        ("manifest.json", "\"format\": 1", "\"format\": 3", "it is in format 3"),
        ("manifest.json", "\"pegs\": 2", "\"pegs\": 9", "manifest.json: "),
    ];
    for (file, old, new, reason) in cases {
        let sandbox =
            saved(|name, text| if name == file { text.replace(old, new) } else { text }.into());
        sandbox.refuses("report saved", reason);
        assert!(!sandbox.path("saved/report.html").exists());
    }
}

#[test]
fn swapped_names_and_text_that_is_not_utf_8_are_refused() {
    let swap = |text: String| {
        text.replace("greedy", "@").replace("random", "greedy").replace('@', "random")
    };
    let swapped = saved(|name, text| if name == "ratings.csv" { swap(text) } else { text }.into());
    swapped.refuses("report saved", "ratings.csv: it does not have the leads of crosstable.csv");
    let latin = saved(|name, text| match name {
        "seats.csv" => text.chars().map(|letter| letter as u8).collect(),
        _ => text.into(),
    });
    latin.refuses("report saved", "seats.csv: it is not in UTF-8");
}

#[test]
fn a_file_that_is_missing_or_has_lost_a_row_is_named() {
    let names = fs::read_dir(SAMPLE).unwrap().map(|file| file.unwrap().file_name());
    for file in names.map(|name| name.into_string().unwrap()) {
        let shortened = |text: String| text.lines().dropping_back(1).join("\n");
        let sandbox = saved(|name, text| if name == file { shortened(text) } else { text }.into());
        sandbox.refuses("report saved", &file);
        fs::remove_file(sandbox.path("saved").join(&file)).unwrap();
        sandbox.refuses("report saved", &file);
    }
    Sandbox::new().refuses("report nowhere", "there is no folder nowhere");
}

#[test]
fn out_takes_a_page_or_a_folder_and_leaves_the_results_alone() {
    let sandbox = saved(|_, text| text.into());
    for out in ["page.html", "copy", "copy"] {
        sandbox.stdout(&format!("report saved --out {out}"));
    }
    assert_eq!(sandbox.read("page.html"), sandbox.read("copy/report.html"));
    assert_eq!(sandbox.read("page.html"), sandbox.stdout("report saved --out -"));
    assert_eq!(sandbox.read("copy/summary.md"), sandbox.read("copy/summary-2.md"));
    assert!(!sandbox.path("saved/report.html").exists());
}

#[test]
fn a_folder_is_drawn_from_its_results_whatever_became_of_its_tables() {
    for line in [
        "tournament --bots random,greedy --rules classic --games 100",
        "compare --bot greedy --games 20 --no-skill",
        "tune --players 2 --minutes 8 --no-skill --no-strong --games 50 --max-changes 1",
    ] {
        let sandbox = Sandbox::new();
        let printed = sandbox.stdout(&format!("{line} --seed 1 --out saved"));
        let mut expected = sandbox.contents("saved");
        for (name, text) in &mut expected {
            let path = sandbox.path("saved").join(name);
            if name.ends_with(".csv") {
                *text = text.replace("greedy", "random").replace(',', ";");
                fs::write(path, text).unwrap();
            } else if name.ends_with(".html") {
                fs::remove_file(path).unwrap();
            }
        }
        assert_eq!(sandbox.stdout("report saved"), printed);
        assert_eq!(sandbox.contents("saved"), expected);

        let stored: Value = sandbox.read("saved/results.json").parse().unwrap();
        let rewrite = |text: String| fs::write(sandbox.path("saved/results.json"), text).unwrap();
        rewrite(format!("\u{feff}{stored:#}").replace('\n', "\r\n"));
        assert_eq!(sandbox.stdout("report saved"), printed);
        sandbox.refuses("report saved --out saved/results.json", "this command reads it");
        rewrite(stored.to_string().replace("greedy", "random"));
        sandbox.refuses("report saved", "results.json: it is not as the run left it");
    }
}

/// The results of a small experiment of each kind.
fn results_of_every_kind() -> Vec<Results> {
    let bots = ["greedy", "random"];
    let experiments = json!({
        "match": { "bots": bots, "games": 20 },
        "test": { "new": "greedy", "old": "random", "games": 20 },
        "tournament": { "bots": bots, "games": 4, "explains": false },
        "compare": { "vary": ["finish=any"], "bots": ["greedy"], "games": 20, "skill_bot": null },
        "tune": { "players": [2], "minutes": 3, "games": 20, "max_changes": 0,
            "skill_bot": null, "strong_bot": null },
        "regret": { "table": "tests/releases/ee077d9/small.table", "bots": bots, "games": 4 },
        "train": { "pops": 1 },
        "replay": { "bots": bots },
        "explain": { "bot": "random", "against": "greedy", "judge": "mcts:playouts=10", "games": 4 },
    });
    let run = |(kind, fields): (&String, &Value)| {
        let changes = if kind == "train" { &["pegs=1"][..] } else { &["track=12", "pegs=2"] };
        let classic = trouble_sim::lab::RuleSet::from(trouble_sim::engine::Preset::Classic);
        let mut fields = fields.clone();
        fields["setup"] = json!({ "rules": [classic], "changes": changes, "seed": 1 });
        let experiment: Experiment = serde_json::from_value(json!({ kind: fields })).unwrap();
        match experiment.run(&Runner::default()).unwrap() {
            Ending::Whole(results) => results,
            ending => panic!("{ending:?}"),
        }
    };
    experiments.as_object().unwrap().iter().map(run).collect()
}

#[test]
fn the_library_saves_and_opens_every_kind() {
    let sandbox = Sandbox::new();
    let all = results_of_every_kind();
    for results in &all {
        let kind = results.experiment().kind();
        for _ in 0..2 {
            let saved = save_folder(results, &sandbox.path(kind), false).unwrap();
            assert_eq!((saved.folder, saved.notes), (sandbox.path(kind), Vec::new()));
        }
        assert_eq!(open_folder(&sandbox.path(kind)).unwrap(), *results);
        assert!(!sandbox.rows(&format!("report {kind}")).is_empty());
    }
    let refusal = save_folder(&all[0], &sandbox.path("test"), false).unwrap_err();
    assert_eq!(refusal.fields(), ["out", "overwrite"]);
}

const SAMPLES_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/folders-2");

#[test]
fn a_stored_folder_of_every_kind_gives_the_rows_that_it_gave_then() {
    let kinds = Path::new(SAMPLES_2).read_dir().unwrap().map(|it| it.unwrap().path()).collect_vec();
    assert_eq!(kinds.len(), 9);
    for folder in kinds {
        let mut report = Sandbox::new().command("report --out - --format csv");
        let output = report.arg(&folder).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let now = parse_csv(&String::from_utf8(output.stdout).unwrap());
        for row in parse_csv(&fs::read_to_string(folder.join("printed.csv")).unwrap()) {
            let has_it = |new: &crate::support::Row| row.iter().all(|(k, v)| new.get(k) == Some(v));
            assert!(now.iter().any(has_it), "{} lost {row:?}", folder.display());
        }
    }
}

#[test]
#[ignore = "writes the samples that are missing, as those of a new kind or format are"]
fn write_the_samples() {
    use trouble_sim::reports::Report;
    for results in results_of_every_kind() {
        let (sandbox, sample) =
            (Sandbox::new(), Path::new(SAMPLES_2).join(results.experiment().kind()));
        if !sample.exists() {
            save_folder(&results, &sandbox.path(""), false).unwrap();
            fs::create_dir_all(&sample).unwrap();
            for name in ["manifest.json", "results.json"] {
                fs::copy(sandbox.path(name), sample.join(name)).unwrap();
            }
            fs::write(sample.join("printed.csv"), results.table().to_csv()).unwrap();
        }
    }
}
