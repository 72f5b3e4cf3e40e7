//! `--external`: programs as bots, and all the ways in which they go wrong. The bot is
//! `tests/bots/puppet.py`, which needs `python3`.

use std::fs;

use crate::support::{Sandbox, number};

const PUPPET: &str = include_str!("../bots/puppet.py");
const ONE_RUN: &str = "--bots mine,greedy --rules classic --seed 5";

/// A sandbox with `puppet.py` in it, and the flag that makes that bot behave as `act` says.
pub(crate) fn puppet(act: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("puppet.py"), PUPPET).unwrap();
    (sandbox, format!("--external 'mine=python3 -S puppet.py {act}'"))
}

/// The message of a run that the bot must end, leaving no result.
fn failure(sandbox: &Sandbox, flags: &str) -> String {
    let (stdout, stderr) = sandbox.ends_with(1, &format!("{ONE_RUN} {flags} --out wins.csv"));
    assert!(stdout.is_empty() && !sandbox.path("wins.csv").exists(), "{flags}");
    assert!(stderr.contains("the bot `mine` failed"), "{flags}: {stderr}");
    stderr
}

#[test]
fn a_program_that_uses_its_luck_repeats_on_any_threads_and_backend() {
    let (sandbox, bot) = puppet("random");
    let run = |flags| sandbox.rows(&format!("--bots mine,random --games 600 {bot} {flags}"));
    let rows = run("--seed 1 --threads 1");
    assert_eq!(rows, run("--seed 1 --threads 3 --backend scalar"));
    assert!(rows.iter().all(|row| (number(row, "win_rate") - 0.5).abs() < 0.08), "{rows:?}");
}

#[test]
fn the_flag_works_before_and_after_a_command_and_other_flags_do_not() {
    let sandbox = Sandbox::new();
    for line in ["bots --external 'mine=my bot'", "--external 'mine=my bot' bots --external b=c"] {
        assert!(sandbox.stdout(line).contains("Asks the program `my bot`"), "{line}");
    }
    sandbox.refuses("--format csv bots", "put 'bots' first");
}

#[test]
fn the_command_is_split_into_words_and_no_shell_reads_it() {
    let (sandbox, _) = puppet("");
    let bot = r#"--external 'mine=python3 puppet.py arguments "a b" $HOME ; > out #1 *.py'"#;
    let message = failure(&sandbox, bot);
    assert!(message.contains("['a b', '$HOME', ';', '>', 'out', '#1', '*.py']"), "{message}");
    assert!(!sandbox.path("out").exists());
}

#[cfg(unix)]
#[test]
fn running_out_of_open_files_is_no_fault_of_the_bot() {
    let (sandbox, bot) = puppet("random");
    // Each limit is met at another step of starting a program.
    for files in 8..12 {
        let line = format!("ulimit -n {files}; exec \"$0\" {ONE_RUN} {bot} --threads 4");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_sim")]).current_dir(sandbox.path(""));
        let stderr = String::from_utf8(shell.output().unwrap().stderr).unwrap();
        assert!(stderr.contains("ulimit -n") && !stderr.contains("mine"), "{files}: {stderr}");
    }
}

#[test]
fn bad_flags_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, reason) in [
        ("--external bot.py", "write NAME=COMMAND"),
        ("--external mine=", "the command is empty"),
        ("--external \"mine=python3 'bot\"", "unclosed quote"),
        ("--external Greedy=true", "already a bot called `Greedy`"),
        ("--external mine=true --external mine=false", "already a bot called `mine`"),
        ("--external a,b=true", "cannot name a bot"),
        ("--external-timeout 0", "0.1 to 86400 seconds"),
        ("--external-timeout nan", "0.1 to 86400 seconds"),
    ] {
        sandbox.refuses(&format!("{ONE_RUN} {flags}"), reason);
    }
}

