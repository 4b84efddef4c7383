//! The controls of a touch screen, which are made from a game's manifest.

use super::{DIRECTIONS, featured};
use jamjack_abi::input::MAX_ACTIONS;
use jamjack_api::glam::Vec2;
use jamjack_assets::manifest::Manifest;
use serde::Serialize;

/// The standard actions that games use in their menus, mostly without listing them.
const FOR_MENUS: [&str; 3] = ["confirm", "cancel", "menu"];

#[derive(Debug, PartialEq, Serialize)]
pub struct TouchButton {
    /// Its bit.
    pub action: usize,
    pub label: String,
    /// Whether play uses it, so that it belongs under a thumb.
    pub is_main: bool,
}

/// The buttons that go with the stick. A tap elsewhere is a click, so `click` needs none.
pub fn buttons(game: &Manifest) -> Vec<TouchButton> {
    let actions = game.all_actions();
    let main = featured(game, &actions);
    let for_menus = (0..actions.len())
        .filter(|bit| FOR_MENUS.contains(&&*actions[*bit].name) && !main.contains(bit));
    let bits = main
        .iter()
        .copied()
        .chain(for_menus)
        .filter(|&bit| actions[bit].name != "click");
    bits.map(|action| TouchButton {
        action,
        label: actions[action].label.clone(),
        is_main: main.contains(&action),
    })
    .collect()
}

/// What each action's control is called, a line each.
pub fn prompts(game: &Manifest) -> String {
    let actions = game.all_actions();
    let names = actions.iter().enumerate().map(|(bit, action)| match bit {
        ..DIRECTIONS => ["Up", "Down", "Left", "Right"][bit],
        _ if action.name == "click" => "Tap",
        // A label may go on with a remark, as in "Grapple (hold)".
        _ => action
            .label
            .split(['\n', '('])
            .next()
            .unwrap_or_default()
            .trim_end(),
    });
    names.collect::<Vec<_>>().join("\n")
}

/// What the fingers are holding.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    /// A bit for each action whose button is down.
    pub held: u64,
    pub stick: Vec2,
    /// The direction actions that the stick is holding.
    pub directions: u64,
    /// Whether no key or pad has been used since.
    pub is_in_use: bool,
}

impl Touch {
    pub fn press(&mut self, action: usize, down: bool) {
        if action < MAX_ACTIONS {
            self.held = self.held & !(1 << action) | u64::from(down) << action;
        }
    }

    pub fn release_all(&mut self) {
        *self = Self {
            is_in_use: self.is_in_use,
            ..Self::default()
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use jamjack_assets::manifest::Action;

    #[test]
    fn a_games_own_actions_are_under_the_thumb_and_its_menus_can_be_worked() {
        let action = |name: &str, label: &str| Action {
            name: name.into(),
            label: label.into(),
            ..Action::default()
        };
        let actions = vec![
            action("dig", "Dig"),
            action("left", "Turn"),
            action("confirm", "Talk"),
            action("click", "Aim"),
        ];
        let game = Manifest {
            actions,
            ..Manifest::plain("game", (64, 64))
        };
        let shown: Vec<_> = buttons(&game)
            .into_iter()
            .map(|button| (button.label, button.is_main))
            .collect();
        let expected = [
            ("Dig", true),
            ("Talk", true),
            ("Cancel", false),
            ("Menu", false),
        ];
        assert_eq!(
            shown,
            expected.map(|(label, is_main)| (label.to_owned(), is_main))
        );
        assert_eq!(prompts(&game).lines().last(), Some("Dig"));
    }
}
