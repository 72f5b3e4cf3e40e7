//! A tuning for a terminal.

use super::Tuning;
use crate::lab::Metric;
use crate::text::{bold, bullets, columns, paragraph, seed_line};

impl Tuning {
    /// The verdict, the cards and their figures, for a terminal.
    pub fn to_text(&self) -> String {
        let mut parts = vec![format!("{}\n{}", bold(&self.title()), paragraph(&self.verdict()))];
        for (variant, card) in self.cards() {
            let (opening, changes) = self.instructions(variant);
            let remarks: String =
                self.remarks(variant).iter().map(|r| format!("  {r}\n")).collect();
            let heading = bold(&self.heading(variant, card));
            parts.push(format!(
                "{heading} ({})\n  {opening}\n{}{remarks}",
                card.file,
                bullets(changes)
            ));
        }

        let line = |metric: Metric| {
            let figures =
                (0..=self.penalties.len()).map(|v| metric.roughly(self.estimate(v, metric)));
            [metric.label().to_owned()].into_iter().chain(figures).collect()
        };
        let mut header = vec!["", self.start_label()];
        header.extend(self.cards().map(|(_, card)| card.letter));
        parts.push(columns(&header, 1, self.metrics().into_iter().map(line).collect()));
        parts.push(paragraph(&self.method()));
        parts.join("\n") + &seed_line(self.fresh.setup.seed)
    }

    /// What heads the figures of the rules that the search began with.
    pub(super) fn start_label(&self) -> &str {
        let name = &self.fresh.setup.variants[0].name;
        if name.chars().count() <= 24 { name } else { "before" }
    }
}
