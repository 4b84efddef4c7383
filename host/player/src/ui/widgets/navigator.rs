//! Turns keys, pads and the mouse into what the player means by them in the host's screens.

use crate::input::{Control, InputEvent, MouseButton, PadAxis, PadButton, is_pushed};
use jamjack_api::glam::Vec2;
use std::time::Duration;
use web_time::Instant;

/// A pad has no repeat of its own.
const FIRST_REPEAT: Duration = Duration::from_millis(350);
const REPEAT: Duration = Duration::from_millis(70);

/// Positions are in the layout's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Up,
    Down,
    Left,
    Right,
    /// So many pages on.
    Leap(isize),
    First,
    Last,
    /// So many rows down.
    Scroll(isize),
    Accept,
    /// The second thing that can be done with what is chosen.
    Alternate,
    Back,
    Escape,
    Menu,
    Search,
    Sort,
    Point(Vec2),
    Click(Vec2),
    Drag(Vec2),
}

/// Something that the player did, and what the host's screens take it to mean.
#[derive(Clone, Copy)]
pub struct Gesture<'a> {
    /// There is none for a repeat of a pad's direction.
    pub event: Option<&'a InputEvent>,
    pub intent: Option<Intent>,
}

impl From<Intent> for Gesture<'_> {
    fn from(intent: Intent) -> Self {
        Self {
            event: None,
            intent: Some(intent),
        }
    }
}

#[derive(Default)]
pub struct Navigator {
    /// The slot of the pad that was used last, unless the keyboard or the mouse has been since.
    pub pad: Option<usize>,
    pub pointer: Option<Vec2>,
    pub shift: bool,
    dragging: bool,
    /// Each axis that is tilted far enough to count as a button, with its pad and whether it is positive.
    tilted: Vec<(usize, PadAxis, bool)>,
    repeating: Option<(Intent, Instant)>,
}

impl Navigator {
    /// `resolution` is the window's pixels to one unit of the layout.
    pub fn read(&mut self, event: &InputEvent, resolution: f32, now: Instant) -> Option<Intent> {
        match *event {
            InputEvent::Control {
                control: Control::Key(key),
                down,
                ..
            } => {
                self.pad = None;
                if key.name().ends_with("Shift") {
                    self.shift = down;
                }
                self.key(key.name()).filter(|_| down)
            }
            InputEvent::Repeat(key) => self.key(key.name()).filter(|intent| intent.repeats()),
            InputEvent::Control {
                control: Control::Pad(button),
                pad,
                down,
            } => self.hold(pad, pad_button(button), down, now),
            InputEvent::Axis { pad, axis, tilt } => self.tilt(pad, axis, tilt, now),
            InputEvent::Control {
                control: Control::Mouse(button),
                down,
                ..
            } => {
                self.pad = None;
                self.dragging = down && button == MouseButton::Left;
                match button {
                    MouseButton::Left if down => self.pointer.map(Intent::Click),
                    MouseButton::Right if down => Some(Intent::Back),
                    _ => None,
                }
            }
            InputEvent::MouseMoved(at) => {
                let at = at / resolution;
                self.pad = None;
                self.pointer = Some(at);
                Some(if self.dragging {
                    Intent::Drag(at)
                } else {
                    Intent::Point(at)
                })
            }
            InputEvent::Wheel(notches) => Some(Intent::Scroll(-(notches as isize))),
            InputEvent::Focus(false)
            | InputEvent::Pad {
                connected: false, ..
            } => {
                *self = Self {
                    pointer: self.pointer,
                    ..Self::default()
                };
                None
            }
            _ => None,
        }
    }

    fn key(&self, name: &str) -> Option<Intent> {
        Some(match name {
            "Up" => Intent::Up,
            "Down" => Intent::Down,
            "Left" => Intent::Left,
            "Right" => Intent::Right,
            "PageUp" => Intent::Leap(-1),
            "PageDown" => Intent::Leap(1),
            "Home" => Intent::First,
            "End" => Intent::Last,
            "Return" | "Keypad Enter" if self.shift => Intent::Alternate,
            "Return" | "Keypad Enter" | "Space" => Intent::Accept,
            "Backspace" => Intent::Back,
            "Escape" => Intent::Escape,
            "Tab" if self.shift => Intent::Sort,
            "Tab" => Intent::Menu,
            _ => return None,
        })
    }

