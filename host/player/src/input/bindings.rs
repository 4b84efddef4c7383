//! Which controls do which actions.

use super::{Key, KeyLabels};
use jamjack_assets::manifest::Action;
use jamjack_assets::manifest::Manifest;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

/// Named as on an Xbox pad. The host keeps Start for its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    LB,
    RB,
    LT,
    RT,
    LS,
    RS,
    Back,
    Start,
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAxis {
    MoveX,
    MoveY,
    AimX,
    AimY,
    LeftTrigger,
    RightTrigger,
}

/// Anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Key(Key),
    Mouse(MouseButton),
    Pad(PadButton),
}

impl Control {
    /// What a prompt calls it.
    pub fn printed(self, labels: &KeyLabels) -> String {
        match self {
            Self::Key(key) => labels.of(key).into(),
            Self::Mouse(button) => format!("{button:?} click"),
            Self::Pad(button) => format!("{button:?}"),
        }
    }

    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// Whether the host keeps it for itself.
    pub fn is_reserved(self) -> bool {
        matches!(self, Self::Key(key) if key.is_reserved()) || self == Self::Pad(PadButton::Start)
    }
}

/// Up, down, left and right are the first actions.
pub const DIRECTIONS: usize = 4;

/// The bits of the actions that play uses besides the directions, in the game's own order. Of a game
/// that lists none, the standard two are assumed.
pub fn featured(game: &Manifest, actions: &[Action]) -> Vec<usize> {
    let listed = game.actions.iter().map(|action| action.name.as_str());
    let assumed = ["primary", "secondary"]
        .into_iter()
        .filter(|_| game.actions.is_empty());
    let bits = listed
        .chain(assumed)
        .filter_map(|name| actions.iter().position(|action| action.name == name));
    bits.filter(|&bit| bit >= DIRECTIONS).collect()
}

/// The controls of each action, in the order of the actions' bits.
#[derive(Clone)]
pub struct Bindings(Vec<Vec<Control>>);

impl Bindings {
    /// Also returns a message for each control that had to be left out.
    pub fn new(actions: &[Action]) -> (Self, Vec<String>) {
        fn variant<T: DeserializeOwned>(name: &str) -> Result<T, String> {
            T::deserialize(name.into_deserializer())
                .map_err(|error: value::Error| error.to_string())
        }
        let mut mistakes = Vec::new();
        let controls = |action: &Action| {
            let keys = action
                .keys
                .iter()
                .map(|name| Key::try_from(name.clone()).map(Control::Key));
            let mouse = action
                .mouse
                .iter()
                .map(|name| variant(name).map(Control::Mouse));
            let pad = action
                .pad
                .iter()
                .map(|name| variant(name).map(Control::Pad));
            // Prompts name the first control. Only a game that binds the mouse itself expects it to be used.
            let desk: Vec<_> = if action.stock {
                keys.chain(mouse).collect()
            } else {
                mouse.chain(keys).collect()
            };
            let checked = desk.into_iter().chain(pad).map(|control| match control? {
                control if control.is_reserved() => {
                    Err("the host keeps Escape, F1 to F12 and Start for itself".into())
                }
                control => Ok(control),
            });
            let note = |cause: String| format!("game.ron, action \"{}\": {cause}", action.name);
            checked
                .filter_map(|control| control.map_err(|cause| mistakes.push(note(cause))).ok())
                .collect()
        };
        (Self(actions.iter().map(controls).collect()), mistakes)
    }

    /// The controls of the action with this bit.
    pub fn controls(&self, bit: usize) -> &[Control] {
        &self.0[bit]
    }

    pub fn rebind(&mut self, bit: usize, controls: &[Control]) {
        self.0[bit] = controls
            .iter()
            .copied()
            .filter(|control| !control.is_reserved())
            .collect();
    }

    /// A bit for each action that `control` does.
    pub fn actions(&self, control: Control) -> u64 {
        self.0
            .iter()
            .zip(0..)
            .filter(|(controls, _)| controls.contains(&control))
            .map(|(_, bit)| 1u64 << bit)
            .sum()
    }

    /// What each action's first control on a pad, or on the keyboard and mouse, is called: a line each.
    pub fn prompts(&self, on_pad: bool, labels: &KeyLabels) -> String {
        let prompt = |controls: &Vec<Control>| {
            let control = controls
                .iter()
                .find(|control| control.is_on_pad() == on_pad);
            control
                .or(controls.first())
                .map_or("?".into(), |control| control.printed(labels))
        };
        self.0.iter().map(prompt).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_names_the_mouse_only_if_the_game_binds_it_or_there_is_no_key() {
        let mut manifest = Manifest::plain("game", (64, 64));
        let keys = vec!["X".into()];
        let mouse = vec!["Right".into()];
        manifest.actions.push(Action {
            name: "secondary".into(),
            keys,
            mouse,
            ..Action::default()
        });
        manifest.actions.push(Action {
            name: "primary".into(),
            label: "Jump".into(),
            ..Action::default()
        });
        let prompts = Bindings::new(&manifest.all_actions())
            .0
            .prompts(false, &KeyLabels::default());
        let prompts: Vec<_> = prompts.lines().collect();
        assert_eq!(
            [prompts[6], prompts[7], prompts[9]],
            ["Space", "Right click", "Left click"]
        );
    }
}
