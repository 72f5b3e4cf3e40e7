//! `sim completions` and `sim man`.

use std::process::Command;

use crate::support::Sandbox;

#[test]
fn every_shell_is_told_the_commands_and_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = sandbox.stdout(&format!("completions {shell}"));
        assert!(script.contains("starter") && script.contains("external-timeout"), "{shell}");
    }
    sandbox.refuses("completions tcsh", "possible values");
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_flag_of_a_command() {
    let script = Sandbox::new().stdout("completions bash")
        + "COMP_WORDS=(sim moves --posi); COMP_CWORD=2; _sim sim --posi moves; echo $COMPREPLY";
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("try.bash"), script).unwrap();
    let output = Command::new("bash").arg(sandbox.path("try.bash")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "--position\n");
}

#[test]
fn the_manual_has_a_page_for_each_command_with_its_flags_and_examples() {
    let sandbox = Sandbox::new();
    sandbox.stdout("man --out share/man1");
    let main_page = sandbox.read("share/man1/sim.1");
    assert_eq!(main_page, sandbox.stdout("man"));
    assert!(main_page.contains(r"\-\-games") && main_page.contains(r"sim\-moves(1)"));
    let moves = sandbox.read("share/man1/sim-moves.1");
    assert!(moves.contains(r"\-\-position") && moves.contains(".SH EXAMPLES\n.nf\nsim moves"));
}

/// zsh refuses a pattern that matches no file.
#[test]
fn no_example_has_brackets_outside_quotes() {
    let sandbox = Sandbox::new();
    sandbox.stdout("man --out pages");
    for (page, text) in sandbox.contents("pages") {
        for line in text.replace(r"\*(Aq", "'").lines() {
            let mut unquoted = line.split(['\'', '"']).step_by(2);
            assert!(unquoted.all(|words| !words.contains("=[")), "{page}: {line}");
        }
    }
}
