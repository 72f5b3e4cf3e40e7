//! The progress bar. Where there is no terminal, a few lines take its place.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console;
use crate::{Event, Runner};

const GAMES: &str = "{bar:24.cyan/dim} {human_pos}/{human_len} games, {eta} left  {wide_msg}";
/// The time left in one stage of many would pass for that of the whole run.
const STAGES: &str = "{bar:24.cyan/dim} {elapsed} so far  {wide_msg}";
const OPEN_ENDED: &str = "{spinner:.cyan} {human_pos} games in {elapsed}  {wide_msg}";
const SHARE: &str = "{bar:24.cyan/dim} {percent}%, {eta} left";
const LEARNING: &str = "{bar:24.cyan/dim} {pos}/{len} rule sets learned  {wide_msg}";
const WHOLE: u64 = 1_000_000;

/// A bar that clears itself when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    template: &'static str,
    /// The first word of each stage so far, which says what kind of work it is.
    kinds: BTreeSet<String>,
}

impl Progress {
    /// `runner` with a bar, which lasts as long as it does.
    pub(super) fn watching(runner: Runner) -> Runner {
        let bar = ProgressBar::no_length().with_style(style("{spinner:.cyan}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        let progress = Mutex::new(Self { bar, template: "", kinds: BTreeSet::new() });
        runner.with_listener(move |event| _ = progress.lock().map(|mut it| it.hear(event)))
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Stage(stage) => self.begin(stage),
            // The games that measure a training are too few to be worth a bar of their own.
            Event::Games { .. } if self.template == SHARE => {}
            Event::Games { played, expected: Some(all) } => {
                self.show(if self.kinds.len() > 1 { STAGES } else { GAMES }, played, all);
            }
            Event::Games { played, expected: None } => self.show(OPEN_ENDED, played, u64::MAX),
            Event::Learning { ready, rule_sets, .. } => {
                self.show(LEARNING, ready as u64, rule_sets as u64);
            }
            Event::Learned(share) => self.set_share(share),
            Event::Note(note) => self.bar.suspend(|| console::note_once(note)),
            Event::Warning(warning) => self.bar.suspend(|| console::warn(warning)),
            _ => {}
        }
    }

    /// Names a stage beside the bar. A log gets only the first of each kind, since a search has
    /// a hundred.
    fn begin(&mut self, stage: &str) {
        let kind = stage.split(' ').next().unwrap_or_default().to_owned();
        if self.kinds.insert(kind) && self.bar.is_hidden() {
            console::note(stage);
        }
        self.bar.set_message(stage.to_owned());
        self.bar.reset_eta();
    }

    /// Shows work that is not counted in games, from 0 to 1.
    fn set_share(&mut self, share: f64) {
        let shown = if self.template == SHARE { self.bar.position() } else { 0 };
        self.show(SHARE, shown.max((share * WHOLE as f64) as u64), WHOLE);
    }

    fn show(&mut self, template: &'static str, done: u64, all: u64) {
        if std::mem::replace(&mut self.template, template) != template {
            self.bar.set_style(style(template));
            self.bar.reset_eta();
        }
        self.bar.set_length(all);
        self.bar.set_position(done);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
