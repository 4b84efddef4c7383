//! `game.ron`: what the host knows of a game without running any of it.

use crate::{AssetError, text};
use jamjack_abi::input::{MAX_ACTIONS, PLAYERS, STANDARD_ACTIONS};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The manifest's file name.
pub const FILE: &str = "game.ron";
/// The newest version of the format that this host reads.
pub const FORMAT: u32 = 1;
/// The largest manifest, in bytes.
pub const MAX_BYTES: u64 = 64 << 10;
/// The image in the asset folder that the library shows for the game.
pub const COVER: &str = "cover";
/// The replay in the asset folder that the library plays for the game.
pub const DEMO: &str = "demo.replay.ron";

/// A game's manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub struct Manifest {
    /// The version of this format.
    pub format: u32,
    /// Names the game's saves and its place in the library.
    pub id: String,
    /// The name that players see.
    pub title: String,
    /// Who made it.
    #[serde(default)]
    pub author: String,
    /// A few sentences for the library.
    #[serde(default)]
    pub description: String,
    /// The game's own version, in any style.
    #[serde(default)]
    pub version: String,
    /// Logical width and height.
    pub size: (u32, u32),
    /// Whether it is drawn at its logical size and enlarged, or at the window's resolution.
    #[serde(default)]
    pub pixel_art: bool,
    /// With one player, every pad controls that player.
    #[serde(default = "one")]
    pub players: usize,
    /// The asset folder of a source project, from the manifest's folder. A pack's is always `assets`.
    #[serde(default = "assets")]
    pub assets: String,
    /// The game's own actions, and the standard ones that it uses besides the directions.
    #[serde(default)]
    pub actions: Vec<Action>,
    /// How pixel art is enlarged, unless the player has chosen.
    #[serde(default, skip_serializing_if = "Scaling::is_automatic")]
    pub scaling: Scaling,
    /// Whether players may go back in time.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub rewind: bool,
    /// Whether players may slow time down, or step through it.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub slow_motion: bool,
}

/// How pixel art is enlarged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scaling {
    /// The player leaves it to the game, and the game to the host.
    #[default]
    Automatic,
    /// By a whole number, with a border around it.
    Whole,
    /// As far as the window allows.
    Fit,
}

impl Scaling {
    /// Whether it makes no choice.
    pub fn is_automatic(&self) -> bool {
        *self == Self::Automatic
    }

    /// This, unless it leaves the choice to `other`.
    pub fn or(self, other: Self) -> Self {
        if self.is_automatic() { other } else { self }
    }
}

fn yes() -> bool {
    true
}

fn is_yes(answer: &bool) -> bool {
    *answer
}

fn one() -> usize {
    1
}

fn assets() -> String {
    "assets".into()
}

/// Something a player can do, and the controls that do it until they are rebound.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    /// What the game's code calls it.
    pub name: String,
    /// What players see. Defaults to a standard action's own label, or else to the name.
    pub label: String,
    /// Physical positions, named as on a US keyboard: `"Space"`, `"Z"`, `"Left Shift"`.
    pub keys: Vec<String>,
    /// `"Left"`, `"Right"`, `"Middle"`.
    pub mouse: Vec<String>,
    /// Named as on an Xbox pad: `"A"`, `"LB"`, `"RT"`, `"Start"`, `"Up"`.
    pub pad: Vec<String>,
    /// Whether these are a standard action's controls, which the manifest has left alone.
    #[serde(skip)]
    pub stock: bool,
}

/// Label, keys, mouse buttons and pad buttons of each of [`STANDARD_ACTIONS`].
type Defaults = (
    &'static str,
    &'static [&'static str],
    &'static [&'static str],
    &'static [&'static str],
);
const STANDARD_BINDINGS: [Defaults; STANDARD_ACTIONS.len()] = [
    ("Up", &["W", "Up"], &[], &["Up"]),
    ("Down", &["S", "Down"], &[], &["Down"]),
    ("Left", &["A", "Left"], &[], &["Left"]),
    ("Right", &["D", "Right"], &[], &["Right"]),
    (
        "Confirm",
        &["Return", "Space", "Z", "Keypad Enter"],
        &[],
        &["A"],
    ),
    ("Cancel", &["Backspace", "X"], &[], &["B"]),
    ("Primary", &["Space", "Z"], &["Left"], &["A", "RT"]),
    ("Secondary", &["Left Shift", "X"], &["Right"], &["X", "LT"]),
    ("Menu", &["Tab"], &[], &["Back"]),
    ("Click", &[], &["Left"], &[]),
];

impl Manifest {
    /// Reads the manifest in `folder`.
    pub fn read(folder: &Path) -> Result<Self, AssetError> {
        let path = folder.join(FILE);
        let label = path.display().to_string();
        Self::parse(&label, &text::read_limited(&path, &label, MAX_BYTES)?)
    }

