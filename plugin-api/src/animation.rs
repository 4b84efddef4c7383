//! Which animation a character is playing.

use crate::{Assets, Sprite};
use serde::{Deserialize, Serialize};

/// The name of the current animation, and how far into it the character is. The frames and their
/// timing stay in the sheet. Only [`tick`](Self::tick) advances it.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut animation = Animator::new("idle");
/// for _ in 0..5 {
///     animation.play("hop");
///     animation.tick();
/// }
/// assert_eq!((animation.name(), animation.ticks()), ("hop", 5));
/// # let draw = |canvas: &mut Canvas| {
/// canvas.sprite("frog", vec2(40.0, 90.0)).playing(&animation);
/// # };
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animator {
    name: String,
    ticks: u32,
}

impl Animator {
    /// At the start of the animation `name`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ticks: 0,
        }
    }

    /// Changes to `name`, from its start, unless that is already playing.
    pub fn play(&mut self, name: &str) {
        if self.name != name {
            self.swap(name);
            self.restart();
        }
    }

    /// Changes to `name` and keeps the time, as when a walk turns from one direction to another.
    pub fn swap(&mut self, name: &str) {
        name.clone_into(&mut self.name);
    }

    /// Goes back to the first frame.
    pub fn restart(&mut self) {
        self.ticks = 0;
    }

    /// **Advances** it.
    pub fn tick(&mut self) {
        self.ticks = self.ticks.saturating_add(1);
    }

    /// The animation that is playing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Ticks since it began.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether it has been once through, as timed in the sheet of `image`.
    pub fn is_finished(&self, assets: &Assets, image: &str) -> bool {
        self.ticks >= assets.animation_ticks(image, &self.name)
    }
}

impl Sprite<'_> {
    /// Shows the frame that `animator` has reached. One that has never played anything changes nothing.
    pub fn playing(self, animator: &Animator) -> Self {
        if animator.name.is_empty() {
            self
        } else {
            self.animation(&animator.name, animator.ticks)
        }
    }
}
