//! `sim report`, on a saved tournament in the first format of the folder.

use std::fs;

use itertools::Itertools;

use crate::support::Sandbox;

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
    let sandbox = saved(|name, text| match name {
        "ratings.csv" => "rules,players,bot,elo,ci_low,ci_high\n\
                          Mühle,2,random,-123.4,-130,-120\nMühle,2,greedy,123.4,120,130\n"
            .into(),
        _ => text.into(),
    });
    let [report, summary] = documents(&sandbox);
    assert!(report.contains("-130.0 to -120.0") && summary.contains("123.4 (120.0 to 130.0)"));
}

#[test]
fn results_that_a_spreadsheet_saved_again_give_the_same_report() {
    let clean = documents(&saved(|_, text| text.into()));
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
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
        ("ratings.csv", "elo", "rating", "ratings.csv: it has no column `elo`"),
        ("ratings.csv", "greedy,", "greedy,x", "ratings.csv, line 3: `elo` is `x"),
        ("ratings.csv", "greedy,", "greedy,99", "line 3: `elo` should lie from `ci_low` to"),
        ("ratings.csv", "greedy", "random", "line 3: it is about the same thing as line 2"),
        ("ratings.csv", ".", ",", "line 2: it has 9 fields, but the header has 6"),
        (
            "seats.csv",
            "greedy",
            "gredy",
            "`bot` is `gredy`, but should be one of `random`, `greedy`",
        ),
        ("seats.csv", "Mühle,2", "Mühle,3", "`players` is 3, which this tournament did not have"),
        ("win-rates.csv", "greedy,400", "greedy,800", "`win_rate` is not wins / games for greedy"),
        ("manifest.json", "\"format\": 1", "\"format\": 2", "it is in format 2"),
        ("manifest.json", "\"pegs\": 2", "\"pegs\": 9", "manifest.json: `pegs` cannot be 9"),
        ("manifest.json", "\"kind\": \"tournament", "\"kind\": \"tune", "results of `sim tune`"),
    ];
    for (file, old, new, reason) in cases {
        let sandbox =
            saved(|name, text| if name == file { text.replace(old, new) } else { text }.into());
        sandbox.refuses("report saved", reason);
        assert!(!sandbox.path("saved/report.html").exists());
    }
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
