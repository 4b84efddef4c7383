//! Gathers what happens between two ticks into one input frame.

use super::touch::Touch;
use super::{Bindings, Control, InputEvent, KeyLabels, PadAxis, PadButton};
use jamjack_abi::input::{AXIS_MAX, InputFrame, PLAYERS};
use jamjack_api::glam::{Affine2, Vec2, vec2};

/// A worn stick rests within this.
const DEAD_ZONE: f32 = 0.22;
/// Few sticks reach their full range on a diagonal.
const FULL_TILT: f32 = 0.95;
/// An axis counts as a button from the first tilt until it falls under the second.
const PRESS_AND_RELEASE: (f32, f32) = (0.55, 0.4);
const MAX_TYPED: usize = 1024;

/// Whether an axis counts as a button that is down, given whether it did.
pub fn is_pushed(was: bool, tilt: f32) -> bool {
    tilt > if was {
        PRESS_AND_RELEASE.1
    } else {
        PRESS_AND_RELEASE.0
    }
}

/// The direction actions that a stick holds, given those that it `held`.
fn directions(held: u64, Vec2 { x, y }: Vec2) -> u64 {
    // Up, down, left and right are the first four actions.
    let pushed = [-y, y, -x, x]
        .into_iter()
        .zip(0..4)
        .filter(|&(tilt, bit)| is_pushed(held >> bit & 1 == 1, tilt));
    pushed.map(|(_, bit)| 1u64 << bit).sum()
}

#[derive(Clone, Copy, Default)]
struct Pad {
    connected: bool,
    axes: [f32; 6],
    /// The direction actions that the movement stick is holding.
    directions: u64,
}

pub struct Controls {
    bindings: Bindings,
    players: usize,
    /// From the window's pixels to the game's coordinates.
    to_game: Affine2,
    /// Each with its pad slot.
    down: Vec<(Control, usize)>,
    pads: [Pad; PLAYERS],
    /// The player of each pad slot, in a game for several.
    seats: [usize; PLAYERS],
    /// The slot of the pad that each player last used.
    last_pad: [usize; PLAYERS],
    touch: Touch,
    typed: String,
    next: InputFrame,
}

impl Controls {
    /// With one player, every pad is theirs. Otherwise each pad is the player of its slot, at first.
    pub fn new(bindings: Bindings, players: usize, connected: [bool; PLAYERS]) -> Self {
        let pads = connected.map(|connected| Pad {
            connected,
            ..Pad::default()
        });

        let mut controls = Self {
            bindings,
            players,
            to_game: Affine2::ZERO,
            down: Default::default(),
            pads,
            seats: [0, 1, 2, 3],
            last_pad: [0, 1, 2, 3],
            touch: Touch::default(),
            typed: Default::default(),
            next: Default::default(),
        };
        controls.settle();
        controls
    }

    pub fn handle(&mut self, event: &InputEvent) {
        if event.key_typed() == Some("Backspace") {
            self.type_text("\u{8}");
        }
        match *event {
            InputEvent::Control { control, pad, down } => {
                // A tap is a click.
                self.touch.is_in_use &= matches!(control, Control::Mouse(_));
                self.set(control, pad, down);
                match control {
                    Control::Pad(_) => self.used_pad(pad),
                    _ => self.next.players[0].on_pad = false,
                }
            }
            InputEvent::TouchButton { action, down } => {
                self.touch.press(action, down);
                self.used_touch();
            }
            InputEvent::TouchStick(tilt) => {
                self.touch.stick = tilt;
                self.touch.directions = directions(self.touch.directions, tilt);
                self.used_touch();
            }
            InputEvent::Text(ref text) => self.type_text(text),
            InputEvent::Axis { pad, axis, tilt } => self.tilt(pad, axis, tilt),
            InputEvent::MouseMoved(at) => {
                self.point(at);
                self.next.players[0].on_pad = false;
            }
            InputEvent::Wheel(notches) => self.next.wheel = self.next.wheel.saturating_add(notches),
            InputEvent::Pad { pad, connected } => {
                self.pads[pad] = Pad {
                    connected,
                    ..Pad::default()
                };
                self.down
                    .retain(|&(control, slot)| slot != pad || !matches!(control, Control::Pad(_)));
            }
            InputEvent::Focus(false) => self.release_all(),
            _ => return,
        }
        self.settle();
    }

