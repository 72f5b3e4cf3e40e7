//! The progress bar, which shows only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Runner;

const TEMPLATE: &str = "{wide_bar:.cyan/dim} {human_pos}/{human_len} games, {eta} left";
const OPEN_ENDED: &str = "{spinner:.cyan} {human_pos} games in {elapsed}";
const SHARES: u64 = 1_000_000;
const SHARES_TEMPLATE: &str = "{wide_bar:.cyan/dim} {percent}%, {eta} left";

/// A bar of games played, which clears itself when dropped.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new(games: u64) -> Self {
        Self::with(TEMPLATE, games)
    }

    /// A count, for a run whose length is not known.
    pub(super) fn open_ended() -> Self {
        Self::with(OPEN_ENDED, 0)
    }

    /// Says how many games are still to come.
    pub(super) fn expect(&self, games: u64) {
        self.0.set_length(self.0.position() + games);
    }

    /// A bar for work that is not counted in games.
    pub(super) fn of_shares() -> Self {
        Self::with(SHARES_TEMPLATE, SHARES)
    }

    /// Moves the bar [of shares](Self::of_shares) on to `share`, from 0 to 1.
    pub(super) fn set_share(&self, share: f64) {
        self.0.set_position(self.0.position().max((share * SHARES as f64) as u64));
    }

    pub(super) fn add(&self, games: u64) {
        self.0.inc(games);
    }

    fn with(template: &str, length: u64) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = ProgressBar::new(length).with_style(style);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self(bar)
    }

    /// Says what comes next, and starts the bar again for its games.
    pub(super) fn begin_stage(&self, stage: &str, games: u64) {
        self.0.suspend(|| super::console::note(stage));
        self.0.reset();
        self.0.set_length(games);
    }

    /// The runner, moving this bar.
    pub(super) fn follow(&self, runner: Runner) -> Runner {
        let [played, skipped] = [self.0.clone(), self.0.clone()];
        let runner = runner.with_skipped(move |games| skipped.dec_length(games));
        runner.with_progress(move |games| played.inc(games))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
