//! The manual's commands run, and print what it says that they do.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Sandbox;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap().replace("\\\n", "")
}

/// The lines of the fenced blocks in this `language`.
fn fenced<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").filter_map(move |block| block.strip_prefix(language)).flat_map(str::lines)
}

/// The same command with little work to do, unless it needs a shell or a browser.
fn shortened(line: &str) -> Option<String> {
    let mut words = shlex::split(line.strip_prefix("sim ")?)?;
    let opens_a_board = words[0] == "play"
        || words[0] == "lab"
        || words[0] == "hint" && !line.contains("--position");
    if opens_a_board || line.contains(" | ") || line.contains(['~', '*', '$']) {
        return None;
    }
    if let Some(at) = words.iter().position(|word| word == "--games") {
        words.drain(at..at + 2);
    }
    let less = match &*words[0] {
        "compare" if line.contains("--bot") || line.contains("--table") => "--games 20 --no-skill",
        "compare" => "--games 20 --bot greedy --no-skill",
        "tune" => "--games 20 --max-changes 0",
        "train" => "--pops 20k",
        "hint" | "moves" | "replay" | "rules" | "solve" | "starter" => "",
        _ => "--games 20",
    };
    Some(format!("{} {less}", shlex::try_join(words.iter().map(String::as_str)).ok()?))
}

#[test]
fn every_example_runs() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("house-rules")).unwrap();
    for file in root().join("house-rules").read_dir().unwrap().flatten() {
        fs::copy(file.path(), sandbox.path("house-rules").join(file.file_name())).unwrap();
    }
    let docs = root().join("docs").read_dir().unwrap().flatten().map(|file| file.path());
    let docs = docs.filter(|path| path.is_file()).map(|path| page(path.to_str().unwrap()));
    let docs: Vec<String> = docs.collect();
    let readme = page("README.md");
    let questions = readme.lines().filter_map(|row| row.split(" | ").nth(1));
    let questions = questions.flat_map(|cell| cell.split('`').skip(1).step_by(2).take(2));
    let examples = docs.iter().flat_map(|page| fenced(page, "sh"));
    let lines: Vec<String> = questions.chain(examples).filter_map(shortened).collect();
    assert!(lines.len() > 25, "{lines:?}");
    lines.iter().for_each(|line| _ = sandbox.stdout(line));
}

#[test]
fn the_first_command_prints_what_the_readme_shows() {
    let printed = Sandbox::new().stdout("--games 1000000 --bots greedy,expectimax --seed 7");
    assert!(printed.lines().eq(fenced(&page("README.md"), "text\n")), "{printed}");
}

#[test]
fn columns_are_listed_in_the_order_of_their_files() {
    let sandbox = Sandbox::new();
    let header = |line: &str| {
        let csv = sandbox.stdout(&format!("{line} --games 2 --format csv"));
        csv.lines().next().unwrap().to_owned()
    };
    let results = page("docs/results.md");
    let rows = results.split("| column | meaning |").nth(1).unwrap().lines().skip(2);
    let names =
        rows.map_while(|row| row.split('|').nth(1)).flat_map(|it| it.split('`').skip(1).step_by(2));
    assert_eq!(names.collect::<Vec<_>>().join(","), header("--bots random,random"));
    for (name, line) in [
        ("house-rules", "compare --bot greedy --no-skill"),
        ("strategy-lab", "export --bots random,random"),
    ] {
        assert!(
            page(&format!("docs/{name}.md")).contains(&format!("`{}`", header(line))),
            "{line}"
        );
    }

    sandbox.stdout("tournament --bots random,greedy --games 2 --out league");
    let tournaments = page("docs/tournaments.md");
    for (file, text) in sandbox.contents("league").iter().filter(|file| file.0.ends_with(".csv")) {
        let row =
            tournaments.lines().find(|row| row.starts_with(&format!("| `{file}`"))).expect(file);
        let listed = row.split('|').nth(3).unwrap().split('`').nth(1).unwrap();
        let mut columns = vec!["rules".to_owned(), "players".to_owned()];
        for name in listed.split(',') {
            let last = columns[columns.len() - 1].clone();
            columns.extend(if name == "…" {
                vec![format!("{last}_low"), format!("{last}_high")]
            } else {
                vec![name.to_owned()]
            });
        }
        assert_eq!(text.lines().next().unwrap(), columns.join(","));
    }
}
