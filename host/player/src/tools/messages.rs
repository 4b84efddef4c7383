//! What the author has to mend: compile errors, and mistakes in assets and calls.

use super::builder::BuildEvent;
use crate::printable::{printable, printable_within};
use crate::ui;
use crate::ui::notices::Notices;
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Color, Rect, TextStyle};
use std::time::Duration;

const MAX_SHOWN: usize = 6;
const MAX_KEPT: usize = 200;
const MAX_ERROR_LENGTH: usize = 1500;
/// A frame that takes this long is worth a word.
const SLOW: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Messages {
    building: bool,
    build_errors: Option<String>,
    manifest_error: Option<String>,
    problems: Vec<String>,
}

impl Messages {
    pub fn add_problem(&mut self, message: String, notices: &mut Notices) {
        if self.problems.len() < MAX_KEPT && !self.problems.contains(&message) {
            notices.print(format!("warning: {message}\n"));
            self.problems.push(message);
        }
    }

    pub fn clear_problems(&mut self) {
        self.problems.clear();
    }

    pub fn follow_build(&mut self, event: &BuildEvent, notices: &mut Notices) {
        match event {
            BuildEvent::Began => self.building = true,
            BuildEvent::Ended(errors) => {
                self.building = false;
                self.build_errors = errors
                    .as_deref()
                    .map(|errors| printable_within(errors, MAX_ERROR_LENGTH));
            }
            BuildEvent::Manifest(read) => {
                self.manifest_error = read
                    .as_ref()
                    .err()
                    .map(|error| printable(&format!("{error:#}")));
                self.manifest_error
                    .iter()
                    .for_each(|error| notices.print(format!("warning: {error}\n")));
            }
        }
    }

    /// `busy_for` is how long the game has been working on its frame.
    pub fn draw(&self, canvas: &mut Canvas, busy_for: Duration) {
        let style = TextStyle::new()
            .size(13.0)
            .wrap(canvas.screen().width() * 0.6);
        let mut at = vec2(10.0, 10.0);
        let mut show = |text: &str, color: Color| {
            let panel = Rect::at(at, canvas.assets.measure(text, style) + vec2(22.0, 12.0));
            canvas.rect(panel).color(ui::BACKDROP.alpha(0.9));
            canvas
                .rect(Rect::at(at, vec2(3.0, panel.height())))
                .color(color);
            canvas
                .text(at + vec2(12.0, 6.0), text)
                .style(style)
                .color(ui::TEXT);
            at.y = panel.max.y + 4.0;
        };
        if busy_for > SLOW {
            show("Waiting for the game…", ui::DIM);
        }
        if self.building {
            show("Building…", ui::DIM);
        }
        self.build_errors
            .iter()
            .chain(&self.manifest_error)
            .for_each(|errors| show(errors.trim_end(), ui::DANGER));
        self.problems
            .iter()
            .take(MAX_SHOWN)
            .for_each(|problem| show(problem, ui::ACCENT));
        if self.problems.len() > MAX_SHOWN {
            show(
                &format!(
                    "and {} more, in the terminal",
                    self.problems.len() - MAX_SHOWN
                ),
                ui::ACCENT,
            );
        }
    }
}
