//! Whole processes, built and timed by the clock on the wall.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

use crate::Work;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// What a process did, and how long it took from start to exit.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The games that it played.
    pub games: f64,
    /// Their pops.
    pub pops: f64,
    /// The time.
    pub seconds: f64,
}

impl Timing {
    /// The measure of speed that can be compared between rule sets.
    pub fn pops_per_second(self) -> f64 {
        self.pops / self.seconds
    }
}

/// `plain.c`, compiled for this processor.
pub struct PlainLoop(TempDir);

impl PlainLoop {
    /// The games of one run.
    pub const GAMES: u64 = 1_000_000;
    /// Their pops.
    pub const POPS: u64 = 110_840_832;

    /// Compiles it with `$CC`, or else `cc`.
    pub fn build() -> Self {
        let folder = TempDir::new().expect("there is a temporary folder");
        let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
        cc.args(["-O3", "-march=native", "-o"]).arg(folder.path().join("plain"));
        output_of(cc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("plain.c")));
        Self(folder)
    }

    /// Runs it once, and checks what it found.
    pub fn time(&self) -> Timing {
        let (output, seconds) = output_of(&mut Command::new(self.0.path().join("plain")));
        let (games, pops) = (Self::GAMES, Self::POPS);
        assert_eq!(
            output.trim(),
            format!("{games} games, {pops} pops, 509046 won by the first player")
        );
        Timing { games: games as f64, pops: pops as f64, seconds }
    }
}

/// The `sim` binary.
pub struct Sim(PathBuf);

impl Sim {
    /// The binary that `$SIM` names, or else a release build that is portable if this one is.
    pub fn build() -> Self {
        if let Some(path) = env::var_os("SIM") {
            return Self(path.into());
        }
        Self::build_in(Path::new(ROOT), cfg!(feature = "portable"))
    }

    /// The binary that `$OLD_SIM` names, or else a release build of a commit of this repository.
    pub fn of_commit(commit: &str) -> Self {
        if let Some(path) = env::var_os("OLD_SIM") {
            return Self(path.into());
        }
        let checkout = Path::new(ROOT).join("target/against");
        let git = |folder: &Path, words: &[&str]| {
            output_of(Command::new("git").current_dir(folder).args(words)).0
        };
        let id = git(Path::new(ROOT), &["rev-parse", "--verify", commit]);
        if !checkout.exists() {
            git(Path::new(ROOT), &["clone", "--quiet", "--shared", ".", "target/against"]);
        }
        git(&checkout, &["checkout", "--quiet", "--detach", id.trim()]);
        Self::build_in(&checkout, false)
    }

    fn build_in(checkout: &Path, is_portable: bool) -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(checkout).env_remove("CARGO_TARGET_DIR");
        cargo.args("build --release --bin sim".split(' '));
        cargo.args(is_portable.then_some("--features=trouble-sim/portable"));
        let (messages, _) = output_of(cargo.arg("--message-format=json-render-diagnostics"));
        let executable = messages.lines().find_map(|line| {
            Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into())
        });
        Self(executable.expect("cargo names the binary that it built"))
    }

    /// Runs a command once in an empty folder, and gives its CSV and the seconds that it took.
    pub fn run(&self, words: &str) -> (String, f64) {
        let (folder, mut sim) =
            (TempDir::new().expect("there is a temporary folder"), Command::new(&self.0));
        sim.current_dir(folder.path()).args(words.split_whitespace()).args(["--format", "csv"]);
        output_of(sim.args((!words.starts_with("solve")).then_some("--seed=1")))
    }

    /// Runs the main job once, with some further `flags`.
    pub fn time(&self, work: Work, games: u64, flags: &str) -> Timing {
        let (preset, changes) = work.rule_words();
        let mut sim = Command::new(&self.0);
        sim.args(["--rules", preset, "--bots", work.bots, "--games", &games.to_string()]);
        sim.args(changes.flat_map(|change| ["--set", change]));
        sim.args(["--seed", "1", "--format", "json"]).args(flags.split_whitespace());
        let (json, seconds) = output_of(&mut sim);

        let rows: Vec<Value> = serde_json::from_str(&json).expect("sim prints JSON");
        let mut timing = Timing { games: 0.0, pops: 0.0, seconds };
        for row in rows.iter().filter(|row| row["entrant"] == 1) {
            assert_eq!((&row["games"], &row["unfinished"]), (&games.into(), &0.into()));
            timing.games += games as f64;
            timing.pops += games as f64 * row["mean_pops"].as_f64().expect("games finished");
        }
        timing
    }
}

/// The standard output of a command that must succeed, and the seconds that it took.
fn output_of(command: &mut Command) -> (String, f64) {
    let started = Instant::now();
    let output = command.stderr(Stdio::inherit()).output();
    let seconds = started.elapsed().as_secs_f64();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed");
    (String::from_utf8_lossy(&output.stdout).into_owned(), seconds)
}
