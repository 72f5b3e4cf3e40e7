//! The progress bar, which shows only on a terminal.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::console;
use crate::{Event, Runner};

const GAMES: &str = "{wide_bar:.cyan/dim} {human_pos}/{human_len} games, {eta} left";
const OPEN_ENDED: &str = "{spinner:.cyan} {human_pos} games in {elapsed}";
const SHARE: &str = "{wide_bar:.cyan/dim} {percent}%, {eta} left";
const LEARNING: &str = "{spinner:.cyan} Learning the rules: {pos}/{len} rule sets, {msg} pops";
const WHOLE: u64 = 1_000_000;

/// A bar that clears itself when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    template: Mutex<&'static str>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let bar = ProgressBar::no_length().with_style(style("{spinner:.cyan}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self { bar, template: Mutex::default() }
    }

    /// `runner` with a bar, which lasts as long as it does.
    pub(super) fn watching(runner: Runner) -> Runner {
        let progress = Self::new();
        runner.with_listener(move |event| progress.hear(event))
    }

    fn hear(&self, event: Event) {
        match event {
            Event::Stage(stage) => {
                self.bar.suspend(|| console::note(stage));
                self.bar.reset();
            }
            // The games that measure a training are too few to be worth a bar of their own.
            Event::Games { .. } if *self.template() == SHARE => {}
            Event::Games { played, expected: Some(all) } => self.show(GAMES, played, all),
            Event::Games { played, expected: None } => self.show(OPEN_ENDED, played, u64::MAX),
            Event::Learning { ready, rule_sets, pops, .. } => {
                self.bar.set_message(HumanCount(pops).to_string());
                self.show(LEARNING, ready as u64, rule_sets as u64);
            }
            Event::Learned(share) => self.set_share(share),
            Event::Note(note) => self.bar.suspend(|| console::note_once(note)),
            Event::Warning(warning) => self.bar.suspend(|| console::warn(warning)),
            _ => {}
        }
    }

    /// Shows work that is not counted in games, from 0 to 1.
    pub(super) fn set_share(&self, share: f64) {
        let shown = if *self.template() == SHARE { self.bar.position() } else { 0 };
        self.show(SHARE, shown.max((share * WHOLE as f64) as u64), WHOLE);
    }

    fn show(&self, template: &'static str, done: u64, all: u64) {
        if std::mem::replace(&mut *self.template(), template) != template {
            self.bar.set_style(style(template));
            self.bar.reset_eta();
        }
        self.bar.set_length(all);
        self.bar.set_position(done);
    }

    fn template(&self) -> MutexGuard<'_, &'static str> {
        self.template.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
