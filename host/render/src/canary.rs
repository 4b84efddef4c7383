//! Notices when the driver has lost what was in video memory.
//!
//! NVIDIA's does on a suspend or a change of console, and says so only to a kind of context that SDL
//! cannot ask for. So one pixel is drawn into video memory, and read back now and then.

use crate::target::{Target, Texels};
use crate::{Gl, clear, read};
use anyhow::Result;
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;
use web_time::Instant;

const COLOR: [u8; 4] = [0x5a, 0xc3, 0x2d, 0xff];
/// Reading waits for the driver, so it is not done for every frame.
const INTERVAL: Duration = Duration::from_millis(250);

pub struct Canary {
    gl: Gl,
    pixel: Target,
    checked: Cell<Instant>,
    losses: Rc<Cell<u32>>,
}

/// Tells one owner of textures of each loss, once.
pub struct LossWatch {
    losses: Rc<Cell<u32>>,
    seen: u32,
}

impl Canary {
    pub fn new(gl: &Gl) -> Result<Self> {
        let canary = Self {
            gl: gl.clone(),
            pixel: Target::new(gl, [1, 1], Texels::Bytes, glow::NEAREST)?,
            checked: Cell::new(Instant::now()),
            losses: Rc::default(),
        };
        canary.paint();
        Ok(canary)
    }

    fn paint(&self) {
        let output = self.pixel.output();
        clear(&self.gl, output, output.area(), COLOR);
    }

    /// Whether there has been a loss since the last check.
    pub fn check(&self) -> bool {
        if self.checked.get().elapsed() < INTERVAL {
            return false;
        }
        self.checked.set(Instant::now());
        let output = self.pixel.output();
        if read(&self.gl, output, output.area()).rgba == COLOR {
            return false;
        }
        self.paint();
        self.losses.update(|losses| losses + 1);
        true
    }

    pub fn watch(&self) -> LossWatch {
        LossWatch {
            losses: self.losses.clone(),
            seen: self.losses.get(),
        }
    }
}

impl LossWatch {
    /// Whether there has been a loss since this was last asked.
    pub fn take(&mut self) -> bool {
        std::mem::replace(&mut self.seen, self.losses.get()) != self.seen
    }
}
