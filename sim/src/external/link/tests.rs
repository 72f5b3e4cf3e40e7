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
