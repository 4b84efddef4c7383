//! The keys that pause, step, slow, rewind and loop a game, and the bar that shows where in time it is.

use crate::input::{Control, InputEvent};
use crate::running::Running;
use crate::session::Status;
use crate::session::{LoopStatus, Request};
use crate::ui;
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Rect, TICKS_PER_SECOND};
use jamjack_assets::manifest::Manifest;

/// In slow motion one tick runs for each this many.
const SLOWNESS: [u32; 4] = [1, 2, 4, 10];
/// A rewind gains a tick a frame for each second that it is held, up to this.
const FASTEST_REWIND: u32 = 6;

/// Whether a game keeps its players from what this key does.
pub fn is_forbidden(key: &str, game: &Manifest) -> bool {
    match key {
        "F4" | "F10" => !game.rewind,
        "F6" | "F8" | "F9" => !game.slow_motion,
        // It also freezes time.
        "F7" => !(game.rewind && game.slow_motion),
        _ => false,
    }
}

#[derive(Default)]
pub struct TimeControls {
    paused: bool,
    /// An index into `SLOWNESS`.
    slowness: usize,
    /// Ticks of real time that slow motion has not yet turned into one of the game's.
    owed: u32,
    /// For how many ticks the rewind key has been down, if it is.
    rewinding: Option<u32>,
    steps: u32,
}

impl TimeControls {
    /// Whether the game is not running by itself.
    pub fn is_held(&self) -> bool {
        self.paused || self.rewinding.is_some()
    }

    /// Whether the game is being rewound or stepped.
    pub fn is_travelling(&self) -> bool {
        self.rewinding.is_some() || self.steps > 0
    }

    /// The ticks of real time in one of the game's.
    pub fn slowness(&self) -> u32 {
        SLOWNESS[self.slowness]
    }

    pub fn handle(&mut self, event: &InputEvent, running: &mut Running) {
        match (event, event.key_down(), event.key_typed()) {
            (
                InputEvent::Control {
                    control: Control::Key(key),
                    down,
                    ..
                },
                ..,
            ) if key.name() == "F4" => self.rewinding = down.then_some(0),
            (InputEvent::Focus(false), ..) => self.rewinding = None,
            (_, Some("F6"), _) => {
                self.paused = !self.paused;
                self.steps = 0;
            }
            (_, Some("F9"), _) => self.slowness = (self.slowness + 1) % SLOWNESS.len(),
            (_, Some("F10"), _) => running.request(Request::MarkLoop),
            (_, _, Some("F7")) => {
                self.paused = true;
                running.request(Request::SeekBy(-1));
            }
            (_, _, Some("F8")) => {
                self.paused = true;
                self.steps += 1;
            }
            _ => {}
        }
    }

    /// Lets `ticks` ticks of real time pass, and returns how many the game should run.
    pub fn pass(&mut self, ticks: u32, running: &mut Running) -> u32 {
        if let Some(held) = &mut self.rewinding {
            *held += ticks;
            let back = i64::from(ticks * (1 + *held / TICKS_PER_SECOND).min(FASTEST_REWIND));
            running.request(Request::SeekBy(-back));
            return 0;
        }
        if self.paused {
            // Stepping forward goes through what was recorded before it makes anything new.
            let recorded = running
                .status
                .as_ref()
                .map_or(0, |status| status.reach.1.saturating_sub(status.tick));
            let steps = self.steps;
            let again = u64::from(std::mem::take(&mut self.steps)).min(recorded);
            if again > 0 {
                running.request(Request::SeekBy(again as i64));
            }
            return steps - again as u32;
        }
        let slowness = self.slowness();
        let owed = self.owed + ticks;
        self.owed = owed % slowness;
        owed / slowness
    }

    pub fn draw(&self, canvas: &mut Canvas, status: &Status) {
        let seconds = |ticks: u64| ticks as f32 / TICKS_PER_SECOND as f32;
        let (first, last) = status.reach;
        let mut words = Vec::new();
        match self.rewinding {
            Some(_) if status.tick == first => words.push("As far back as it goes".into()),
            Some(_) => words.push(format!("Rewinding {:.1} s", seconds(last - status.tick))),
            None if self.paused => words.push(format!(
                "Paused on tick {}    F7 back    F8 forward    F6 play",
                status.tick
            )),
            None if self.slowness > 0 => words.push(format!(
                "Speed 1/{}    F9 changes it",
                SLOWNESS[self.slowness]
            )),
            None => {}
        }
        match status.looping {
            LoopStatus::Marked => words.push("Marking a loop    F10 ends it here".into()),
            LoopStatus::Repeating { ticks, .. } => {
                words.push(format!("Looping {:.1} s    F10 stops", seconds(ticks)))
            }
            LoopStatus::Off => {}
        }
        // Along the very edge, where it hides nothing of the game.
        if let Some(length) = status.replaying {
            let played = canvas
                .screen()
                .point(status.tick as f32 / length as f32, 1.0);
            canvas
                .rect(Rect {
                    min: vec2(0.0, played.y - 3.0),
                    max: played,
                })
                .color(ui::ACCENT);
        }
        if words.is_empty() {
            return;
        }
        let panel = Rect::centered(
            canvas.screen().point(0.5, 1.0) - vec2(0.0, 34.0),
            vec2(520.0, 40.0),
        );
        canvas
            .rect(panel)
            .color(ui::BACKDROP.alpha(0.85))
            .rounded(6.0);
        canvas
            .text(panel.point(0.5, 0.14), words.join("    "))
            .size(12.0)
            .color(ui::TEXT)
            .center();
        let (from, to) = match status.looping {
            LoopStatus::Repeating { start, ticks } => (start, start + ticks),
            _ => (first, last),
        };
        let along = (status.tick.saturating_sub(from) as f32 / (to - from).max(1) as f32).min(1.0);
        let (left, right) = (panel.point(0.04, 0.75), panel.point(0.96, 0.75));
        canvas
            .line(left, right)
            .width(3.0)
            .color(ui::DIM.alpha(0.4));
        canvas
            .line(left, left.lerp(right, along))
            .width(3.0)
            .color(ui::ACCENT);
        canvas.circle(left.lerp(right, along), 4.0).color(ui::TEXT);
    }
}
