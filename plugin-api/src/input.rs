//! The players' controls, as named actions.

use crate::embed::Link;
use crate::text::spans::{CLOSE, OPEN};
use glam::{Vec2, vec2};
use jamjack_abi::input::{AXIS_MAX, InputFrame, MAX_ACTIONS, PLAYERS, PlayerInput};
use jamjack_text::suggest;
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// The age of a press that has been used, or is too old for any buffer.
const STALE: u8 = u8::MAX;

/// This tick's input. It stands for the first [`Player`], so `tick.input.pressed("jump")` is theirs.
///
/// Every game has the actions `up`, `down`, `left`, `right`, `confirm`, `cancel`, `primary`,
/// `secondary`, `menu` and `click`. game.ron declares more.
///
/// ```
/// # use jamjack_api::prelude::*;
/// # fn update(tick: &mut Tick, velocity: &mut Vec2, grounded: bool) {
/// velocity.x = tick.input.movement().x * 1.5;
/// if grounded && tick.input.take_press("jump", 9) {
///     velocity.y = -3.0;
/// }
/// # }
/// ```
pub struct Input {
    players: [Player; PLAYERS],
    frame: InputFrame,
    mouse_before: Vec2,
}

/// One player's controls.
pub struct Player {
    now: PlayerInput,
    ages: [u8; MAX_ACTIONS],
    actions: Rc<[String]>,
    link: Link,
}

/// What a snapshot keeps of earlier ticks' input.
#[derive(Serialize, Deserialize)]
pub(crate) struct Memory {
    mouse: Vec2,
    /// Player, action and age. Actions go by name, as game.ron may have changed.
    presses: Vec<(usize, String, u8)>,
}

impl Input {
    pub(crate) fn new(link: Link, actions: &Rc<[String]>) -> Self {
        let player = |_| Player {
            now: PlayerInput::default(),
            ages: [STALE; MAX_ACTIONS],
            actions: actions.clone(),
            link: link.clone(),
        };
        Self {
            players: std::array::from_fn(player),
            frame: InputFrame::default(),
            mouse_before: Vec2::ZERO,
        }
    }

    pub(crate) fn advance(&mut self, frame: &InputFrame) {
        self.mouse_before = self.mouse();
        self.frame = *frame;
        if self.typed().contains([OPEN, CLOSE]) {
            self.frame.text = Default::default();
        }
        for (player, now) in self.players.iter_mut().zip(frame.players) {
            player.now = now;
            for (bit, age) in player.ages.iter_mut().enumerate() {
                *age = if now.pressed >> bit & 1 == 1 {
                    0
                } else {
                    age.saturating_add(1)
                };
            }
        }
    }

    pub(crate) fn memory(&self) -> Memory {
        let presses = self
            .players
            .iter()
            .enumerate()
            .flat_map(|(number, player)| {
                let recent = player
                    .actions
                    .iter()
                    .zip(player.ages)
                    .filter(|&(_, age)| age != STALE);
                recent.map(move |(action, age)| (number, action.clone(), age))
            });
        Memory {
            mouse: self.mouse(),
            presses: presses.collect(),
        }
    }

    pub(crate) fn recall(&mut self, memory: Memory) {
        self.frame.mouse = memory.mouse.into();
        for (number, action, age) in memory.presses {
            if let Some(player) = self.players.get_mut(number)
                && let Some(bit) = player.actions.iter().position(|known| *known == action)
            {
                player.ages[bit] = age;
            }
        }
    }

    /// A player by number, from 0 to 3. Set `players` in game.ron to give each pad its own.
    pub fn player(&mut self, number: usize) -> &mut Player {
        &mut self.players[number]
    }

    /// The pointer, in logical coordinates. It can be off the screen.
    pub fn mouse(&self) -> Vec2 {
        self.frame.mouse.into()
    }

    /// Whether the pointer moved during this tick.
    pub fn mouse_moved(&self) -> bool {
        self.mouse() != self.mouse_before
    }

    /// Notches that the wheel turned during this tick, away from the player positive.
    pub fn wheel(&self) -> i32 {
        self.frame.wheel
    }

    /// The direction that the first player aims in from a point on the screen: along the aiming stick
    /// on a pad, else toward the pointer. It has length 1, or is `None` while the stick rests.
    pub fn aim_from(&self, on_screen: Vec2) -> Option<Vec2> {
        if self.on_pad() {
            self.aim()
        } else {
            self.mouse() - on_screen
        }
        .try_normalize()
    }

