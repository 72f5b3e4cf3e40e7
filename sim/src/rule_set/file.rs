//! Finds a rule set by what a user typed: a preset, or else a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use trouble_engine::{Preset, Rules, UnknownName};

use super::{RuleSet, read};
use crate::Error;

/// Some thirty times the size of a file with every setting and its comments.
const LARGEST_FILE: usize = 64 * 1024;

impl RuleSet {
    /// Finds the preset of this name, or else reads the rule file at this path.
    pub fn load(text: &str) -> Result<Self, Error> {
        let no_preset = match text.parse::<Preset>() {
            Ok(preset) => return Ok(Self::from(preset).with_source(text)),
            Err(unknown) => unknown,
        };
        let path = Path::new(text);
        let bytes = read_start(path).map_err(|error| unreadable(path, &error, &no_preset))?;
        let (name, rules) =
            decode(&bytes).and_then(|text| read::parse(&text)).map_err(|e| e.about(text))?;
        Ok(Self::new(choose_name(name, path, &rules), rules).with_source(text))
    }
}

/// Enough of a file to tell whether it is too large.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > LARGEST_FILE {
        let limit = LARGEST_FILE / 1024;
        return Err(Error::input(format!(
            "a rule file may have up to {limit} KiB, and this has more; is it the right file?"
        )));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(Error::input("this is not plain text; save it as text, in UTF-8"));
    }
    Ok(text.into_owned())
}

fn unreadable(path: &Path, error: &io::Error, no_preset: &UnknownName) -> Error {
    let shown = path.display();
    if error.kind() != io::ErrorKind::NotFound {
        return Error::input(format!("cannot read the rule file {shown}: {}", error.kind()));
    }
    let mut with_ending = [".toml", ".txt"].iter().map(|ending| format!("{shown}{ending}"));
    Error::input(match with_ending.find(|file| Path::new(file).is_file()) {
        Some(file) => format!("there is no rule file {shown}; did you mean {file}?"),
        None if path.extension().is_some() || path.components().count() > 1 => {
            format!("there is no rule file {shown}; `sim rules classic --out FILE` starts one")
        }
        None => format!("{no_preset}, or the path of a rule file"),
    })
}

/// The file's `name`, or else the name of the file. A preset that was printed and then edited
/// must not pass for the preset, so a preset's name goes only to its own rules.
fn choose_name(name: Option<String>, path: &Path, rules: &Rules) -> String {
    let stem = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
    let is_honest = |name: &String| name.parse::<Preset>().map_or(true, |p| p.rules() == *rules);
    let name = [name, stem].into_iter().flatten().find(is_honest);
    name.unwrap_or_else(|| path.display().to_string()).replace(char::is_control, " ")
}
