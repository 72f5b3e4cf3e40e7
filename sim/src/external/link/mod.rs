//! Lines to and from a child, carried so that nothing it does can block `sim` or fill its memory.
//!
//! Waking another thread costs as much as several decisions, so where pipes can be polled the
//! worker does that itself. Elsewhere each pipe gets a thread.

#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

#[cfg(unix)]
pub(super) use polled::Link;
#[cfg(not(unix))]
pub(super) use threaded::Link;

/// The longest line that a bot may write. The answer to a full batch takes under a kilobyte.
pub(super) const MAX_LINE: usize = 1 << 20;

/// What came of listening for a while.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Heard {
    /// A line that is not blank. The last one may lack its newline.
    Line(Vec<u8>),
    Nothing,
    /// More than [`MAX_LINE`] with no newline.
    TooMuch,
    End,
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::*;

    /// All that `$link` hears from a script that is sent `$bytes`, and then the end of its input.
    macro_rules! heard {
        ($link:ty, $script:expr, $bytes:expr) => {{
            let mut shell = Command::new("sh");
            shell.args(["-c", $script]).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = shell.spawn().unwrap();
            let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
            let mut link = <$link>::new(input, output).unwrap();
            link.send($bytes);
            let mut heard = vec![link.listen(Duration::from_secs(60))];
            link.close();
            while let Some(Heard::Line(_)) = heard.last() {
                heard.push(link.listen(Duration::from_secs(60)));
            }
            drop(link);
            child.wait().unwrap();
            heard
        }};
    }

    #[test]
    fn both_links_hear_the_same() {
        let line = |text: &str| Heard::Line(text.into());
        let long = "x".repeat(300_000) + "\n";
        let cases = [
            ("cat", "a\n\n \r\nb", vec![line("a\n"), line("b"), Heard::End]),
            ("cat", &long, vec![line(&long), Heard::End]),
            ("true", &long, vec![Heard::End]),
            ("cat /dev/zero 2>/dev/null", &long, vec![Heard::TooMuch]),
        ];
        for (script, sent, due) in cases {
            assert!(heard!(polled::Link, script, sent.into()) == due, "polled {script}");
            assert!(heard!(threaded::Link, script, sent.into()) == due, "threaded {script}");
        }
    }
}