    /// Lets go of everything, and forgets presses that no tick has seen.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.touch.release_all();
        self.typed.clear();
        self.pads = self.pads.map(|pad| Pad {
            connected: pad.connected,
            ..Pad::default()
        });
        self.settle();
        self.next
            .players
            .iter_mut()
            .for_each(|player| player.pressed = 0);
    }

    /// Forgets what was pressed and let go again, typed or scrolled since the last tick.
    pub fn forget_taps(&mut self) {
        self.typed.clear();
        self.next.wheel = 0;
        for player in &mut self.next.players {
            let taps = player.pressed & !player.held;
            player.pressed &= !taps;
            player.released &= !taps;
        }
    }

    /// Says how the window's pixels map to the game's coordinates, and where among them the pointer is,
    /// which a game that has just opened has not seen it move to.
    pub fn place(&mut self, to_game: Affine2, pointer: Option<Vec2>) {
        if std::mem::replace(&mut self.to_game, to_game) != to_game {
            pointer.into_iter().for_each(|at| self.point(at));
        }
    }

    fn point(&mut self, at: Vec2) {
        // Eighths of a pixel are as exact as anyone aims, and keep replays short.
        self.next.mouse = ((self.to_game.transform_point2(at) * 8.0).round() / 8.0).into();
    }

    pub fn rebind(&mut self, bindings: Bindings) {
        self.bindings = bindings;
        self.release_all();
    }

    /// The input for the next tick.
    pub fn take_frame(&mut self) -> InputFrame {
        let mut frame = self.next;
        let length = self.typed.floor_char_boundary(frame.text.len());
        frame.text[..length].copy_from_slice(&self.typed.as_bytes()[..length]);
        self.typed.drain(..length);
        self.next.wheel = 0;
        self.next.players.iter_mut().for_each(|player| {
            player.pressed = 0;
            player.released = 0;
        });
        frame
    }

    /// What each action's control is called on the first player's device, a line each.
    pub fn prompts(&self, labels: &KeyLabels) -> String {
        self.bindings.prompts(self.next.players[0].on_pad, labels)
    }

    /// The slot of the pad that is in a player's hands.
    pub fn pad_of(&self, player: usize) -> Option<usize> {
        self.next
            .players
            .get(player)
            .filter(|input| input.on_pad)
            .map(|_| self.last_pad[player])
    }

    fn player_of(&self, pad: usize) -> usize {
        if self.players == 1 {
            0
        } else {
            self.seats[pad]
        }
    }

    /// Gives the pad in this slot to `player`, whose own pad goes to the one who had it.
    pub fn seat(&mut self, pad: usize, player: usize) {
        let before = self.seats[pad];
        for (slot, seat) in self
            .seats
            .iter_mut()
            .enumerate()
            .filter(|(_, seat)| [before, player].contains(seat))
        {
            *seat = if slot == pad { player } else { before };
            self.last_pad[*seat] = slot;
            self.next.players[*seat].on_pad = self.pads[slot].connected;
        }
        self.release_all();
    }

    /// Its stick and buttons count as a pad's.
    pub fn used_touch(&mut self) {
        self.touch.is_in_use = true;
        self.next.players[0].on_pad = true;
    }

    /// Whether prompts should name the buttons on a touch screen.
    pub fn is_on_touch(&self) -> bool {
        self.touch.is_in_use
    }

    /// Makes prompts and rumble follow the pad in this slot.
    pub fn used_pad(&mut self, pad: usize) {
        let player = self.player_of(pad);
        self.next.players[player].on_pad = player < self.players;
        self.last_pad[player] = pad;
    }

    fn type_text(&mut self, text: &str) {
        if self.typed.len() < MAX_TYPED {
            self.typed.push_str(text);
        }
    }

    fn set(&mut self, control: Control, pad: usize, down: bool) {
        self.down.retain(|&held| held != (control, pad));
        self.down.extend(down.then_some((control, pad)));
    }

    fn tilt(&mut self, pad: usize, axis: PadAxis, tilt: f32) {
        self.pads[pad].axes[axis as usize] = tilt;
        if tilt.abs() > PRESS_AND_RELEASE.1 {
            self.used_pad(pad);
        }
        let trigger = Control::Pad(if axis == PadAxis::LeftTrigger {
            PadButton::LT
        } else {
            PadButton::RT
        });
        if matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger) {
            self.set(
                trigger,
                pad,
                is_pushed(self.down.contains(&(trigger, pad)), tilt),
            );
        }
        let Pad {
            axes: [x, y, ..],
            directions: held,
            ..
        } = self.pads[pad];
        self.pads[pad].directions = directions(held, vec2(x, y));
    }

    /// Brings each player up to date. Doing so after every event is what keeps a short tap.
    fn settle(&mut self) {
        for number in 0..self.players {
            let theirs = |&&(control, pad): &&(Control, usize)| {
                number
                    == if matches!(control, Control::Pad(_)) {
                        self.player_of(pad)
                    } else {
                        0
                    }
            };
            let buttons = self
                .down
                .iter()
                .filter(theirs)
                .map(|&(control, _)| self.bindings.actions(control));
            let pads = (0..PLAYERS)
                .filter(|&pad| self.player_of(pad) == number)
                .map(|pad| self.pads[pad]);
            let touch = if number == 0 {
                self.touch
            } else {
                Touch::default()
            };
            let held = buttons
                .chain(pads.clone().map(|pad| pad.directions))
                .fold(touch.held | touch.directions, |all, more| all | more);
            let stick = |first: usize| {
                let mut sticks = pads
                    .clone()
                    .map(|pad| past_dead_zone(vec2(pad.axes[first], pad.axes[first + 1])));
                sticks.find(|stick| *stick != [0, 0]).unwrap_or_default()
            };
            let aim = stick(2);
            let stick = if touch.stick == Vec2::ZERO {
                stick(0)
            } else {
                past_dead_zone(touch.stick)
            };
            let connected = number == 0 || pads.clone().any(|pad| pad.connected);
            let player = &mut self.next.players[number];
            player.pressed |= held & !player.held;
            player.released |= player.held & !held;
            player.held = held;
            player.stick = stick;
            player.aim = aim;
            player.connected = connected;
        }
    }
}

