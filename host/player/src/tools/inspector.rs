//! The live state as a tree, whose numbers and flags can be edited.

use crate::input::{Control, InputEvent, MouseButton};
use crate::running::Running;
use crate::session::{Edit, Request};
use crate::state_tree::{self as tree, Path, Row};
use crate::ui;
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Rect};
use jamjack_state::Value;
use std::collections::BTreeSet;
use std::time::Duration;
use web_time::Instant;

/// The least time between two looks at the state. A large state gets ten times what a look takes.
const REFRESH: Duration = Duration::from_millis(50);
const WIDTH: f32 = 330.0;
const ROW: f32 = 16.0;
const MARGIN: f32 = 10.0;
const HELP: &str = "↑↓ choose    ←→ fold or nudge    Enter type a number";

#[derive(Default)]
pub struct Inspector {
    pub open: bool,
    state: Option<Value>,

    next_look: Option<Instant>,
    unfolded: BTreeSet<Path>,
    rows: Vec<Row>,
    chosen: usize,
    scroll: usize,
    typing: Option<String>,
    /// In the layout's units, as of the last frame.
    panel: Rect,
    pointer: Vec2,
    resolution: f32,
}

impl Inspector {
    pub fn state(&self) -> Option<&Value> {
        self.state.as_ref()
    }

    /// Asks for the state again, if that is due.
    pub fn refresh(&mut self, running: &mut Running) {
        if self.next_look.is_none_or(|next| next <= Instant::now()) {
            running.request(Request::Inspect);
        }
    }

    /// Takes the answer, which is `None` while the game has stopped.
    pub fn show(&mut self, state: Option<Value>, took: Duration) {
        self.state = state.or(self.state.take());
        self.next_look = Some(Instant::now() + REFRESH.max(took * 10));
        self.list_rows();
    }

    fn list_rows(&mut self) {
        self.rows = self
            .state
            .as_ref()
            .map_or(Vec::new(), |state| tree::rows(state, &self.unfolded));
        self.chosen = self.chosen.min(self.rows.len().saturating_sub(1));
    }

    /// Returns whether the event was for the inspector. Releases never are.
    pub fn handle(&mut self, event: &InputEvent, running: &mut Running) -> bool {
        if let InputEvent::MouseMoved(at) = event {
            self.pointer = *at / self.resolution;
        }
        let pointing = self.panel.contains(self.pointer);
        match (event, event.key_typed(), &mut self.typing) {
            _ if !self.open => return false,
            (InputEvent::Text(text), _, Some(typing)) => typing.push_str(text),
            (_, Some("Backspace"), Some(typing)) => _ = typing.pop(),
            (_, Some("Escape"), Some(_)) => self.typing = None,
            (_, Some("Return" | "Keypad Enter"), Some(typing)) => {
                if let Ok(number) = typing.trim().parse() {
                    self.edit(running, Edit::SetNumber(number));
                }
                self.typing = None;
            }
            (_, Some(_), Some(_)) => {}
            (_, Some("Up"), _) => self.move_by(-1),
            (_, Some("Down"), _) => self.move_by(1),
            (_, Some("PageUp"), _) => self.move_by(-20),
            (_, Some("PageDown"), _) => self.move_by(20),
            (_, Some("Left"), _) => self.nudge(-1.0, running),
            (_, Some("Right"), _) => self.nudge(1.0, running),
            (_, Some("Return"), _) => self.activate(running),
            (InputEvent::Wheel(notches), ..) if pointing => self.move_by(-3 * *notches as isize),
            (
                InputEvent::Control {
                    control: Control::Mouse(MouseButton::Left),
                    down: true,
                    ..
                },
                ..,
            ) if pointing => {
                let row =
                    self.scroll + ((self.pointer.y - self.panel.min.y - MARGIN) / ROW) as usize;
                if row < self.rows.len() {
                    self.chosen = row;
                    self.typing = None;
                    self.activate(running);
                }
            }
            _ => return false,
        }
        true
    }

