//! Gamepads, each in a numbered slot that is kept for it while it is away.

use super::raw;
use jamjack_abi::input::PLAYERS;
use sdl2::controller::GameController;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};

#[derive(Default)]
struct Slot {
    pad: Option<GameController>,
    /// The model of the pad that is, or last was, here.
    model: Option<String>,
    /// Higher for a pad that left later.
    left: u32,
}

pub struct Pads {
    slots: [Slot; PLAYERS],
    departures: u32,
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

impl Pads {
    pub fn open(sdl: &Sdl) -> Result<Self, String> {
        let controllers = sdl.game_controller()?;
        let joysticks = sdl.joystick()?;
        // Shutting it down unloads XInput, which under Wine still has a thread running in it.
        if cfg!(windows) {
            std::mem::forget(joysticks.clone());
        }
        Ok(Self {
            slots: Default::default(),
            departures: 0,
            controllers,
            joysticks,
        })
    }

    /// Takes lines in the form of SDL's `gamecontrollerdb.txt`.
    pub fn add_mappings(&self, text: &str) -> Result<(), String> {
        self.controllers
            .load_mappings_from_read(&mut text.as_bytes())
            .map(drop)
            .map_err(|error| error.to_string())
    }

    /// The name of a device whose buttons SDL does not know.
    pub fn unknown(&self, device: u32) -> Option<String> {
        raw::joystick_name(device).filter(|_| !self.controllers.is_game_controller(device))
    }

    /// Opens a pad that has been plugged in, and returns its slot.
    pub fn add(&mut self, device: u32) -> Option<usize> {
        let pad = self
            .controllers
            .open(device)
            .ok()
            .filter(|pad| self.slot(pad.instance_id()).is_none())?;
        let model = self
            .joysticks
            .device_guid(device)
            .ok()
            .map(|guid| guid.string());
        let free = || {
            self.slots
                .iter()
                .enumerate()
                .filter(|(_, slot)| slot.pad.is_none())
        };
        // Pads of one model cannot be told apart, and the one that left last is the likeliest to be back.
        let own = free()
            .filter(|(_, slot)| slot.model == model)
            .max_by_key(|(_, slot)| slot.left);
        let (number, _) = own.or_else(|| free().min_by_key(|(_, slot)| slot.left))?;
        self.slots[number] = Slot {
            pad: Some(pad),
            model,
            left: 0,
        };
        Some(number)
    }

    pub fn remove(&mut self, instance: u32) -> Option<usize> {
        let number = self.slot(instance)?;
        self.departures += 1;
        self.slots[number].pad = None;
        self.slots[number].left = self.departures;
        Some(number)
    }

    /// Lets any pad have the slots of those that are away.
    pub fn open_empty_slots(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.left = 0);
    }

    pub fn slot(&self, instance: u32) -> Option<usize> {
        self.slots.iter().position(|slot| {
            slot.pad
                .as_ref()
                .is_some_and(|pad| pad.instance_id() == instance)
        })
    }

    pub fn connected(&self) -> [bool; PLAYERS] {
        self.slots.each_ref().map(|slot| slot.pad.is_some())
    }

    pub fn rumble(&mut self, slot: usize, strength: f32, seconds: f32) {
        if let Some(Slot { pad: Some(pad), .. }) = self.slots.get_mut(slot) {
            let strength = (strength * f32::from(u16::MAX)) as u16;
            // A pad without motors refuses, which is no fault.
            _ = pad.set_rumble(
                strength,
                strength,
                ((seconds * 1000.0) as u32).clamp(1, 5000),
            );
        }
    }
}
