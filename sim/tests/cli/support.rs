//! Runs `sim` in a folder of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A row of CSV, by column.
pub(crate) type Row = BTreeMap<String, String>;

/// An empty working folder, which is removed afterwards.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of a file, or of each file in a folder by its name.
    pub(crate) fn contents(&self, name: &str) -> BTreeMap<String, String> {
        let Ok(files) = self.path(name).read_dir() else {
            return [(String::new(), self.read(name))].into();
        };
        let files = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        files.map(|file| (file.clone(), self.read(&format!("{name}/{file}")))).collect()
    }

    /// `sim` with the arguments of `line`, which is split into words as a shell would.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sim"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// The standard output and standard error of a run that must end with `status`.
    pub(crate) fn ends_with(&self, status: i32, line: &str) -> (String, String) {
        let Output { status: found, stdout, stderr } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "sim {line}\n{stderr}");
        (stdout, stderr)
    }

    /// The standard output of a run that must succeed.
    pub(crate) fn stdout(&self, line: &str) -> String {
        self.ends_with(0, line).0
    }

    /// The rows that a run prints with `--format csv`.
    pub(crate) fn rows(&self, line: &str) -> Vec<Row> {
        parse_csv(&self.stdout(&format!("{line} --format csv")))
    }

    /// Checks that `line` is refused as bad input, with a message that has `reason` in it.
    pub(crate) fn refuses(&self, line: &str, reason: &str) {
        let (stdout, stderr) = self.ends_with(2, line);
        assert!(stderr.contains(reason), "sim {line}\nshould say: {reason}\nbut said: {stderr}");
        assert_eq!(stdout, "", "sim {line}");
    }
}

pub(crate) fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The number in a column.
pub(crate) fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("`{column}` is no number in {row:?}"))
}

/// On one line, so that a sentence can be looked for wherever it wraps.
pub(crate) fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