    /// The text typed during this tick. Backspace is `'\u{8}'`.
    pub fn typed(&self) -> &str {
        self.frame.typed()
    }

    /// Applies this tick's typing to `text`, keeping it within `limit` characters.
    pub fn type_into(&self, text: &mut String, limit: usize) {
        for typed in self.typed().chars() {
            if typed == '\u{8}' {
                text.pop();
            } else if text.chars().count() < limit {
                text.push(typed);
            }
        }
    }

    /// Stops buffered presses from ageing during this tick. Call it while the game is frozen.
    pub fn keep_presses(&mut self) {
        let ages = self.players.iter_mut().flat_map(|player| &mut player.ages);
        ages.filter(|age| **age != STALE)
            .for_each(|age| *age = age.saturating_sub(1));
    }

    /// Forgets buffered presses, so that the one which closed a menu does not also jump.
    pub fn forget_presses(&mut self) {
        self.players
            .iter_mut()
            .for_each(|player| player.ages.fill(STALE));
    }
}

impl Deref for Input {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.players[0]
    }
}

impl DerefMut for Input {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.players[0]
    }
}

impl Player {
    /// Whether the action is down. A tap shorter than a tick is down for one tick.
    pub fn held(&self, action: &str) -> bool {
        self.test(action, self.now.held | self.now.pressed)
    }

    /// Whether the action went down during this tick.
    pub fn pressed(&self, action: &str) -> bool {
        self.test(action, self.now.pressed)
    }

    /// Whether the action came up during this tick.
    pub fn released(&self, action: &str) -> bool {
        self.test(action, self.now.released)
    }

    /// Whether any action went down during this tick.
    pub fn any_pressed(&self) -> bool {
        self.now.pressed != 0
    }

    /// Whether the action has a press, not yet taken, from the last `ticks` ticks (at most 255).
    pub fn buffered(&self, action: &str, ticks: u32) -> bool {
        self.bit(action)
            .is_some_and(|bit| u32::from(self.ages[bit]) < ticks.min(STALE.into()))
    }

    /// As [`buffered`](Self::buffered), and uses the press up. Ask only when the action is possible.
    pub fn take_press(&mut self, action: &str, ticks: u32) -> bool {
        let taken = self.bit(action).filter(|_| self.buffered(action, ticks));
        taken.map(|bit| self.ages[bit] = STALE).is_some()
    }

    /// Where the stick or the direction actions point. Never longer than 1, so diagonals are no faster.
    pub fn movement(&self) -> Vec2 {
        self.axes().clamp_length_max(1.0)
    }

    /// As [`movement`](Self::movement), but each axis goes from -1 to 1 by itself: holding up does
    /// not slow a platformer's run.
    pub fn axes(&self) -> Vec2 {
        if self.now.stick != [0, 0] {
            return stick(self.now.stick);
        }
        let down = |bit: u32| ((self.now.held | self.now.pressed) >> bit & 1) as f32;
        vec2(down(3) - down(2), down(1) - down(0))
    }

    /// Where the aiming stick points. Never longer than 1.
    pub fn aim(&self) -> Vec2 {
        stick(self.now.aim).clamp_length_max(1.0)
    }

    /// Whether this player last used a pad, and not the keyboard or mouse.
    pub fn on_pad(&self) -> bool {
        self.now.on_pad
    }

    /// Whether this player has a device.
    pub fn connected(&self) -> bool {
        self.now.connected
    }

    fn test(&self, action: &str, mask: u64) -> bool {
        self.bit(action).is_some_and(|bit| mask >> bit & 1 == 1)
    }

    fn bit(&self, action: &str) -> Option<usize> {
        action_bit(&self.link, &self.actions, action)
    }
}

/// An action's place among `actions`. One that is not there is reported to the author.
pub(crate) fn action_bit(link: &Link, actions: &[String], action: &str) -> Option<usize> {
    let bit = actions
        .iter()
        .take(MAX_ACTIONS)
        .position(|known| known == action);
    if bit.is_none() {
        link.problem("game.ron", action, || {
            let hint = suggest(action, actions.iter().map(String::as_str));
            format!("game.ron declares no action \"{action}\"{hint}")
        });
    }
    bit
}

fn stick([x, y]: [i8; 2]) -> Vec2 {
    (vec2(x.into(), y.into()) / f32::from(AXIS_MAX)).max(Vec2::NEG_ONE)
}
