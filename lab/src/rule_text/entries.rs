//! Splits TOML into `key = value` entries.
//!
//! This works on TOML's tokens, where a full parser would refuse `finish = any` and `True`, which
//! mean the same here as they do in a [`Change`](crate::experiment::Change).

use std::fmt::Display;

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::{ParseError, Source};
use trouble_engine::Scope;

use crate::Error;

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

/// A key and its value, with strings unquoted and comments dropped. The key of an entry in a table,
/// such as `[seat1]`, begins with the name of that table and a dot.
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) key: String,
    pub(super) value: String,
}

impl Entry {
    pub(super) fn mistake(&self, message: impl Display) -> Error {
        on_line(self.line, message)
    }
}

pub(super) fn on_line(line: usize, message: impl Display) -> Error {
    Error::input(message).context(format_args!("line {line}"))
}

pub(super) fn entries(text: &str) -> Result<Vec<Entry>, Error> {
    // Text pasted from a web page has no-break spaces, which TOML takes for letters.
    let text = &text.replace('\u{a0}', " ");
    let source = Source::new(text);
    let (mut entries, mut statement) = (Vec::new(), Vec::new());
    let (mut line, mut first_line, mut in_list) = (1, 1, false);
    // What comes before each key, under a `[header]` and within `{ braces }`.
    let (mut table, mut braces) = (String::new(), String::new());
    for token in source.lex() {
        let mistake = move |message| on_line(first_line, message);
        let ends_item = matches!(token.kind(), TokenKind::Comma | TokenKind::RightCurlyBracket);
        match token.kind() {
            TokenKind::Comment => {}
            TokenKind::Newline if in_list => {}
            TokenKind::LeftCurlyBracket if braces.is_empty() => {
                let name = plain_text(source, &std::mem::take(&mut statement)).map_err(mistake)?;
                braces = format!("{}.", name.trim_end_matches(['=', ' ']));
            }
            kind if matches!(kind, TokenKind::Newline | TokenKind::Eof)
                || ends_item && !in_list && !braces.is_empty() =>
            {
                match split(source, &std::mem::take(&mut statement), in_list).map_err(mistake)? {
                    (key, Some(value)) => {
                        let key = format!("{table}{braces}{key}");
                        entries.push(Entry { line: first_line, key, value });
                    }
                    (header, None) if !header.is_empty() => {
                        table = scope(&header).map_err(mistake)?
                    }
                    _ => {}
                }
                if kind == TokenKind::RightCurlyBracket {
                    braces.clear();
                }
                first_line = line + usize::from(!ends_item);
            }
            kind => {
                in_list |= kind == TokenKind::LeftSquareBracket;
                in_list &= kind != TokenKind::RightSquareBracket;
                statement.push(token);
            }
        }
        let raw = &text[token.span().start()..token.span().end()];
        line += if token.kind() == TokenKind::Newline { 1 } else { raw.matches('\n').count() };
    }
    if braces.is_empty() { Ok(entries) } else { Err(Error::input("a `{` has no `}`; add one")) }
}

/// What comes before the keys under a `header`, which is any statement with no `=`.
fn scope(header: &str) -> Result<String, String> {
    let name = header.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let name = name.ok_or("write `key = value`, as in `pegs = 3`, or `#` before a comment")?;
    name.parse::<Scope>().map(|scope| format!("{scope}.")).map_err(|error| {
        format!("{error}\nA [section] is for some players only; the other settings need none.")
    })
}

/// The key of a statement, and the value if it has an `=`.
fn split(
    source: Source,
    tokens: &[Token],
    is_list_open: bool,
) -> Result<(String, Option<String>), String> {
    let equals = tokens.iter().position(|token| token.kind() == TokenKind::Equals);
    let (key, rest) = tokens.split_at(equals.unwrap_or(tokens.len()));
    let key = plain_text(source, key)?;
    let Some((_, value)) = rest.split_first() else { return Ok((key, None)) };
    if value.iter().any(|token| token.kind() == TokenKind::Equals) || is_list_open {
        let opens_list = value.iter().any(|token| token.kind() == TokenKind::LeftSquareBracket);
        let mend = if opens_list { "end each list with `]`, and " } else { "" };
        return Err(format!("{mend}give each setting a line of its own"));
    }
    Ok((key, Some(plain_text(source, value)?)))
}

fn plain_text(source: Source, tokens: &[Token]) -> Result<String, String> {
    let mut text = String::new();
    for (token, raw) in tokens.iter().filter_map(|token| Some((token, source.get(token)?))) {
        let (mut decoded, mut error) = (String::new(), None::<ParseError>);
        let is_string = token.kind().encoding().is_some();
        if is_string {
            _ = raw.decode_scalar(&mut decoded, &mut error);
        }
        if (!is_string || error.is_some()) && raw.as_str().contains(CURLY_QUOTES) {
            return Err("these quotes are curly; type straight ones, as in \"any\"".to_owned());
        }
        if let Some(error) = error {
            return Err(format!(
                "{}; end text with the quote that began it, and write `\\\\` for a backslash",
                error.description()
            ));
        }
        text += if is_string { &decoded } else { raw.as_str() };
    }
    Ok(text.trim().to_owned())
}