#[test]
fn a_program_that_cannot_start_or_shake_hands_is_told_why() {
    let (sandbox, _) = puppet("");
    for (command, reason) in [
        ("no-such-program", "there is no program `no-such-program`"),
        ("./puppet.py", "as in `python3 ./puppet.py`"),
        ("python3 missing.py", "can't open file"),
        ("true", "exited with status 0"),
        ("sleep 100", "no answer within 1 s"),
        ("yes", "it wrote `y` where a line like {\"protocol\": 1} was due"),
        ("yes \"\"", "no answer within 1 s"),
        ("cat /dev/zero", "a line of over 1 MiB"),
        ("cat", "where a line like {\"id\": 1, \"choices\""),
        (r#"echo "{\"protocol\": 2}""#, "it speaks protocol 2, and this `sim` speaks 1"),
        (r#"echo "{\"error\": \"classic only\"}""#, "it said: classic only"),
    ] {
        let timeout = if reason.starts_with("no answer") { 1 } else { 60 };
        let flags = format!("--external 'mine={command}' --external-timeout {timeout}");
        let message = failure(&sandbox, &flags);
        assert!(message.contains(reason) && message.contains("sim check mine"), "{message}");
    }
}

#[test]
fn a_fault_in_play_gives_the_position_the_last_words_and_a_command_that_repeats_it() {
    for (act, reason) in [
        ("crash", "exited with status 1"),
        ("segfault", "SIGSEGV"),
        ("hang", "no answer within 3 s"),
        ("illegal", "it chose -1 among the options 0 to"),
        ("chatter", "print all else to standard error"),
        ("flood", "a line of over 1 MiB"),
    ] {
        let (sandbox, bot) = puppet(act);
        let timeout = if act == "hang" { 3 } else { 60 };
        let flags = format!("{bot} --external-timeout {timeout} --set finish=any --threads 1");
        let message = failure(&sandbox, &flags);
        // The puppet misbehaves only where it can capture, and says where that is.
        let (_, rest) = message.split_once("  | misbehaving on ").expect(&message);
        let place = format!("failed on {}:", rest.lines().next().unwrap());
        assert!(message.contains(reason) && message.contains(&place), "{message}");
        assert!(message.contains("seed 5") && message.len() < 10_000, "{message}");

        let again = message.lines().last().unwrap().trim().strip_prefix("sim ").unwrap();
        assert!(again.contains("--set finish=any --position"), "{again}");
        let (_, repeated) = sandbox.ends_with(1, again);
        assert!(repeated.contains(reason) && repeated.contains(&place), "{repeated}");
    }
}

#[test]
fn answers_that_are_out_of_step_are_never_played() {
    for (act, reason) in [("twice", "was due"), ("short", "its list of choices is 0 long")] {
        let (sandbox, bot) = puppet(act);
        let message = failure(&sandbox, &bot);
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_bot_that_never_reads_runs_out_of_time() {
    let (sandbox, bot) = puppet("deaf");
    let message = failure(&sandbox, &format!("{bot} --external-timeout 2 --threads 1"));
    assert!(message.contains("no answer within 2 s"), "{message}");
}

#[test]
fn windows_line_ends_floats_and_a_noisy_standard_error_change_nothing() {
    let rows = ["random", "untidy"].map(|act| {
        let (sandbox, bot) = puppet(act);
        sandbox.rows(&format!("{ONE_RUN} --games 50 {bot}"))
    });
    assert_eq!(rows[0], rows[1]);
}

#[cfg(target_os = "linux")]
mod lifetime {

    use std::time::{Duration, Instant};

    use super::*;
    use crate::running::Running;

    fn eventually(what: &str, holds: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds() {
            assert!(Instant::now() < deadline, "it never happened that {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// The ids that the bots and their own children have written down.
    fn processes(sandbox: &Sandbox) -> Vec<String> {
        let ids = fs::read_to_string(sandbox.path("ids")).unwrap_or_default();
        ids.split_whitespace().map(str::to_owned).collect()
    }

    fn is_running(id: &String) -> bool {
        fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    }

    #[test]
    fn no_child_or_grandchild_outlives_a_run_that_ends_by_itself() {
        for (act, status) in [("random stubborn", 0), ("illegal stubborn", 1)] {
            let (sandbox, bot) = puppet(act);
            sandbox.ends_with(status, &format!("{ONE_RUN} --games 500 {bot}"));
            assert!(processes(&sandbox).len() >= 2);
            eventually("all ended", || !processes(&sandbox).iter().any(is_running));
        }
    }

    #[test]
    fn no_child_or_grandchild_outlives_a_signal() {
        for (signal, act) in [("KILL", ""), ("KILL", "own-group"), ("TERM", ""), ("INT", "")] {
            let (sandbox, bot) = puppet(&format!("hang stubborn {act}"));
            let line = format!("{ONE_RUN} {bot} --threads 2 --external-timeout 600");
            let mut sim = Running::start(sandbox.command(&line));
            eventually("two bots started", || processes(&sandbox).len() == 4);
            assert!(processes(&sandbox).iter().all(is_running));

            sim.signal(signal);
            eventually("all ended", || !processes(&sandbox).iter().any(is_running));
        }
    }
}

#[test]
fn parameters_reach_the_program_and_make_bots_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.stdout("starter --out mybot.py");
    let flags = "--rules classic --games 1500 --seed 1 --external 'mine=python3 -S mybot.py'";
    let rows = sandbox.rows(&format!("--bots mine:rivals=1:danger=1,mine {flags}"));
    assert!(
        rows[0]["bot"] == "mine:rivals=1:danger=1" && number(&rows[0], "ci_low") > 0.52,
        "{rows:?}"
    );
    let (_, stderr) = sandbox.ends_with(1, &format!("--bots mine:fear=1,mine {flags}"));
    assert!(stderr.contains("there is no weight called fear"), "{stderr}");
    sandbox.refuses(&format!("--bots mine:out=1:out=2,mine {flags}"), "`out` twice");
}