    fn tilt(&mut self, pad: usize, axis: PadAxis, tilt: f32, now: Instant) -> Option<Intent> {
        let directions = match axis {
            PadAxis::MoveX => [(false, Intent::Left), (true, Intent::Right)],
            PadAxis::MoveY => [(false, Intent::Up), (true, Intent::Down)],
            _ => return None,
        };
        let mut pressed = None;
        for (positive, intent) in directions {
            let this = (pad, axis, positive);
            let was = self.tilted.contains(&(pad, axis, positive));
            let down = is_pushed(was, if positive { tilt } else { -tilt });
            if down != was {
                self.tilted.retain(|other| *other != this);
                self.tilted.extend(down.then_some(this));
                pressed = self.hold(pad, Some(intent), down, now).or(pressed);
            }
        }
        pressed
    }

    fn hold(
        &mut self,
        pad: usize,
        intent: Option<Intent>,
        down: bool,
        now: Instant,
    ) -> Option<Intent> {
        if !down {
            self.repeating.take_if(|(held, _)| Some(*held) == intent);
            return None;
        }
        self.pad = Some(pad);
        self.repeating = intent
            .filter(|it| it.repeats())
            .map(|it| (it, now + FIRST_REPEAT));
        intent
    }

    /// How long until a direction that a pad is holding repeats.
    pub fn until_repeat(&self, now: Instant) -> Duration {
        self.repeating
            .map_or(Duration::MAX, |(_, due)| due.saturating_duration_since(now))
    }

    pub fn repeat(&mut self, now: Instant) -> Option<Intent> {
        let (intent, due) = self.repeating.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + REPEAT;
        Some(*intent)
    }

    /// Keeps what is held for a game from running on into a menu.
    pub fn stop_repeating(&mut self) {
        self.repeating = None;
        self.dragging = false;
    }
}

impl Intent {
    fn repeats(self) -> bool {
        matches!(
            self,
            Self::Up | Self::Down | Self::Left | Self::Right | Self::Leap(_)
        )
    }
}

fn pad_button(button: PadButton) -> Option<Intent> {
    Some(match button {
        PadButton::Up => Intent::Up,
        PadButton::Down => Intent::Down,
        PadButton::Left => Intent::Left,
        PadButton::Right => Intent::Right,
        PadButton::LB => Intent::Leap(-1),
        PadButton::RB => Intent::Leap(1),
        PadButton::A => Intent::Accept,
        PadButton::B => Intent::Back,
        PadButton::X => Intent::Alternate,
        PadButton::Y => Intent::Search,
        PadButton::Back => Intent::Sort,
        PadButton::Start => Intent::Menu,
        PadButton::LT | PadButton::RT | PadButton::LS | PadButton::RS => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_moves_once_for_a_push_and_repeats_only_while_it_is_held() {
        let mut navigator = Navigator::default();
        let later = Instant::now() + Duration::from_secs(3600);
        let tilt = |navigator: &mut Navigator, tilt| {
            navigator.read(
                &InputEvent::Axis {
                    pad: 0,
                    axis: PadAxis::MoveY,
                    tilt,
                },
                1.0,
                Instant::now(),
            )
        };
        let intents = [0.15, 0.6, 0.5, 0.9, -0.9].map(|to| tilt(&mut navigator, to));
        assert_eq!(
            intents,
            [None, Some(Intent::Down), None, None, Some(Intent::Up)]
        );
        assert_eq!(
            [navigator.repeat(later), navigator.repeat(later)],
            [Some(Intent::Up), None]
        );
        tilt(&mut navigator, -0.15);
        assert_eq!(navigator.until_repeat(later), Duration::MAX);
    }
}
