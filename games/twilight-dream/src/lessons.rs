//! The first dream's lessons. Each waits until the player has done what it says.

use crate::dream::Dream;
use crate::dream::event::Event;
use crate::rules::bestiary::Heat;
use serde::{Deserialize, Serialize};

/// A lesson stays at least this long, so that it can be read.
const READING_TICKS: u32 = 100;
/// And no longer than this, so that nobody is stuck.
const PATIENCE_TICKS: u32 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Catch,
    Reel,
    Fly,
    Strike,
    Gather,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Lesson {
    pub topic: Topic,
    pub age: u32,
    pub done: bool,
}

impl Lesson {
    pub fn on(topic: Topic) -> Self {
        Self {
            topic,
            age: 0,
            done: false,
        }
    }

    /// Whether the nightmares should wait.
    pub fn needs_calm(self) -> bool {
        matches!(self.topic, Topic::Catch | Topic::Reel | Topic::Fly)
    }

    /// The lesson to show after this tick, if any is left.
    pub fn after(mut self, dream: &Dream) -> Option<Self> {
        let rope = dream.dreamer.grapple.rope;
        let hot = dream.dreamer.heat() > Heat::Cold;
        let saw = |wanted: fn(&Event) -> bool| dream.events.iter().any(wanted);
        let (done, next) = match self.topic {
            Topic::Catch => (rope.is_some_and(|rope| rope.age > 20), Some(Topic::Reel)),
            Topic::Reel => (
                hot && rope.is_some_and(|rope| rope.reeling),
                Some(Topic::Fly),
            ),
            Topic::Fly => (
                hot && saw(|event| *event == Event::Released),
                Some(Topic::Strike),
            ),
            Topic::Strike => (dream.score.strikes >= 3, Some(Topic::Gather)),
            Topic::Gather => (saw(|event| matches!(event, Event::Nova { .. })), None),
        };
        self.done |= done;
        self.age += 1;
        let over = self.age
            >= if self.done {
                READING_TICKS
            } else {
                PATIENCE_TICKS
            };
        if over { next.map(Self::on) } else { Some(self) }
    }
}