    fn move_by(&mut self, rows: isize) {
        self.chosen = self
            .chosen
            .saturating_add_signed(rows)
            .min(self.rows.len().saturating_sub(1));
    }

    fn chosen(&self) -> Option<(&Path, &Value)> {
        let path = &self.rows.get(self.chosen)?.path;
        Some((path, tree::at(self.state.as_ref()?, path)?))
    }

    /// Folds or unfolds a branch, flips a flag, or starts typing a number.
    fn activate(&mut self, running: &mut Running) {
        match self.chosen() {
            Some((_, value)) if value.number().is_some() => self.typing = Some(String::new()),
            Some((path, _)) => self.nudge(
                if self.unfolded.contains(path) {
                    -1.0
                } else {
                    1.0
                },
                running,
            ),
            None => {}
        }
    }

    fn nudge(&mut self, direction: f64, running: &mut Running) {
        let Some((path, value)) = self.chosen().map(|(path, value)| (path.clone(), value)) else {
            return;
        };
        if value.number().is_some() || matches!(value, Value::Bool(_)) {
            return self.edit(running, Edit::Nudge(direction));
        }
        if direction > 0.0 {
            self.unfolded.insert(path);
        } else if !self.unfolded.remove(&path) {
            let parent = self.rows[..self.chosen]
                .iter()
                .rposition(|row| path.starts_with(&row.path));
            self.chosen = parent.unwrap_or(self.chosen);
        }
        self.list_rows();
    }

    fn edit(&mut self, running: &mut Running, edit: Edit) {
        if let Some((path, _)) = self.chosen() {
            running.request(Request::Edit(path.clone(), edit));
            self.next_look = None;
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, resolution: f32) {
        let Some(state) = self.state.as_ref().filter(|_| self.open) else {
            return;
        };
        let screen = canvas.screen().grown(-MARGIN);
        let shown = (((screen.height() - 2.0 * MARGIN) / ROW) as usize)
            .saturating_sub(2)
            .clamp(1, self.rows.len().max(1));
        self.panel = Rect::new(
            screen.max.x - WIDTH,
            screen.min.y,
            WIDTH,
            (shown + 1) as f32 * ROW + 2.5 * MARGIN,
        );
        self.resolution = resolution;
        self.scroll = self
            .scroll
            .clamp((self.chosen + 1).saturating_sub(shown), self.chosen);
        canvas
            .rect(self.panel)
            .color(ui::BACKDROP.alpha(0.9))
            .rounded(6.0);
        canvas
            .text(self.panel.point(0.5, 1.0) - vec2(0.0, 8.0), HELP)
            .size(10.0)
            .color(ui::DIM)
            .center()
            .bottom();
        for (index, row) in self.rows.iter().enumerate().skip(self.scroll).take(shown) {
            let Some(value) = tree::at(state, &row.path) else {
                continue;
            };
            let line = Rect::new(
                self.panel.min.x,
                self.panel.min.y + MARGIN + (index - self.scroll) as f32 * ROW,
                WIDTH,
                ROW,
            );
            let at = line.point(0.0, 0.5) + vec2(MARGIN + 12.0 * row.depth as f32, 0.0);
            if index == self.chosen {
                canvas.rect(line).color(ui::ACCENT.alpha(0.2));
            }
            if tree::is_branch(value) {
                canvas
                    .text(
                        at,
                        if self.unfolded.contains(&row.path) {
                            "–"
                        } else {
                            "+"
                        },
                    )
                    .size(11.0)
                    .color(ui::DIM)
                    .middle();
            }
            canvas
                .text(at + vec2(11.0, 0.0), &row.label)
                .size(11.0)
                .color(ui::TEXT)
                .middle();
            let text = match &self.typing {
                Some(typing) if index == self.chosen => format!("{typing}|"),
                _ => tree::summary(value),
            };
            let color = if value.number().is_some() {
                ui::ACCENT
            } else {
                ui::DIM
            };
            canvas
                .text(line.point(1.0, 0.5) - vec2(MARGIN, 0.0), text)
                .size(11.0)
                .color(color)
                .right()
                .middle();
        }
    }
}
