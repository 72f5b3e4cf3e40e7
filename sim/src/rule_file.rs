//! Finds a rule set by what a user typed: a preset, or a file.

use std::io;
use std::path::Path;

use trouble_engine::{Preset, Rules, UnknownName};
use trouble_lab::{Error, RuleSet, rule_text};

use crate::inputs::read_text;

/// Some thirty times the size of a file with every setting and its comments.
const LARGEST_FILE: u64 = 64 * 1024;

/// Finds the preset of this name, or reads the rule file at this path. A name that could mean two
/// different rule sets is refused: `preset:warp` is always the preset, and `./warp` the file.
pub(crate) fn load(typed: &str) -> Result<RuleSet, Error> {
    let preset = match RuleSet::preset_named(typed) {
        Ok(preset) => RuleSet::from(preset).with_source(typed),
        Err(no_preset) => return read(typed, |error| unreadable(typed, &error, &no_preset)),
    };
    // The shell has just made an empty file for `sim rules warp > warp`, which is no rival.
    let is_file = Path::new(typed).metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let has_rival = is_file && typed.parse::<Preset>().is_ok();
    if has_rival && !read(typed, Error::input).is_ok_and(|file| file.rules() == preset.rules()) {
        return Err(Error::input(format!(
            "`{typed}` is both a preset and a file here, and they differ; write ./{typed} for the \
             file, or preset:{} for the preset",
            preset.name()
        )));
    }
    Ok(preset)
}

fn read(path: &str, on_failure: impl FnOnce(io::Error) -> Error) -> Result<RuleSet, Error> {
    let text = read_text(path.as_ref(), LARGEST_FILE).map_err(on_failure)?;
    let text = text.ok_or(Error::input(format!(
        "{path}: a rule file may have up to {} KiB, and this has more; is it the right file?",
        LARGEST_FILE / 1024
    )))?;
    let (name, rules) = rule_text::parse(&text).map_err(|error| error.context(path))?;
    Ok(RuleSet::new(choose_name(name, path.as_ref(), &rules), rules).with_source(path))
}

fn unreadable(shown: &str, error: &io::Error, no_preset: &UnknownName) -> Error {
    let path = Path::new(shown);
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
