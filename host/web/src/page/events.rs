//! The calls by which the page's scripts pass on what the person and the browser do.

use super::{Page, input};
use jamjack_api::glam::vec2;
use jamjack_player::input::{Control, InputEvent, KeyLabels, Symbol};
use jamjack_player::shell::BROWSER_KEYS;
use wasm_bindgen::prelude::*;
use web_time::Instant;

impl Page {
    fn handle(&mut self, event: InputEvent) {
        self.player.handle(&event, Instant::now());
        self.is_stale = true;
        // A download, a file dialog and fullscreen are allowed only while a press is being handled.
        self.carry_out_effects();
    }

    fn press(&mut self, control: Control, pad: usize, down: bool) {
        self.handle(InputEvent::Control { control, pad, down });
    }
}

#[wasm_bindgen]
impl Page {
    /// Returns whether the key is one that the player takes.
    pub fn key(&mut self, code: &str, down: bool, repeat: bool) -> bool {
        let Some(key) = input::key(code).filter(|key| !BROWSER_KEYS.contains(&key.name())) else {
            return false;
        };
        if repeat {
            self.handle(InputEvent::Repeat(key));
        } else {
            self.press(Control::Key(key), 0, down);
        }
        true
    }

    /// Says what a key types with no modifier, for prompts.
    pub fn label_key(&mut self, code: &str, character: char) {
        if let Some(key) = input::key(code).filter(|key| !self.layout.contains(&(*key, character)))
        {
            self.layout.retain(|(known, _)| *known != key);
            self.layout.push((key, character));
            let plain = |key| {
                self.layout
                    .iter()
                    .find(|(known, _)| *known == key)
                    .map(|(_, character)| Symbol::Character(*character))
            };
            self.player.devices.key_labels = KeyLabels::new(plain);
        }
    }

    pub fn text(&mut self, text: String) {
        self.handle(InputEvent::Text(text));
    }

    /// In the canvas's own pixels.
    pub fn point(&mut self, x: f32, y: f32) {
        self.handle(InputEvent::MouseMoved(vec2(x, y)));
    }

    pub fn mouse_button(&mut self, button: usize, down: bool) {
        if let Some(&button) = input::MOUSE_BUTTONS.get(button) {
            self.press(Control::Mouse(button), 0, down);
        }
    }

    pub fn wheel(&mut self, notches: i32) {
        self.handle(InputEvent::Wheel(notches));
    }

    pub fn pad(&mut self, pad: usize, connected: bool) {
        self.player.devices.pads[pad] = connected;
        self.handle(InputEvent::Pad { pad, connected });
    }

    pub fn pad_button(&mut self, pad: usize, button: usize, down: bool) {
        if let Some(button) = input::pad_button(button) {
            self.press(Control::Pad(button), pad, down);
        }
    }

    pub fn pad_axis(&mut self, pad: usize, axis: usize, tilt: f32) {
        self.handle(InputEvent::Axis {
            pad,
            axis: input::PAD_AXES[axis],
            tilt,
        });
    }

    pub fn touch_button(&mut self, action: usize, down: bool) {
        self.handle(InputEvent::TouchButton { action, down });
    }

    pub fn touch_stick(&mut self, x: f32, y: f32) {
        self.handle(InputEvent::TouchStick(vec2(x, y)));
    }

    pub fn set_touch(&mut self, has_touch: bool) {
        self.player.devices.has_touch = has_touch;
    }

    pub fn focus(&mut self, focused: bool) {
        self.handle(InputEvent::Focus(focused));
    }

    pub fn hide(&mut self, hidden: bool) {
        self.handle(InputEvent::Minimised(hidden));
        // A page that is hidden may never run again, so no write waits for its turn. The player shows a failure.
        if hidden {
            _ = self.player.finish(Instant::now());
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.player.devices.size = [width.max(1), height.max(1)];
        self.is_stale = true;
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        self.player.set_fullscreen(on);
        self.is_stale = true;
    }

    /// Takes a file of progress that the player has chosen.
    pub fn import(&mut self, file: &[u8]) {
        self.player.import(file);
        self.is_stale = true;
    }
}
