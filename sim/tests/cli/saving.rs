//! Nothing of the user's is ever lost.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Sandbox, parse_csv};

const MATCH: &str = "--bots greedy,random --rules classic --games 100";
const LEAGUE: &str = "tournament --bots greedy,random --rules classic --games 100";
const TUNE: &str =
    "tune --players 2 --minutes 8 --no-skill --no-strong --games 50 --max-changes 1 --seed 1";
const READS_IT: &str = "this command reads it";

fn write(sim: &Sandbox, name: &str, text: &str) {
    fs::write(sim.path(name), text).unwrap();
}

/// Adds a line to a file, and gives its new text.
fn edit(sim: &Sandbox, name: &str) -> String {
    write(sim, name, &(sim.read(name) + "# mine\n"));
    sim.read(name)
}

fn names(sim: &Sandbox, folder: &str) -> Vec<String> {
    let files = sim.path(folder).read_dir().unwrap();
    let mut names: Vec<_> = files.map(|f| f.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn backups(sim: &Sandbox, folder: &str) -> Vec<String> {
    names(sim, folder).into_iter().filter(|name| name.contains(".backup")).collect()
}

#[test]
fn every_edit_of_a_rule_file_is_kept() {
    let (sim, line) = (Sandbox::new(), "rules classic --out ours.toml");
    sim.stdout(line);
    sim.stdout(line);
    assert_eq!(names(&sim, ""), ["ours.toml"]);

    let first = edit(&sim, "ours.toml");
    assert!(sim.ends_with(0, line).1.contains("ours.toml as ours.toml.backup"));
    write(&sim, "ours.toml", "pegs = 2");
    sim.stdout(line);
    assert_eq!(sim.read("ours.toml.backup"), first);
    assert_eq!(sim.read("ours.toml.backup-2"), "pegs = 2");
    assert_eq!(sim.read("ours.toml"), sim.stdout("rules classic"));
}

#[test]
fn a_result_with_notes_added_is_kept() {
    let sim = Sandbox::new();
    for (file, line) in [
        ("rates.csv", MATCH),
        ("rates.json", MATCH),
        ("rates.html", MATCH),
        ("game.html", "replay --bots greedy,random"),
    ] {
        let line = format!("{line} --out {file}");
        sim.stdout(&line);
        let edited = edit(&sim, file);
        sim.stdout(&line);
        assert_eq!(sim.read(&format!("{file}.backup")), edited);
    }
}

#[test]
fn results_replace_only_results_of_their_kind() {
    let kinds = [
        ("csv", format!("{MATCH} --seed")),
        ("json", format!("{MATCH} --seed")),
        ("csv", "test greedy random --seed".to_owned()),
        ("json", "replay --bots greedy,random --seed".to_owned()),
        ("html", "replay --bots greedy,random --seed".to_owned()),
        ("html", "compare --games 10 --no-skill --seed".to_owned()),
        ("bin", "train --set pegs=1 --pops 1 --seed".to_owned()),
        ("bin", "solve --set track=8 --set=pegs=".to_owned()),
    ];
    let sim = Sandbox::new();
    for (ending, line) in kinds {
        let file = format!("out.{ending}");
        if !sim.path(&file).exists() {
            write(&sim, &file, "<title>Mine</title>");
        }
        let run = |value| {
            let (before, kept) = (fs::read(sim.path(&file)).unwrap(), backups(&sim, ""));
            sim.stdout(&format!("{} --out {file}", format!("{line} {value}").replace("= ", "=")));
            assert_ne!(fs::read(sim.path(&file)).unwrap(), before, "{line}");
            let new = backups(&sim, "").into_iter().find(|name| !kept.contains(name));
            new.inspect(|name| assert_eq!(fs::read(sim.path(name)).unwrap(), before)).is_some()
        };
        assert_eq!([run(1), run(2)], [true, false], "{line}");
    }
}

#[test]
fn a_file_that_the_command_reads_is_refused() {
    let sim = Sandbox::new();
    write(&sim, "pegs=3.toml", "pegs = 3");
    write(&sim, "my bot.py", "pass");
    fs::create_dir(sim.path("U")).unwrap();
    write(&sim, "U/best.toml", "pegs = 3");
    sim.stdout("replay --bots greedy,random --out game.json");
    for line in [
        "--bots greedy,random --rules pegs=3.toml --out ./pegs=3.toml",
        "rules pegs=3.toml --set pegs=2 --out pegs=3.toml",
        "train --rules pegs=3.toml --out U/../pegs=3.toml",
        "solve --rules pegs=3.toml --out pegs=3.toml",
        "moves --rules pegs=3.toml --position h,h,h/h,h,h --pop 6 --out pegs=3.toml",
        "check mine --external \"mine=python3 'my bot.py'\" --out 'my bot.py'",
        "check mine --external \"mine=run '--script=my bot.py'\" --out 'my bot.py'",
        "replay game.json --out game.json",
        "tune --players 2 --minutes 8 --rules U/best.toml --out U --overwrite",
        &format!("{MATCH} --state L --out L"),
        &format!("{LEAGUE} --state L --out L"),
        &format!("{LEAGUE} --state L --out L/deeper"),
        &format!("{LEAGUE} --state L/ratings.csv --out L"),
    ] {
        sim.refuses(line, READS_IT);
    }
    assert_eq!(names(&sim, ""), ["U", "game.json", "my bot.py", "pegs=3.toml"]);
}

#[test]
fn a_word_that_only_looks_like_an_input_is_none() {
    let sim = Sandbox::new();
    for out in ["100", "100", "classic", "classic", "greedy", "greedy"] {
        sim.stdout(&format!("{MATCH} --out {out}"));
    }
    assert_eq!(names(&sim, ""), ["100", "classic", "greedy"]);
}

#[test]
fn the_state_file_may_be_in_the_folder_of_results() {
    let sim = Sandbox::new();
    let line = format!("{LEAGUE} --out new/lg --state new/lg/run.state");
    assert_eq!(sim.stdout(&line), sim.stdout(&line));
    assert_eq!(names(&sim, "new"), ["lg"]);
    assert!(sim.path("new/lg/run.state").exists() && sim.path("new/lg/report.html").exists());
}

#[test]
fn an_edit_in_a_folder_is_kept() {
    let sim = Sandbox::new();
    sim.stdout(&format!("{TUNE} --out U"));
    let (tuned, edited) = (sim.read("U/best.toml"), edit(&sim, "U/best.toml"));
    sim.stdout(&format!("{TUNE} --out U"));
    assert_eq!(backups(&sim, "U"), ["best.toml.backup"]);
    assert_eq!([sim.read("U/best.toml"), sim.read("U/best.toml.backup")], [tuned, edited]);

    sim.stdout(&format!("{LEAGUE} --seed 1 --out L"));
    for (file, line) in [
        ("summary.md", "report L"),
        ("report.html", "report L --out L/report.html"),
        ("seats.csv", &format!("{LEAGUE} --seed 2 --out L --overwrite")),
    ] {
        let edited = edit(&sim, &format!("L/{file}"));
        sim.stdout(line);
        assert_eq!(sim.read(&format!("L/{file}.backup")), edited);
    }
    assert_eq!(backups(&sim, "L").len(), 3);
}

/// Makes the folder `L` look as if a release with fewer settings and other reports had written it.
fn age(sim: &Sandbox) {
    let mut manifest: Value = serde_json::from_str(&sim.read("L/manifest.json")).unwrap();
    write(sim, "L/report.html", "as it was drawn then");
    let files = ["L/compare.csv", "L/report.html"].map(|name| sim.read(name)).concat();
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    manifest["fingerprint"] =
        format!("{:016x}", files.bytes().fold(0xcbf2_9ce4_8422_2325, mix)).into();
    manifest["version"] = "0.0.1".into();
    manifest.as_object_mut().unwrap().remove("digests").unwrap();
    manifest["rules"][0]["settings"].as_object_mut().unwrap().remove("pegs").unwrap();
    write(sim, "L/manifest.json", &manifest.to_string());
}

#[test]
fn a_folder_of_an_earlier_release_is_of_the_same_run() {
    let (sim, line) = (Sandbox::new(), "compare --games 10 --no-skill --seed 1 --out L");
    sim.stdout(line);
    let first = sim.contents("L");
    age(&sim);
    sim.stdout(line);
    assert_eq!(sim.contents("L"), first);

    age(&sim);
    let edited = edit(&sim, "L/report.html");
    sim.stdout(line);
    assert_eq!(sim.read("L/report.html.backup"), edited);
    assert_eq!(names(&sim, ""), ["L"]);
}

#[test]
fn other_results_of_the_same_command_go_beside_the_first() {
    let sim = Sandbox::new();
    let line = "tournament --bots expectimax:eval=w,random --rules classic --games 50 --seed 1";
    for seed in [1, 2] {
        sim.stdout(&format!("train --pops 1 --seed {seed} --out w"));
        sim.stdout(&format!("{line} --out L"));
    }
    assert_eq!(names(&sim, ""), ["L", "L-2", "w"]);
    assert_ne!(sim.read("L/metrics.csv"), sim.read("L-2/metrics.csv"));
}

#[test]
fn runs_that_finish_together_on_one_new_folder_lose_nothing() {
    let sim = Sandbox::new();
    let start = |seed| {
        let mut command = sim.command(&format!("{LEAGUE} --seed {seed} --out L"));
        (seed, command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    };
    let runs = ["1", "2", "3", "4", "5", "6"].map(start).into_iter();
    // One that starts late is refused before it plays.
    let ends = runs.map(|(seed, mut run)| (seed, run.wait().unwrap().code()));
    let saved: Vec<_> = ends.filter(|end| end.1 != Some(2)).map(|end| end.0).collect();
    let seed_in = |folder: &String| {
        assert_eq!(names(&sim, folder), names(&sim, "L"));
        let seed = parse_csv(&sim.read(&format!("{folder}/win-rates.csv")))[0]["seed"].clone();
        assert!(sim.read(&format!("{folder}/manifest.json")).contains(&format!("--seed {seed}")));
        seed
    };
    let mut seeds: Vec<_> = names(&sim, "").iter().map(seed_in).collect();
    seeds.sort();
    assert_eq!(seeds, saved);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    /// Runs a script in which `$0` is `sim`.
    fn shell(sim: &Sandbox, script: &str) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script, env!("CARGO_BIN_EXE_sim")]).current_dir(sim.path(""));
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    }

    #[test]
    fn streams_are_written_to() {
        let (sim, line) = (Sandbox::new(), format!("{MATCH} --seed 1"));
        let csv = sim.stdout(&format!("{line} --out -"));
        symlink("/dev/stdout", sim.path("link")).unwrap();
        for out in ["/dev/stdout >>", "link >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
            write(&sim, "log", "earlier\n");
            shell(&sim, &format!("\"$0\" {line} --out {out}log"));
            assert!(sim.read("log").starts_with(&format!("earlier\n{csv}")), "{out}");
        }
        shell(&sim, &format!("\"$0\" {line} --out /dev/stdout >log"));
        assert_eq!(sim.read("log"), csv.clone() + &sim.stdout(&format!("{line} --out /dev/null")));
        shell(&sim, &format!("mkfifo pipe; cat pipe >log & \"$0\" {line} --out pipe; wait"));
        assert_eq!(sim.read("log"), csv);
        assert_eq!(names(&sim, ""), ["link", "log", "pipe"]);

        let solve = "\"$0\" solve --set pegs=1 --out";
        shell(&sim, &format!("{solve} /dev/stdout >a; {solve} b; cmp a b"));
        sim.refuses(&format!("{line} --out /dev/fd/999"), "cannot write to /dev/fd/999");
    }

    #[test]
    fn links_are_written_through() {
        let sim = Sandbox::new();
        for folder in ["real", "L"] {
            fs::create_dir(sim.path(folder)).unwrap();
        }
        let links = [
            ("out.csv", "real/out.csv", format!("{MATCH} --out out.csv")),
            ("bot.py", "real/bot.py", "starter --out bot.py".to_owned()),
            ("L/summary.md", "../real/summary.md", format!("{LEAGUE} --out L")),
            ("M", "real/M", format!("{LEAGUE} --out M")),
        ];
        for (link, end, line) in links {
            symlink(end, sim.path(link)).unwrap();
            sim.stdout(&line);
            assert!(sim.path(link).is_symlink() && sim.path(link).exists(), "{link}");
        }
        let edited = edit(&sim, "L/summary.md");
        sim.stdout("report L");
        assert_eq!(sim.read("real/summary.md.backup"), edited);
        assert!(sim.path("L/summary.md").is_symlink());
    }

    #[test]
    fn a_link_hides_no_input_and_no_mistake() {
        let sim = Sandbox::new();
        write(&sim, "ours.toml", "pegs = 3");
        fs::create_dir(sim.path("L")).unwrap();
        fs::hard_link(sim.path("ours.toml"), sim.path("hard")).unwrap();
        for (link, end) in [("soft", "ours.toml"), ("L/seats.csv", "../soft"), ("to-state", "s")] {
            symlink(end, sim.path(link)).unwrap();
        }
        for out in ["soft", "hard", "to-state"] {
            sim.refuses(&format!("{MATCH} --rules ours.toml --state s --out {out}"), READS_IT);
        }
        sim.refuses(&format!("{LEAGUE} --rules ours.toml --out L --overwrite"), READS_IT);
        for (link, end) in [("circle", "circle"), ("astray", "no/folder")] {
            symlink(end, sim.path(link)).unwrap();
            sim.refuses(&format!("{MATCH} --out {link}"), "choose another --out");
        }
        sim.refuses(&format!("{LEAGUE} --out circle"), "choose another --out");
    }

    #[test]
    fn a_write_that_fails_leaves_things_as_they_were() {
        let sim = Sandbox::new();
        write(&sim, "t", "mine");
        for line in ["solve --set pegs=2 --out t", &format!("{LEAGUE} --out L")] {
            shell(&sim, &format!("ulimit -f 8; \"$0\" {line} && exit 1; test $? = 1"));
        }
        assert_eq!((names(&sim, ""), sim.read("t")), (vec!["t".to_owned()], "mine".to_owned()));
    }
}
