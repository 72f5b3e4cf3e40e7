//! Advice for the slips that clap would only call unexpected.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

/// The same error, with a tip if `words` show a familiar slip.
pub(super) fn with_tip(mut error: Error, words: &[String]) -> Error {
    let stray = match error.kind() {
        ErrorKind::InvalidSubcommand => error.get(ContextKind::InvalidSubcommand),
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        _ => None,
    };
    if let Some(tip) = stray.and_then(|stray| tip(&stray.to_string(), words)) {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn tip(stray: &str, words: &[String]) -> Option<&'static str> {
    if stray == "--players" && words.iter().any(|word| word == "--bots") {
        return Some("name a bot for each player, as in --bots greedy,random,random");
    }
    if stray.starts_with('-') {
        return None;
    }
    // A space has cut the value of a flag in two.
    match words.windows(3).find(|words| words[2] == stray)?[0].as_str() {
        "--bots" => Some("join the bots with commas and no spaces, as in --bots greedy,random"),
        "--set" => Some("write KEY=VALUE with no spaces, and give each setting a --set of its own"),
        "--external" => Some("quote the whole value, as in --external \"mine=python3 mybot.py\""),
        _ => None,
    }
}
