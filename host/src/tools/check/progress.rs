//! Shows how far a check has got: as a bar in a terminal, and as lines in a log or an editor's panel.

use crate::terminal::say;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::{Duration, Instant};

const LINE_EVERY: Duration = Duration::from_secs(5);
const BAR: &str = "{msg} {bar:30} {pos}/{len} {prefix}, {elapsed}";

/// One stage of a check. Its bar goes when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub fn start(stage: String, total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        let bar = ProgressBar::new(total)
            .with_style(style)
            .with_message(stage)
            .with_prefix(unit);
        let mut progress = Self {
            bar,
            last_line: Instant::now(),
        };
        progress.bar.tick();
        progress.write_line();
        progress
    }

    pub fn advance(&mut self) {
        self.bar.inc(1);
        if self.last_line.elapsed() >= LINE_EVERY {
            self.write_line();
        }
    }

    fn write_line(&mut self) {
        self.last_line = Instant::now();
        let bar = &self.bar;
        if bar.is_hidden() {
            let total = bar.length().unwrap_or_default();
            say(&format!(
                "{}: {}/{total} {}\n",
                bar.message(),
                bar.position(),
                bar.prefix()
            ));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
