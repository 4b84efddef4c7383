//! Drives a `game.wasm` across [its boundary](jamjack_abi::wasm), on whichever engine the shell has.

mod imports;
mod memory;

pub use imports::{AssetSource, Imports};
pub use memory::Memory;

use super::{
    Call, CrashReport, Done, Fault, FaultKind, Instance, MAX_MEMORY, MAX_STATE, Saves, Setup,
};
use crate::assets::GameAssets;
use jamjack_abi::draw::{Batch, Record, Region};
use jamjack_abi::tables::status;
use jamjack_abi::wasm::{self, Span, game, input, list};
use jamjack_api::glam::Vec2;

use jamjack_render::Frame;
use memory::{OUTSIDE, read, read_many, write};
use std::rc::Rc;
use web_time::Instant;

/// What the SDK sets aside for its draw list, and seldom touches.
const DRAW_LIST_BYTES: u64 = 72 << 20;
/// How far a game's memory may grow.
pub const MAX_LINEAR_MEMORY: u64 = MAX_MEMORY + DRAW_LIST_BYTES;

/// How a call ended that did not return.
pub enum Trap {
    StackOverflow,
    OutOfMemory,
    /// With the engine's words for it.
    Other(String),
}

/// An engine's instance of a game, whose imports lead to an [`Imports`].
pub trait Module {
    /// Calls an export. Each argument is the value of an `i32` or an `f32`, as that export takes it.
    fn call(&mut self, export: &'static str, arguments: &[f64]) -> Result<u32, Trap>;
    fn memory(&self) -> &dyn Memory;
    /// Says where in the memory the records of the latest frame are.
    fn drew(&mut self, _offset: u32, _bytes: usize) {}
    /// Names the call that is about to be made, as a fault would.
    fn entering(&self, _during: &'static str) {}
    /// The game's functions that were running at the last trap, innermost first.
    fn backtrace(&self) -> Vec<String> {
        Vec::new()
    }
}

pub struct WasmInstance<M, A = GameAssets> {
    module: M,
    imports: Rc<Imports<A>>,
    /// The game's room for arguments.
    buffer: Span,
    /// Where its latest frame is.
    frame: u32,
    /// Where that one's records are, once it has been checked.
    records: u32,
}

impl<M: Module, A: AssetSource> WasmInstance<M, A> {
    pub fn create(module: M, imports: Rc<Imports<A>>, setup: &Setup) -> Result<Self, Fault> {
        let mut instance = Self {
            module,
            imports,
            buffer: Span::default(),
            frame: 0,
            records: 0,
        };
        let size = [setup.size[0], setup.size[1], setup.pixel_art.into()].map(f64::from);
        let actions = list_of(setup.actions.iter().map(String::as_bytes));
        match instance.invoke("loading", game::CREATE, &size, Some(&actions)) {
            Ok(0) => Err(Fault::new(
                FaultKind::Library,
                "The game needs a newer Jamjack.",
            )),
            Ok(_) => Ok(instance),
            Err(fault) => Err(Fault::new(FaultKind::Library, fault.cause)),
        }
    }

    /// Makes a call, with the assets that the game asks for on the way taken from `assets`.
    pub fn perform(&mut self, call: &Call, assets: A) -> Result<Done, Fault> {
        self.imports.begin(assets);
        let mut done = Done::default();
        match call {
            Call::Start { seed, saves } => {
                let halves = [*seed as u32, (seed >> 32) as u32].map(f64::from);
                self.invoke("new", game::START, &halves, Some(&list_of_saves(saves)))?;
            }
            Call::Restore(snapshot) => {
                let paths = self.invoke("a restore", game::RESTORE, &[], Some(snapshot))?;
                done.bytes = self.span(paths)?.into();
            }
            Call::Snapshot(form) => {
                let state = self.invoke("a snapshot", game::SNAPSHOT, &[f64::from(*form)], None)?;
                done.bytes = self.span(state)?.into();
            }
            Call::ReplaceSaves(saves) => {
                _ = self.invoke(
                    "a restore",
                    game::REPLACE_SAVES,
                    &[],
                    Some(&list_of_saves(saves)),
                )?
            }
            Call::ForgetAssets => _ = self.invoke("a reload", game::FORGET_ASSETS, &[], None)?,
            Call::Step { inputs, draw } => {
                let began = Instant::now();
                if !inputs.is_empty() {
                    let frames: Vec<u8> = inputs.iter().flat_map(input::encode).collect();
                    let arguments =
                        [self.pass("update", &frames)?, inputs.len() as u32].map(f64::from);
                    self.invoke("update", game::UPDATE, &arguments, None)?;
                    if self.imports.ticks_done() != inputs.len() {
                        return Err(Fault::misbehaved(
                            "it did not call tick_done once after each tick",
                        ));
                    }
                }
                let updated = Instant::now();
                done.update_micros = (updated - began).as_micros() as u32;
                if let Some(view) = draw {
                    let numbers = [view.resolution, view.shake, view.flash].map(f64::from);
                    let bindings = list_of(view.bindings.lines().map(str::as_bytes));
                    self.frame = self.invoke("draw", game::DRAW, &numbers, Some(&bindings))?;
                    done.draw_micros = updated.elapsed().as_micros() as u32;
                }
            }
        }
        done.commands = self.imports.take_commands();
        Ok(done)
    }

    /// Where the parts of the latest frame are, all of them within the game's memory and the limits.
    pub fn draw_list(&self) -> Result<wasm::Frame, String> {
        let memory = self.module.memory();
        let list: wasm::Frame = read(memory, self.frame).ok_or(OUTSIDE)?;
        jamjack_render::check_header(&list.header)?;
        let holds = |offset, count: u32, size: usize| {
            memory::holds(memory, offset, u64::from(count) * size as u64)
        };
        let is_within = holds(list.records, list.header.records, size_of::<Record>())
            && holds(list.batches, list.header.batches, size_of::<Batch>())
            && holds(list.regions, list.header.regions, size_of::<Region>());
        if is_within {
            Ok(list)
        } else {
            Err(OUTSIDE.into())
        }
    }

    pub fn module(&self) -> &M {
        &self.module
    }

    /// Calls an export with `numbers`, and then with where `bytes` are and how many. `during` is for a fault.
    fn invoke(
        &mut self,
        during: &'static str,
        export: &'static str,
        numbers: &[f64],
        bytes: Option<&[u8]>,
    ) -> Result<u32, Fault> {
        let mut arguments = numbers.to_vec();
        if let Some(bytes) = bytes {
            arguments.extend([self.pass(during, bytes)?, bytes.len() as u32].map(f64::from));
        }
        self.module.entering(during);
        let result = self.module.call(export, &arguments);
        let report = || CrashReport {
            during: during.into(),
            backtrace: self
                .module
                .backtrace()
                .into_iter()
                .map(|function| (function, None))
                .collect(),
            ..CrashReport::default()
        };
        if self.module.memory().size() > MAX_LINEAR_MEMORY {
            return Err(Fault::out_of_memory(report()));
        }
        result.map_err(|trap| match (self.imports.explain(report()), trap) {
            (Some(fault), _) => fault,
            (None, Trap::StackOverflow) => Fault::stack_overflow(report()),
            (None, Trap::OutOfMemory) => Fault::out_of_memory(report()),
            (None, Trap::Other(words)) => Fault::crash(
                "crashed",
                &format!(": {words}. It may have run out of memory or stack."),
                report(),
            ),
        })
    }

    /// Puts arguments into the game's memory, and returns where.
    fn pass(&mut self, during: &'static str, bytes: &[u8]) -> Result<u32, Fault> {
        let length = bytes.len() as u32;
        if length > self.buffer.length {
            self.buffer = Span {
                offset: self.invoke(during, game::BUFFER, &[length.into()], None)?,
                length,
            };
        }
        write(self.module.memory(), self.buffer.offset, bytes).ok_or_else(outside)?;
        Ok(self.buffer.offset)
    }

    /// The bytes of the span at `offset`.
    fn span(&self, offset: u32) -> Result<Vec<u8>, Fault> {
        let memory = self.module.memory();
        let Span { offset, length } = read(memory, offset).ok_or_else(outside)?;
        if length as usize > MAX_STATE {
            return Err(Fault::from_status(
                status::BAD_STATE,
                Fault::oversized_state(length as usize),
                CrashReport::default(),
            ));
        }
        read_many(memory, offset, length).ok_or_else(outside)
    }
}

fn outside() -> Fault {
    Fault::misbehaved(OUTSIDE)
}

fn list_of<'a>(items: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut list = Vec::new();
    items.for_each(|item| list::push(&mut list, item));
    list
}

fn list_of_saves(saves: &Saves) -> Vec<u8> {
    list_of(
        saves
            .iter()
            .flat_map(|(name, bytes)| [name.as_bytes(), bytes]),
    )
}

impl<M: Module> Instance for WasmInstance<M> {
    fn call(&mut self, call: &Call, assets: &GameAssets) -> Result<Done, Fault> {
        self.perform(call, assets.clone())
    }

    fn frame(&mut self, screen: Vec2, resolution: f32) -> Result<Frame, String> {
        let memory = self.module.memory();
        let wasm::Frame {
            records,
            batches,
            regions,
            header,
        } = self.draw_list()?;
        let bytes = header.records as usize * size_of::<Record>();

        let frame = Frame {
            header,
            batches: read_many(memory, batches, header.batches).ok_or(OUTSIDE)?,
            regions: read_many(memory, regions, header.regions).ok_or(OUTSIDE)?,
            resolution,
        };
        self.records = records;
        jamjack_render::check(&frame, |index| self.record(&frame, index), screen)?;
        self.module.drew(records, bytes);
        Ok(frame)
    }

    fn record(&self, _: &Frame, index: usize) -> Record {
        read(
            self.module.memory(),
            self.records + (index * size_of::<Record>()) as u32,
        )
        .unwrap_or_default()
    }
}
