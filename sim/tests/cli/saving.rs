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

/// Runs `line`, which must keep `file` as it was under a backup name, and say so.
fn keeps(sim: &Sandbox, file: &str, line: &str) {
    let before = fs::read(sim.path(file)).unwrap();
    assert!(sim.ends_with(0, line).1.contains(&format!("as {file}.backup")), "{line}");
    assert_ne!(fs::read(sim.path(file)).unwrap(), before, "{line}");
    assert_eq!(fs::read(sim.path(&format!("{file}.backup"))).unwrap(), before, "{line}");
}

#[test]
fn another_table_keeps_the_first_and_does_not_copy_it() {
    let sim = Sandbox::new();
    sim.stdout("solve --set pegs=2 --out t.table");
    let first = same_file::Handle::from_path(sim.path("t.table")).unwrap();
    keeps(&sim, "t.table", "solve --set pegs=1 --out t.table");
    assert_eq!(same_file::Handle::from_path(sim.path("t.table.backup")).unwrap(), first);
}

#[test]
fn other_weights_keep_the_first() {
    let sim = Sandbox::new();
    sim.stdout("train --pops 1 --out w.weights");
    keeps(&sim, "w.weights", "train --pops 1 --rules 2024 --out w.weights");
}

#[test]
fn rows_that_were_added_by_hand_are_kept() {
    let (sim, line) = (Sandbox::new(), format!("{MATCH} --seed 1 --out e.csv"));
    sim.stdout(&line);
    let text = sim.read("e.csv");
    write(&sim, "e.csv", &format!("{text}{}\n", text.lines().last().unwrap()));
    keeps(&sim, "e.csv", &line);
}

#[test]
fn a_game_that_was_typed_into_a_record_is_kept() {
    let sim = Sandbox::new();
    sim.stdout("replay --bots greedy,random --seed 1 --out g.json");
    write(&sim, "g.json", &sim.read("g.json").replace("greedy", "Grandma"));
    keeps(&sim, "g.json", "replay --bots greedy,random --seed 2 --out g.json");
}

#[test]
fn a_table_saved_into_another_folder_leaves_that_whole() {
    let sim = Sandbox::new();
    let league = sim.stdout(&format!("{LEAGUE} --seed 1 --out league"));
    sim.stdout(&format!("{LEAGUE} --seed 2 --out other"));
    keeps(&sim, "league/win-rates.csv", "report other --out league/win-rates.csv");
    assert_eq!(sim.stdout("report league"), league);
}

#[test]
fn overwrite_waives_the_backup_for_every_command_that_saves() {
    let sim = Sandbox::new();
    for line in [
        MATCH,
        "test greedy random",
        "explain greedy --games 2",
        "export --bots greedy,random --games 1",
        "train --set pegs=1 --pops 1",
        "solve --set pegs=1",
        "replay --bots greedy,random",
        "hint --position h,h,3,9/h,h,h,0 --pop 6",
        "moves --position h,h,3,9/h,h,h,0 --pop 6",
        "check greedy --games 1",
        "rules classic",
        "bots",
        "starter",
    ] {
        write(&sim, "out", "mine");
        sim.stdout(&format!("{line} --out out --overwrite"));
        assert_ne!(fs::read(sim.path("out")).unwrap(), b"mine", "{line}");
        assert_eq!(names(&sim, ""), ["out"], "{line}");
    }
}

#[test]
fn a_folder_of_a_different_run_is_refused_unless_it_is_overwritten() {
    let sim = Sandbox::new();
    sim.stdout(&format!("{LEAGUE} --seed 1 --out L"));
    let first = sim.contents("L");
    sim.stdout(&format!("{LEAGUE} --seed 1 --out L"));
    sim.refuses(&format!("{LEAGUE} --seed 2 --out L"), "--overwrite");
    assert_eq!(sim.contents("L"), first);
    edit(&sim, "L/seats.csv");
    sim.stdout(&format!("{LEAGUE} --seed 2 --out L --overwrite"));
    assert_eq!(names(&sim, "L"), first.into_keys().collect::<Vec<_>>());
}

#[test]
fn a_folder_with_no_manifest_keeps_what_is_in_the_way() {
    let sim = Sandbox::new();
    write(&sim, "summary.md", "mine");
    sim.stdout(&format!("{LEAGUE} --out ."));
    assert_eq!(sim.read("summary.md.backup"), "mine");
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
    for out in ["100", "100", "greedy", "greedy", "classic"] {
        sim.stdout(&format!("{MATCH} --seed 1 --out {out}"));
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
        ("seats.csv", &format!("{LEAGUE} --seed 1 --out L")),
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
    (manifest["format"], manifest["version"]) = (1.into(), "0.0.1".into());
    fs::remove_file(sim.path("L/results.json")).unwrap();
    manifest.as_object_mut().unwrap().remove("experiment").unwrap();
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
fn other_figures_of_the_same_command_take_its_folder_and_the_first_are_kept() {
    let sim = Sandbox::new();
    let line = "tournament --bots expectimax:eval=w,random --rules classic --games 50 --seed 1";
    for seed in [1, 2] {
        sim.stdout(&format!("train --pops 1 --seed {seed} --out w --overwrite"));
        sim.stdout(&format!("{line} --out L"));
    }
    assert_eq!(names(&sim, ""), ["L", "w"]);
    assert_eq!(sim.stdout("report L"), sim.stdout(&format!("{line} --out M")));
    for file in ["L/win-rates.csv", "L/results.json", "L/manifest.json"] {
        assert_ne!(sim.read(file), sim.read(&format!("{file}.backup")));
    }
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
    use crate::running::Running;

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
            sim.refuses(&format!("{MATCH} --out {link}"), "choose another place");
        }
        sim.refuses(&format!("{LEAGUE} --out circle"), "choose another place");
    }

    #[test]
    fn the_draft_of_a_killed_run_is_cleared_and_that_of_a_live_one_is_not() {
        let sim = Sandbox::new();
        let drafts = || {
            let sizes = names(&sim, "").into_iter().filter(|name| name.starts_with(".sim-draft"));
            sizes.filter(|name| sim.path(name).metadata().is_ok_and(|it| it.len() > 0)).count()
        };
        let export = sim.command(
            "export --bots random,random --games 20k --backend scalar --threads 1 --out d.csv",
        );
        let mut export = Running::start(export).until(|| drafts() == 1);
        export.signal("STOP");
        sim.stdout("bots --out bots.csv");
        assert_eq!(drafts(), 1);
        export.end_by("KILL");
        sim.stdout("bots --out bots.csv");
        assert_eq!(names(&sim, ""), ["bots.csv"]);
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
