//! The summary, to paste into a paper or a pull request.

use itertools::Itertools;

use super::Results;
use super::grids::Grid;

impl Results {
    pub(super) fn to_markdown(&self) -> String {
        let mut parts = vec![
            "# Trouble tournament".to_owned(),
            format!("**{}** {}", escaped(&self.headline()), escaped(&self.scope())),
        ];
        parts.extend(self.manifest.notes().iter().map(|note| escaped(note)));
        for division in &self.divisions {
            let findings = self.findings(division);
            parts.extend([
                format!("## {}", escaped(&division.title())),
                findings.iter().map(|finding| format!("- {}", escaped(finding))).join("\n"),
                table(&self.standings(division)),
                "Each bot's share of the games that it or the opponent won:".to_owned(),
                table(&self.crosstable(division)),
                "What each bot does in a finished game:".to_owned(),
                table(&self.conduct(division)),
            ]);
        }
        parts.push("## Method".to_owned());
        parts.extend(self.method().iter().map(|paragraph| escaped(paragraph)));
        parts.push(format!("    {}", self.manifest.command().replace('\n', "\n    ")));
        parts.join("\n\n") + "\n"
    }
}

fn table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.iter().map(|c| escaped(c)).join(" | "));
    let rows = grid.rows.iter().map(|row| line(row.iter().map(|entry| entry.in_full()).collect()));
    let rule = format!("|---|{}", "--:|".repeat(grid.header.len() - 1));
    [line(grid.header.clone()), rule].into_iter().chain(rows).join("\n")
}

/// Text that no Markdown reader takes for markup, wherever on a line it stands.
fn escaped(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    // As in `- item` or `1. item`.
    let list_mark = first_word.len().checked_sub(1).filter(|&last| {
        let digits = first_word.trim_end_matches(['.', ')', '-', '+']);
        text != first_word && digits.len() == last && digits.bytes().all(|b| b.is_ascii_digit())
    });
    let escape = |(at, letter): (usize, char)| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ if "\\`*_[]|#~$".contains(letter) || list_mark == Some(at) => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.char_indices().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_and_figures_stay_as_they_are() {
        assert_eq!(escaped("<b>a|b</b> *c*\n[d](e)"), r"&lt;b&gt;a\|b&lt;/b&gt; \*c\* \[d\](e)");
        assert_eq!(escaped("1. is the weakest."), r"1\. is the weakest.");
        assert_eq!(escaped("- is the weakest."), r"\- is the weakest.");
        assert_eq!(escaped("-12.5 (-13.0 to -12.0)"), "-12.5 (-13.0 to -12.0)");
    }
}
