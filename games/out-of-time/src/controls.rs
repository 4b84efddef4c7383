//! Turns keys and sticks into the hero's next act.

use crate::rules::Dir;
use crate::stage::unit_vector;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// How far a stick must lean to walk.
const TILT: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Fire,
    /// The second way is tried if the first is blocked, so two keys held together round a corner.
    Walk(Dir, Option<Dir>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Controls {
    newest: Option<Dir>,
}

impl Controls {
    /// Call it on every tick, so that no press goes unseen.
    pub fn watch(&mut self, input: &Input) {
        self.newest = Dir::ALL
            .into_iter()
            .find(|dir| input.pressed(dir.action()))
            .or(self.newest);
    }

    /// Taps come before a shot, so that turning and firing at once fires the new way.
    pub fn intent(&self, input: &mut Input, buffer: u32) -> Option<Intent> {
        let age = |dir: &Dir| (1..=buffer).find(|&ticks| input.buffered(dir.action(), ticks));
        if let Some(tapped) = Dir::ALL
            .into_iter()
            .filter(|dir| age(dir).is_some())
            .max_by_key(age)
        {
            input.take_press(tapped.action(), buffer);
            return Some(Intent::Walk(
                tapped,
                self.held(input).find(|&dir| dir != tapped),
            ));
        }
        if input.take_press("fire", buffer) {
            return Some(Intent::Fire);
        }
        let mut held = self.held(input);
        held.next().map(|dir| Intent::Walk(dir, held.next()))
    }

    /// The directions that are held, the newest first.
    fn held(&self, input: &Input) -> impl Iterator<Item = Dir> + use<> {
        let tilt = input.axes();
        let newest = self.newest;
        let others = Dir::ALL.into_iter().filter(move |&dir| Some(dir) != newest);
        newest
            .into_iter()
            .chain(others)
            .filter(move |&dir| tilt.dot(unit_vector(dir)) > TILT)
    }
}
