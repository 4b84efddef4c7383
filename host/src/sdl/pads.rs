//! Gamepads, each in a numbered slot.

use jamjack_abi::input::PLAYERS;
use sdl2::GameControllerSubsystem;
use sdl2::controller::GameController;

pub struct Pads {
    slots: [Option<GameController>; PLAYERS],
    subsystem: GameControllerSubsystem,
}

impl Pads {
    pub fn new(subsystem: GameControllerSubsystem) -> Self {
        Self { subsystem, slots: Default::default() }
    }

    /// Opens a pad that has been plugged in, and returns its slot.
    pub fn add(&mut self, device: u32) -> Option<usize> {
        let pad = self.subsystem.open(device).ok().filter(|pad| self.slot(pad.instance_id()).is_none())?;
        let slot = self.slots.iter().position(Option::is_none)?;
        self.slots[slot] = Some(pad);
        Some(slot)
    }

    pub fn remove(&mut self, instance: u32) -> Option<usize> {
        self.slot(instance).inspect(|&slot| self.slots[slot] = None)
    }

    pub fn slot(&self, instance: u32) -> Option<usize> {
        self.slots.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.instance_id() == instance))
    }

    pub fn connected(&self) -> [bool; PLAYERS] {
        self.slots.each_ref().map(Option::is_some)
    }

    pub fn rumble(&mut self, slot: usize, strength: f32, seconds: f32) {
        if let Some(Some(pad)) = self.slots.get_mut(slot) {
            let strength = (strength * f32::from(u16::MAX)) as u16;
            // A pad without motors refuses, which is no fault.
            _ = pad.set_rumble(strength, strength, ((seconds * 1000.0) as u32).clamp(1, 5000));
        }
    }
}
