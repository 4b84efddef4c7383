//! The page that rebinds a game's controls.

use super::{Command, Dialog};
use crate::input::{Bindings, Control, DIRECTIONS, KeyLabels, featured};
use crate::profile::Profile;
use crate::ui;
use crate::ui::widgets::{Cell, Page, Row};
use jamjack_assets::manifest::Manifest;
use std::sync::Arc;

const ADD_WEIGHT: f32 = 0.2;

/// Each control of the action `bit` that another of `group` has too, with that action. Those that the game
/// itself gives to both are meant to be shared.
fn conflicts(
    bit: usize,
    group: &[usize],
    bindings: &Bindings,
    defaults: &Bindings,
) -> Vec<(Control, usize)> {
    let shared = |bindings: &Bindings, control, other| {
        [bit, other]
            .iter()
            .all(|&action| bindings.controls(action).contains(&control))
    };
    let pairs = bindings
        .controls(bit)
        .iter()
        .flat_map(|&control| group.iter().map(move |&other| (control, other)));
    pairs
        .filter(|&(control, other)| {
            other != bit && shared(bindings, control, other) && !shared(defaults, control, other)
        })
        .collect()
}

pub(super) fn page(
    key: &str,
    game: &Arc<Manifest>,
    bindings: &Bindings,
    labels: &KeyLabels,
) -> Page<Command> {
    let actions = game.all_actions();
    let defaults = Bindings::new(&actions).0;
    let play: Vec<_> = (0..DIRECTIONS).chain(featured(game, &actions)).collect();
    // A game may use these without saying so, mostly in its menus, so they may share a control with play.
    let rest: Vec<_> = (0..actions.len())
        .filter(|bit| !play.contains(bit))
        .collect();
    let row = |bit: usize, group: &[usize]| {
        let conflicts = conflicts(bit, group, bindings, &defaults);
        let cells = [(false, 1.6), (true, 0.8)]
            .into_iter()
            .flat_map(|(on_pad, weight)| {
                let bound = bindings
                    .controls(bit)
                    .iter()
                    .filter(|control| control.is_on_pad() == on_pad);
                let names: Vec<_> = bound.map(|control| control.printed(labels)).collect();
                let text = if names.is_empty() {
                    "–".into()
                } else {
                    names.join(", ")
                };
                let listen = |add| {
                    Command::open(Dialog::Listening(Rebinding {
                        key: key.into(),
                        game: game.clone(),
                        bit,
                        on_pad,
                        add,
                    }))
                };
                let alarming = conflicts
                    .iter()
                    .any(|(control, _)| control.is_on_pad() == on_pad);
                [
                    Cell::Button {
                        text,
                        command: listen(false),
                        weight,
                        alarming,
                    },
                    Cell::Button {
                        text: "+".into(),
                        command: listen(true),
                        weight: ADD_WEIGHT,
                        alarming: false,
                    },
                ]
            });
        let clash = |&(control, other): &(Control, usize)| {
            format!(
                "{} is also “{}”.",
                control.printed(labels),
                actions[other].label
            )
        };
        Row::new(&actions[bit].label, cells).note(match &conflicts[..] {
            [] if !play.contains(&bit) => {
                "Every game has this action, and this one may not use it.".into()
            }
            [] => {
                "Keyboard and mouse, then pad. Choose a control to replace it, or + to add another."
                    .into()
            }
            conflicts => conflicts.iter().map(clash).collect::<Vec<_>>().join(" "),
        })
    };
    let rows = [&play, &rest]
        .into_iter()
        .flat_map(|group| group.iter().map(|&bit| row(bit, group)))
        .collect();
    Page {
        rows,
        ..Page::new(
            format!("Controls for {}", game.title),
            720.0,
            Command::Close,
        )
    }
    .buttons([
        ("Done", Command::Close),
        ("Reset all", Command::ResetControls(key.into())),
    ])
}

/// What the next press is to be bound to.
#[derive(Clone)]
pub struct Rebinding {
    key: String,
    game: Arc<Manifest>,
    bit: usize,
    on_pad: bool,
    /// Whether it joins the controls that the action has on that device.
    add: bool,
}

impl Rebinding {
    pub(super) fn page(&self) -> Page<Command> {
        let (control, cancel) = if self.on_pad {
            ("a button on the pad", "Start")
        } else {
            ("a key or a mouse button", "Escape")
        };
        Page::new(
            &self.game.all_actions()[self.bit].label,
            400.0,
            Command::Close,
        )
        .say(format!("Press {control}."), ui::ACCENT)
        .say(format!("{cancel} leaves it as it is."), ui::DIM)
    }

    /// Binds `control`, unless it is the host's or is on the other device, which cancels. Returns whether
    /// the waiting is over.
    pub(super) fn grant(&self, control: Control, profile: &mut Profile) -> bool {
        if matches!(control, Control::Key(key) if !key.has_name()) {
            return false;
        }
        if !control.is_reserved() && control.is_on_pad() == self.on_pad {
            let mut controls = profile
                .bindings(&self.key, &self.game)
                .0
                .controls(self.bit)
                .to_vec();
            controls.retain(|&other| {
                other != control && (self.add || other.is_on_pad() != self.on_pad)
            });
            controls.push(control);
            profile.rebind(
                &self.key,
                self.game.action_names().swap_remove(self.bit),
                controls,
            );
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Key;
    use jamjack_assets::manifest::Action;

    #[test]
    fn the_listed_actions_come_first_and_every_action_can_be_rebound() {
        let labels = |names: &[&str]| -> Vec<_> {
            let actions = names
                .iter()
                .map(|&name| Action {
                    name: name.into(),
                    ..Action::default()
                })
                .collect();
            let manifest = Manifest {
                actions,
                ..Manifest::plain("game", (64, 64))
            };
            let bindings = Bindings::new(&manifest.all_actions()).0;
            let game = Arc::new(manifest);
            page("game", &game, &bindings, &KeyLabels::default())
                .rows
                .into_iter()
                .map(|row| row.label)
                .filter(|label| !label.is_empty())
                .collect()
        };
        let listed = labels(&["dig", "left", "confirm"]);
        assert_eq!(
            listed[..6],
            ["Up", "Down", "Left", "Right", "dig", "Confirm"]
        );
        assert_eq!((listed.len(), labels(&[]).len()), (11, 10));
    }

    #[test]
    fn only_controls_that_the_player_has_made_clash_are_shown() {
        let game = Arc::new(Manifest::plain("game", (64, 64)));
        let mut bindings = Bindings::new(&game.all_actions()).0;
        let clashes = |bindings: &Bindings| -> Vec<_> {
            let alarmed =
                |row: &Row<Command>| matches!(row.cells[0], Cell::Button { alarming: true, .. });
            page("game", &game, bindings, &KeyLabels::default())
                .rows
                .into_iter()
                .filter(alarmed)
                .map(|row| row.label)
                .collect()
        };
        assert_eq!(clashes(&bindings), [""; 0]);
        bindings.rebind(0, &[Control::Key(Key::named("Space").unwrap())]);
        assert_eq!(clashes(&bindings), ["Up", "Primary"]);
    }
}
