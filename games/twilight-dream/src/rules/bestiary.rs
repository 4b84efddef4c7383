//! The kinds of nightmare, and what it takes to break each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Flutters after the dreamer in flocks.
    Moth,
    /// Swims in pulses, and bursts into moths.
    Jelly,
    /// Stops, shows its line, and darts along it.
    Shrike,
    /// Breaks only at white heat.
    Thorn,
    /// One link of a chain. Cut it, and each piece grows a head.
    Serpent,
    /// Keeps its distance and weeps.
    Watcher,
    /// A watcher's shot.
    Tear,
    /// A great moth that hunts as a shrike does, and sheds her brood when she is struck.
    Queen,
    /// A great watcher that weeps whole rings.
    Sleepless,
}

impl Kind {
    pub const COUNT: usize = Self::Sleepless as usize + 1;

    pub fn is_boss(self) -> bool {
        matches!(self, Self::Queen | Self::Sleepless)
    }

    pub fn darts(self) -> bool {
        matches!(self, Self::Shrike | Self::Queen)
    }
}

/// nightmares.ron, which says what each number means.
#[derive(Deserialize)]
pub struct Bestiary {
    pub forming_ticks: u32,
    pub hunger: f32,
    pub spacing: f32,
    pub jelly_pulse: u32,
    pub shrike_stalk: u32,
    pub shrike_warning: u32,
    pub shrike_dart: u32,
    pub shrike_dart_speed: f32,
    pub serpent_link: f32,
    pub watcher_distance: f32,
    pub watcher_period: u32,
    pub sleepless_distance: f32,
    pub sleepless_ring: u32,
    pub reel_ticks: u8,
    moth: Breed,
    jelly: Breed,
    shrike: Breed,
    thorn: Breed,
    serpent: Breed,
    watcher: Breed,
    pub tear: Breed,
    queen: Breed,
    sleepless: Breed,
}

impl Bestiary {
    pub fn breed(&self, kind: Kind) -> &Breed {
        match kind {
            Kind::Moth => &self.moth,
            Kind::Jelly => &self.jelly,
            Kind::Shrike => &self.shrike,
            Kind::Thorn => &self.thorn,
            Kind::Serpent => &self.serpent,
            Kind::Watcher => &self.watcher,
            Kind::Tear => &self.tear,
            Kind::Queen => &self.queen,
            Kind::Sleepless => &self.sleepless,
        }
    }
}

#[derive(Deserialize)]
pub struct Breed {
    pub radius: f32,
    pub speed: f32,
    pub agility: f32,
    pub breaks_at: Heat,
    pub points: u64,
    pub kick: f32,
    pub hit_stop: u32,
    pub most: usize,
    #[serde(default)]
    pub life: Option<u32>,
    #[serde(default)]
    pub lives: u8,
    #[serde(default)]
    pub brood: u32,
}

/// What speed has made of the dreamer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Heat {
    Cold,
    Ablaze,
    WhiteHot,
}
