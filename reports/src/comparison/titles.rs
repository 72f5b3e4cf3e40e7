//! Rule sets and the steps between them, in everyday words.

use trouble_engine::Key;
use trouble_lab::experiment::compare::{Step, Variant};

use super::ComparisonView;
use crate::document::Phrase;
use crate::rulebook::gist_of;

const UNFINISHED: &str = " (some games unfinished)";

/// Where on a page the details of a rule set are.
pub(super) fn anchor(players: usize, variant: usize) -> String {
    format!("rules-{players}-{variant}")
}

impl ComparisonView<'_> {
    /// The name of a rule set that was given, and what was changed in one that a sweep made.
    pub(super) fn title(&self, players: usize, variant: usize) -> String {
        let Variant { rules, base } = &self.variants[variant];
        if rules.name() == base {
            base.clone()
        } else if *base == self.variants[0].base {
            self.difference(players, [0, variant])
        } else {
            format!("{base}: {}", gist_of(&self.varied, rules.rules(), players))
        }
    }

    /// The title, with a warning if its figures leave games out.
    pub(super) fn marked_title(&self, players: usize, variant: usize) -> String {
        self.title(players, variant) + self.unfinished(players, variant).map_or("", |_| UNFINISHED)
    }

    pub(super) fn step_title(&self, players: usize, step: &Step) -> String {
        let [from, to] = step.pairs[0];
        if self.varied.is_empty() {
            return self.title(players, to);
        }
        // A grid that lacks the first rule set's value begins at another, which has to be said.
        let is_usual = |&key: &Key| self.variants[from].value(key) == self.variants[0].value(key);
        let [new, old] = [[from, to], [to, from]].map(|it| self.difference(players, it));
        match self.changed_keys([from, to]).iter().all(is_usual) {
            true => new,
            false => format!("{new}, instead of \u{201c}{old}\u{201d}"),
        }
    }

    pub(super) fn leaves_unfinished(&self, players: usize, step: &Step) -> bool {
        step.pairs.iter().any(|&[_, to]| self.unfinished(players, to).is_some())
    }

    /// The title of a step, which leads to the details of a rule set that takes it.
    pub(super) fn link(&self, players: usize, step: &Step) -> Phrase {
        let link = Phrase::link(self.step_title(players, step), &anchor(players, step.pairs[0][1]));
        link + if self.leaves_unfinished(players, step) { UNFINISHED } else { "" }
    }

    fn changed_keys(&self, pair: [usize; 2]) -> Vec<Key> {
        let [from, to] = pair.map(|variant| self.variants[variant].rules.rules().settings());
        to.changes_from(from).iter().map(|change| change.key).collect()
    }

    fn difference(&self, players: usize, pair: [usize; 2]) -> String {
        let (keys, rules) = (self.changed_keys(pair), &self.variants[pair[1]].rules);
        if keys.is_empty() {
            rules.name().to_owned()
        } else {
            gist_of(&keys, rules.rules(), players)
        }
    }
}
