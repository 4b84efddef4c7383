//! The dream, the nightmare, and the clock that swaps them.

use crate::content::Content;
use crate::effects::Caption;
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reality {
    #[default]
    Dream,
    Nightmare,
}

impl Reality {
    pub const BOTH: [Self; 2] = [Self::Dream, Self::Nightmare];

    pub fn other(self) -> Self {
        self.choose(Self::Nightmare, Self::Dream)
    }

    pub fn choose<T>(self, dream: T, nightmare: T) -> T {
        if self == Self::Dream {
            dream
        } else {
            nightmare
        }
    }
}

/// A value for each reality.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Both<T> {
    pub dream: T,
    pub nightmare: T,
}

impl<T> std::ops::Index<Reality> for Both<T> {
    type Output = T;

    fn index(&self, reality: Reality) -> &T {
        reality.choose(&self.dream, &self.nightmare)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Clock {
    pub reality: Reality,
    /// Paused while a shrine holds the nightmare.
    pub timer: Timer,
    /// Ticks since the last swap, which spreads from `origin`.
    pub age: u32,
    pub origin: Vec2,
    pub swaps: u32,
    request: Option<Vec2>,
}

impl Clock {
    /// At the start of a dream, with no swap still spreading.
    pub fn settled(swaps: u32) -> Self {
        Self {
            age: 600,
            swaps,
            ..Self::default()
        }
    }

    /// Swaps reality at the end of this tick, in a wave from `origin`. Any code may call this; requests
    /// on one tick count as one.
    pub fn swap(&mut self, origin: Vec2) {
        self.request = Some(origin);
    }
}

impl Run {
    /// How long the present reality lasts if nothing disturbs it.
    pub fn reality_length(&self, content: &Content) -> u32 {
        let chase = content.floor(self.depth).chase.as_ref();
        chase.map_or(content.tuning.reality.lasts, |chase| chase.lasts)[self.clock.reality]
    }

    /// The ticks until the clock swaps reality, once it is time to warn of that.
    pub fn warning(&self, content: &Content) -> Option<u32> {
        let left = self.clock.timer.remaining(self.reality_length(content));
        (left <= content.tuning.reality.warning && !self.clock.timer.is_paused()).then_some(left)
    }

    pub fn update_reality(&mut self, tick: &mut Tick, content: &Content) {
        self.clock.age = self.clock.age.saturating_add(1);
        if self.clock.timer.every(self.reality_length(content)) {
            self.clock.swap(self.dreamer.at);
        }
        if self
            .warning(content)
            .is_some_and(|left| left.is_multiple_of(60))
        {
            tick.sound
                .play(self.clock.reality.choose("heartbeat", "chime"));
        }
        let Some(origin) = self.clock.request.take() else {
            return;
        };
        let reality = self.clock.reality.other();
        let held = self.clock.timer.is_paused();
        self.clock = Clock {
            reality,
            origin,
            swaps: self.clock.swaps + 1,
            ..Clock::default()
        };
        if held {
            self.clock.timer.pause();
        }
        for enemy in &mut self.enemies {
            enemy.change_form();
            self.effects
                .particles
                .emit(reality.choose("puff", "ichor"), enemy.at);
        }
        if self.clock.swaps == 1 && !held {
            self.effects.announce(Caption::FirstNightmare);
        }
        self.effects.camera.shake(reality.choose(2.0, 5.0), 30);
        tick.rumble(0.6, 20);
        tick.sound.play(reality.choose("to-dream", "to-nightmare"));
    }
}
