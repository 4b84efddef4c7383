//! Replays as RON that people can write. docs/replays.md describes the format.

use super::{FORMAT, MAX_BYTES, MAX_TICKS, Replay, follow};
use crate::{AssetError, text};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use jamjack_abi::input::{InputFrame, PLAYERS, PlayerInput};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct File {
    format: u32,
    game: String,
    #[serde(default)]
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    language: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    saves: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    snapshot: Option<String>,
    input: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    checkpoints: BTreeMap<u64, String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! all_optional {
    ($(#[$doc:meta])* struct $name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct $name { $(#[serde(skip_serializing_if = "is_default")] $field: $type),* }
    };
}

all_optional! {
    /// Controls that stay as they are for some ticks. `tap`, `edges`, `wheel` and `text` belong to the
    /// first. `edges` spells out the presses and releases where they do not follow from the rest.
    struct Step {
        ticks: Option<u64>,
        hold: Vec<String>,
        tap: Vec<String>,
        edges: Option<(Vec<String>, Vec<String>)>,
        stick: (i8, i8),
        aim: (i8, i8),
        pad: bool,
        mouse: Option<(f32, f32)>,
        wheel: i32,
        text: String,
        others: Vec<Option<Step>>,
    }
}

impl Replay {
    /// Reads a replay of a game with these actions.
    pub fn read(path: &Path, actions: &[String]) -> Result<Self, AssetError> {
        let label = path.display().to_string();
        Self::parse(
            &label,
            &text::read_limited(path, &label, MAX_BYTES)?,
            actions,
        )
    }

    /// Parses a replay. `label` is what messages call it.
    pub fn parse(label: &str, bytes: &[u8], actions: &[String]) -> Result<Self, AssetError> {
        #[derive(Deserialize)]
        #[serde(rename = "Replay")]
        struct Versioned {
            format: u32,
        }
        let parsed = text::parse_ron::<File>(label, bytes);
        let format = match &parsed {
            Ok(file) => file.format,
            Err(_) => text::parse_ron::<Versioned>(label, bytes).map_or(0, |file| file.format),
        };
        text::check_format(label, format, FORMAT)?;
        parsed?
            .into_replay(actions)
            .map_err(|cause| AssetError::new(label, cause))
    }

    /// The text of its file.
    pub fn to_ron(&self, actions: &[String]) -> String {
        let mut input = Vec::<Step>::new();
        let mut before = InputFrame::default();
        for (frame, ticks) in self.inputs.runs() {
            let mut left = ticks;
            while left > 0 {
                // Only a frame without events can stand for many ticks of a step.
                let taken = if *frame == lasting(frame) { left } else { 1 };
                match input.last_mut() {
                    Some(step) if *frame == lasting(&before) => {
                        step.ticks = Some(step.ticks.unwrap_or(1) + taken)
                    }
                    _ => input.push(Step {
                        ticks: (taken > 1).then_some(taken),
                        ..describe(&before, frame, actions)
                    }),
                }
                before = *frame;
                left -= taken;
            }
        }
        let file = File {
            // Format 2 adds only the language.
            format: if self.language.is_some() { FORMAT } else { 1 },
            language: self.language.clone(),
            game: self.game.clone(),
            seed: self.seed,
            saves: self
                .saves
                .iter()
                .map(|(name, bytes)| (name.clone(), BASE64.encode(bytes)))
                .collect(),
            snapshot: self.snapshot.as_ref().map(|bytes| BASE64.encode(bytes)),
            input,
            checkpoints: self
                .checkpoints
                .iter()
                .map(|(&tick, hash)| (tick, format!("{hash:016x}")))
                .collect(),
        };
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).indentor(" ");
        let text = jamjack_text::ron_options()
            .to_string_pretty(&file, layout)
            .expect("these types always serialise");
        format!("Replay{text}\n")
    }
}

/// What is left of `frame` on the next tick if nothing is touched.
fn lasting(frame: &InputFrame) -> InputFrame {
    follow(
        frame,
        InputFrame {
            wheel: 0,
            text: [0; 16],
            ..*frame
        },
    )
}

fn describe(before: &InputFrame, frame: &InputFrame, actions: &[String]) -> Step {
    let names = |mask: u64| {
        actions
            .iter()
            .zip(0..64)
            .filter(move |(_, bit)| mask >> bit & 1 == 1)
            .map(|(name, _)| name.clone())
    };
    let followed = follow(before, *frame);
    let controls = |number: usize| {
        let player = frame.players[number];
        let followed = followed.players[number];
        let taps = player.pressed & player.released;
        let follows = (followed.pressed | taps, followed.released | taps)
            == (player.pressed, player.released);
        Step {
            hold: names(player.held).collect(),
            tap: names(if follows { taps } else { 0 }).collect(),
            edges: (!follows).then(|| {
                (
                    names(player.pressed).collect(),
                    names(player.released).collect(),
                )
            }),
            stick: player.stick.into(),
            aim: player.aim.into(),
            pad: player.on_pad,
            ..Step::default()
        }
    };
    let mut others: Vec<_> = (1..PLAYERS)
        .map(|number| frame.players[number].connected.then(|| controls(number)))
        .collect();
    while others.pop_if(|other| other.is_none()).is_some() {}
    Step {
        mouse: (frame.mouse != before.mouse).then(|| frame.mouse.into()),
        wheel: frame.wheel,
        text: frame.typed().into(),
        others,
        ..controls(0)
    }
}

impl File {
    fn into_replay(self, actions: &[String]) -> Result<Replay, String> {
        let bytes = |what: &str, text: &str| {
            BASE64
                .decode(text)
                .map_err(|error| format!("{what} is not base64: {error}"))
        };
        let mut replay = Replay {
            game: self.game,
            seed: self.seed,
            language: self.language,
            ..Replay::default()
        };
        replay.snapshot = self
            .snapshot
            .map(|text| bytes("the snapshot", &text))
            .transpose()?;
        for (name, text) in self.saves {
            replay
                .saves
                .insert(name.clone(), bytes(&format!("the save {name:?}"), &text)?);
        }
        for (tick, hash) in self.checkpoints {
            let hash = u64::from_str_radix(&hash, 16)
                .map_err(|_| format!("checkpoint {tick} is not 16 hex digits"))?;
            replay.checkpoints.insert(tick, hash);
        }
        let mut before = InputFrame::default();
        for (index, step) in self.input.iter().enumerate() {
            let frame = step
                .frame(&before, actions)
                .map_err(|cause| format!("step {} of the input {cause}", index + 1))?;
            let ticks = step.ticks.unwrap_or(1);
            if ticks > MAX_TICKS - replay.inputs.len() {
                return Err(format!(
                    "a replay may last at most {MAX_TICKS} ticks, which is a day"
                ));
            }
            if ticks > 0 {
                replay.inputs.push(frame, 1);
                replay.inputs.push(lasting(&frame), ticks - 1);
                before = frame;
            }
        }
        Ok(replay)
    }
}

impl Step {
    fn frame(&self, before: &InputFrame, actions: &[String]) -> Result<InputFrame, String> {
        let mask = |names: &[String]| {
            names.iter().try_fold(0u64, |mask, name| {
                match actions.iter().position(|action| action == name) {
                    Some(bit) => Ok(mask | 1 << bit),
                    None => Err(format!(
                        "names the action {name:?}; the game has {}",
                        actions.join(", ")
                    )),
                }
            })
        };
        if self.others.len() >= PLAYERS {
            return Err(format!("has more than {PLAYERS} players"));
        }
        let mouse = self.mouse.map_or(before.mouse, Into::into);
        let mut frame = InputFrame {
            mouse,
            wheel: self.wheel,
            ..InputFrame::default()
        };
        let room = frame
            .text
            .get_mut(..self.text.len())
            .ok_or("types more than 16 bytes in one tick")?;
        room.copy_from_slice(self.text.as_bytes());
        let steps = std::iter::once(Some(self))
            .chain(self.others.iter().map(Option::as_ref))
            .chain([None; PLAYERS]);
        for ((player, before), step) in frame.players.iter_mut().zip(before.players).zip(steps) {
            player.released = before.held;
            let Some(step) = step else { continue };
            let held = mask(&step.hold)?;
            let taps = mask(&step.tap)?;
            let (pressed, released) = match &step.edges {
                Some((pressed, released)) => (mask(pressed)?, mask(released)?),
                None => (held & !before.held | taps, before.held & !held | taps),
            };
            let stick = step.stick.into();
            let aim = step.aim.into();
            *player = PlayerInput {
                held,
                pressed,
                released,
                stick,
                aim,
                on_pad: step.pad,
                connected: true,
            };
        }
        Ok(frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn actions() -> Vec<String> {
        ["left", "jump", "fire"].map(String::from).into()
    }

    fn parse(text: &str) -> Result<Replay, String> {
        Replay::parse("run.ron", text.as_bytes(), &actions()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_handwritten_replay_presses_on_the_first_tick_of_a_step_only() {
        let text = "\u{feff}(format: 1, game: \"g\", input: [\r\n(ticks: 3, hold: [\"left\"], tap: [\"jump\"]), ()])";
        let inputs = parse(text).unwrap().inputs;
        let masks = (0..inputs.len()).map(|tick| inputs.get(tick).unwrap().players[0]);
        let masks: Vec<_> = masks
            .map(|player| (player.held, player.pressed, player.released))
            .collect();
        assert_eq!(masks, [(1, 3, 2), (1, 0, 0), (1, 0, 0), (0, 0, 1)]);
    }

    #[test]
    fn mistakes_are_named() {
        let wrong = |text| parse(text).unwrap_err();
        assert!(
            wrong("(format: 1, game: \"g\", input: [(), (hold: [\"jmp\"])])")
                .contains("step 2 of the input names the action \"jmp\"")
        );
        assert!(wrong("(format: 9, novel: 1)").contains("needs a newer Jamjack"));
        assert!(
            wrong("(format: 1, game: \"g\", input: [(), (ticks: 18446744073709551615)])")
                .contains("at most")
        );
        assert!(wrong("(format: 1,\n game: 4)").starts_with("run.ron:2:"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_recording_survives_its_file(steps in prop::collection::vec((0..8u64, 0..8u64, 0..3usize, -2..3i8, 1..4u64), 0..40)) {
            let mut replay = Replay { game: "g".into(), seed: 7, snapshot: Some(vec![1, 2]), ..Replay::default() };
            replay.saves.insert("best".into(), vec![0, 255]);
            replay.checkpoints.insert(300, u64::MAX);
            let mut before = InputFrame::default();
            for (held, taps, second, small, ticks) in steps {
                for _ in 0..ticks {
                    let mut frame = InputFrame { mouse: [f32::from(small) / 3.0, 1.0], wheel: i32::from(small / 2), ..InputFrame::default() };
                    frame.text[0] = if small == 1 { b'"' } else { 0 };
                    frame.players[0].connected = true;
                    frame.players[second] = PlayerInput { held, stick: [small, 0], connected: true, ..PlayerInput::default() };
                    frame = follow(&before, frame);
                    frame.players[0].pressed ^= taps;
                    frame.players[0].released |= taps & 4;
                    replay.inputs.push(frame, 1);
                    before = frame;
                }
            }
            prop_assert_eq!(parse(&replay.to_ron(&actions())), Ok(replay));
        }
    }
}
