//! Pressing buttons and moving sticks.

use crate::Harness;
use jamjack_abi::input::{AXIS_MAX, InputFrame, PlayerInput};
use jamjack_api::Game;
use jamjack_api::glam::Vec2;
use jamjack_assets::replay::follow;

/// Controls stay as they are set until they are set again.
impl<G: Game> Harness<G> {
    /// Holds an action down.
    #[track_caller]
    pub fn hold(&mut self, action: &str) -> &mut Self {
        self.set(action, true)
    }

    /// Lets an action up.
    #[track_caller]
    pub fn release(&mut self, action: &str) -> &mut Self {
        self.set(action, false)
    }

    /// Holds an action down or lets it up.
    #[track_caller]
    pub fn set(&mut self, action: &str, held: bool) -> &mut Self {
        let bit = self.bit(action);
        self.player_input().held = self.player_input().held & !bit | if held { bit } else { 0 };
        self
    }

    /// Lets go of every action and both sticks.
    pub fn release_all(&mut self) -> &mut Self {
        *self.player_input() = PlayerInput {
            connected: true,
            on_pad: self.player_input().on_pad,
            ..PlayerInput::default()
        };
        self
    }

    /// Runs one tick, within which an action goes down and up.
    #[track_caller]
    pub fn tap(&mut self, action: &str) -> &mut Self {
        let bit = self.bit(action);
        let mut input = self.next_input();
        input.players[self.player].pressed |= bit;
        input.players[self.player].released |= bit;
        self.update(&input);
        self
    }

    /// Tilts the movement stick.
    pub fn stick(&mut self, tilt: Vec2) -> &mut Self {
        self.player_input().stick = axes(tilt);
        self
    }

    /// Tilts the aiming stick, which puts the player on a pad.
    pub fn aim(&mut self, tilt: Vec2) -> &mut Self {
        self.player_input().aim = axes(tilt);
        self.player_input().on_pad = true;
        self
    }

    /// Moves the pointer, which puts the first player on the keyboard and mouse.
    pub fn mouse(&mut self, at: Vec2) -> &mut Self {
        self.controls.mouse = at.into();
        self.controls.players[0].on_pad = false;
        self
    }

    /// Types text, running one tick for each character.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let mut input = self.next_input();
            letter.encode_utf8(&mut input.text);
            self.update(&input);
        }
        self
    }

    /// Connects a player, counted from 0, and makes the calls that follow set their controls.
    pub fn player(&mut self, number: usize) -> &mut Self {
        self.player = number;
        self.player_input().connected = true;
        self
    }

    pub(crate) fn next_input(&self) -> InputFrame {
        follow(&self.before, self.controls)
    }

    fn player_input(&mut self) -> &mut PlayerInput {
        &mut self.controls.players[self.player]
    }

    #[track_caller]
    fn bit(&self, action: &str) -> u64 {
        let place = self.actions.iter().position(|known| known == action);
        1 << place
            .unwrap_or_else(|| panic!("no action {action:?}; the game has {:?}", self.actions))
    }
}

fn axes(tilt: Vec2) -> [i8; 2] {
    (tilt.clamp(Vec2::NEG_ONE, Vec2::ONE) * f32::from(AXIS_MAX))
        .round()
        .to_array()
        .map(|axis| axis as i8)
}