    /// Parses and checks a manifest. `label` is what messages call it.
    pub fn parse(label: &str, bytes: &[u8]) -> Result<Self, AssetError> {
        #[derive(Deserialize)]
        #[serde(rename = "Game")]
        struct Versioned {
            format: u32,
        }
        let Versioned { format } = text::parse_ron(label, bytes)?;
        text::check_format(label, format, FORMAT)?;
        let manifest: Self = text::parse_ron(label, bytes)?;
        manifest
            .check()
            .map_err(|cause| AssetError::new(label, cause))?;
        Ok(manifest)
    }

    /// A manifest with only the standard actions.
    pub fn plain(id: &str, size: (u32, u32)) -> Self {
        Self {
            format: FORMAT,
            id: id.into(),
            title: id.into(),
            author: String::new(),
            description: String::new(),
            version: String::new(),
            size,
            pixel_art: false,
            players: one(),
            assets: assets(),
            actions: Vec::new(),
            scaling: Scaling::Automatic,
            rewind: true,
            slow_motion: true,
        }
    }

    /// Whether it sets anything that needs the [`OPTIONS`](jamjack_abi::extension::OPTIONS) extension.
    pub fn has_options(&self) -> bool {
        !(self.scaling.is_automatic() && self.rewind && self.slow_motion)
    }

    /// Every action in the order of its bit: the standard ones, then the game's own.
    pub fn all_actions(&self) -> Vec<Action> {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let mut all: Vec<Action> = std::iter::zip(STANDARD_ACTIONS, STANDARD_BINDINGS)
            .map(|(name, (label, keys, mouse, pad))| Action {
                name: name.into(),
                label: label.into(),
                keys: owned(keys),
                mouse: owned(mouse),
                pad: owned(pad),
                stock: true,
            })
            .collect();
        for declared in &self.actions {
            let standard = all
                .iter_mut()
                .find(|standard| standard.name == declared.name);
            let mut action = declared.clone();
            if action.label.is_empty() {
                action.label.clone_from(
                    standard
                        .as_ref()
                        .map_or(&action.name, |standard| &standard.label),
                );
            }
            let unbound =
                action.keys.is_empty() && action.mouse.is_empty() && action.pad.is_empty();
            match standard {
                Some(standard) if unbound => standard.label = action.label,
                Some(standard) => *standard = action,
                None => all.push(action),
            }
        }
        all
    }

    /// The name of every action, in the order of its bit.
    pub fn action_names(&self) -> Vec<String> {
        self.all_actions()
            .into_iter()
            .map(|action| action.name)
            .collect()
    }

    fn check(&self) -> Result<(), String> {
        check_id(&self.id)?;
        check_text("title", &self.title, 80)?;
        check_text("author", &self.author, 120)?;
        check_text("version", &self.version, 40)?;
        check_text(
            "description",
            &self.description.replace(['\n', '\r', '\t'], " "),
            2000,
        )?;
        if self.title.trim().is_empty() {
            return Err("the title is empty".into());
        }
        let (width, height) = self.size;
        if ![width, height]
            .iter()
            .all(|side| (16..=4096).contains(side))
        {
            return Err(format!(
                "the size is {width}x{height}; each side must be from 16 to 4096"
            ));
        }
        if !(1..=PLAYERS).contains(&self.players) {
            return Err(format!("players must be from 1 to {PLAYERS}"));
        }
        if self.all_actions().len() > MAX_ACTIONS {
            return Err(format!(
                "a game may add at most {} actions",
                MAX_ACTIONS - STANDARD_ACTIONS.len()
            ));
        }
        for (index, action) in self.actions.iter().enumerate() {
            check_text("name of an action", &action.name, 40)?;
            check_text("label of an action", &action.label, 40)?;
            if action.name.is_empty() {
                return Err(format!("action {} has no name", index + 1));
            }
            if self.actions[..index]
                .iter()
                .any(|earlier| earlier.name == action.name)
            {
                return Err(format!("the action \"{}\" is declared twice", action.name));
            }
        }
        Ok(())
    }
}

/// Checks that `id` is safe as a file name everywhere.
pub fn check_id(id: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    if (1..=64).contains(&id.len()) && id.chars().all(allowed) && !id.starts_with(['-', '_']) {
        return Ok(());
    }
    Err(format!(
        "{id:?} cannot be a game's id: use up to 64 of a-z, 0-9, - and _, starting with a letter or digit"
    ))
}

fn check_text(field: &str, text: &str, limit: usize) -> Result<(), String> {
    if text.chars().count() > limit {
        return Err(format!("the {field} is longer than {limit} characters"));
    }
    if text.chars().any(char::is_control) {
        return Err(format!("the {field} holds a control character"));
    }
    Ok(())
}