fn past_dead_zone(tilt: Vec2) -> [i8; 2] {
    let strength = ((tilt.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)).clamp(0.0, 1.0);
    (tilt.normalize_or_zero() * strength * f32::from(AXIS_MAX))
        .round()
        .to_array()
        .map(|axis| axis as i8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Key;
    use jamjack_assets::manifest::Manifest;

    const RIGHT: u64 = 1 << 3;

    fn controls(players: usize) -> Controls {
        Controls::new(
            Bindings::new(&Manifest::plain("game", (64, 64)).all_actions()).0,
            players,
            [true; PLAYERS],
        )
    }

    fn key(name: &str, down: bool) -> InputEvent {
        InputEvent::Control {
            control: Control::Key(Key::named(name).unwrap()),
            pad: 0,
            down,
        }
    }

    fn masks(controls: &mut Controls) -> (u64, u64, u64) {
        let player = controls.take_frame().players[0];
        (player.held, player.pressed, player.released)
    }

    #[test]
    fn a_tap_between_two_ticks_is_seen_once() {
        let mut controls = controls(1);
        controls.handle(&key("D", true));
        controls.handle(&key("D", false));
        assert_eq!(
            [masks(&mut controls), masks(&mut controls)],
            [(0, RIGHT, RIGHT), (0, 0, 0)]
        );
    }

    #[test]
    fn an_action_stays_down_while_any_of_its_keys_is_and_until_focus_goes() {
        let mut controls = controls(1);
        [key("D", true), key("Right", true), key("D", false)]
            .iter()
            .for_each(|it| controls.handle(it));
        assert_eq!(masks(&mut controls), (RIGHT, RIGHT, 0));
        controls.handle(&InputEvent::Focus(false));
        assert_eq!(masks(&mut controls), (0, 0, RIGHT));
    }

    #[test]
    fn a_resting_stick_moves_nothing_and_a_pushed_one_moves_its_own_player() {
        let mut controls = controls(2);
        [PadAxis::MoveX, PadAxis::MoveY]
            .into_iter()
            .for_each(|axis| {
                controls.handle(&InputEvent::Axis {
                    pad: 0,
                    axis,
                    tilt: 0.15,
                })
            });
        controls.handle(&InputEvent::Axis {
            pad: 1,
            axis: PadAxis::MoveX,
            tilt: 1.0,
        });
        let [first, second, third, _] = controls.take_frame().players;
        assert_eq!((first.stick, first.held, first.on_pad), ([0, 0], 0, false));
        assert_eq!(
            (second.stick, second.held, second.on_pad),
            ([AXIS_MAX, 0], RIGHT, true)
        );
        assert!(!third.connected);
    }

    #[test]
    fn a_pad_that_changes_seats_takes_its_presses_and_its_rumble_with_it() {
        let mut controls = controls(2);
        controls.seat(0, 1);
        controls.handle(&InputEvent::Axis {
            pad: 0,
            axis: PadAxis::MoveX,
            tilt: 1.0,
        });
        let [first, second, ..] = controls.take_frame().players;
        assert_eq!((first.held, second.held), (0, RIGHT));
        assert_eq!([controls.pad_of(0), controls.pad_of(1)], [Some(1), Some(0)]);
    }

    #[test]
    fn long_typing_carries_over_without_splitting_a_letter() {
        let mut controls = controls(1);
        controls.handle(&InputEvent::Text("aéééééééé".into()));
        assert_eq!(
            [controls.take_frame().typed(), controls.take_frame().typed()],
            ["aééééééé", "é"]
        );
    }
}
