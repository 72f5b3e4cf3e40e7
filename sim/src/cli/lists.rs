//! Lets a list end in a comma, as one does that a script has joined. clap would find an empty item.

use std::ffi::OsString;

use clap::{Arg, Command};

/// The `words` of a call of `sim`, with no comma at the end of a list.
pub(super) fn without_last_commas(sim: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let mut command = sim;
    // The flag whose value comes next.
    let mut open = None;
    for word in words.iter_mut().skip(1) {
        let (text, before) = (word.to_str().unwrap_or_default(), open.take());
        let owner = match (text.strip_prefix("--"), before) {
            (Some(flag), _) => match flag.split_once('=') {
                Some((name, _)) => flag_named(command, name),
                None => {
                    open = flag_named(command, flag).or_else(|| flag_named(sim, flag));
                    open = open.filter(|flag| flag.get_action().takes_values());
                    None
                }
            },
            (None, Some(flag)) => Some(flag),
            (None, None) => {
                command = command.find_subcommand(text).unwrap_or(command);
                command.get_positionals().next()
            }
        };
        if owner.is_some_and(|owner| owner.get_value_delimiter().is_some())
            && let Some(list) = text.trim_end().strip_suffix(',')
        {
            *word = list.into();
        }
    }
    words
}

fn flag_named<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_long() == Some(name))
}
