//! A progress bar on standard error, shown only on a terminal and only once the work proves long.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::time::Duration;

const QUIET_TIME: Duration = Duration::from_millis(700);

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta} left")
            .expect("valid template");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn advance(&self, done: u64) {
        if self.0.is_hidden() && self.0.elapsed() > QUIET_TIME {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(done);
    }
}
